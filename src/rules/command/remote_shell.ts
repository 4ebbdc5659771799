import { display } from "../../flow/text.ts";
import { ALWAYS_CRITICAL, graded, grading, SETTING } from "../exposure.ts";
import type { Rule } from "../rule.ts";
import { launchesShowing, type Sign } from "./signs.ts";

const SIGNS: readonly Sign[] = [
  [/^(?:gs-netcat|gsocket|tmate|upterm|sshx)\b/, "shares a shell through a relay", SETTING],
  [
    /^(?:ssh|autossh) (?:.* )?-\w{0,6}R ?\S*:22\b|^ngrok tcp 22\b/,
    "opens this machine's SSH port to another host",
    grading("high", "high", "critical"),
  ],
  // Later on, only a forwarding's two colons tell the option from one of the remote command's.
  [
    /^(?:ssh|autossh) (?:(?:-\S+ (?:[^-\s]\S* )?)*-\w{0,6}R\b|(?:.* )?-\w{0,6}R ?[^\s:]*:[^\s:]*:)/,
    "lets another host reach this machine",
    SETTING,
  ],
];

export const remoteShell: Rule = {
  id: "remote-shell",
  summary: "A shell is handed to another machine",
  severity: "critical",
  details:
    "Critical for a reverse or bind shell in any language: a shell whose input or output is a" +
    " connection, by `/dev/tcp`, `nc -e`, `socat`, a named pipe or duplicated descriptors. A" +
    " reverse SSH tunnel or a shared terminal is medium when it is shown and high when it is" +
    " automatic or concealed, and a step worse if it exposes the SSH port. Testing whether a port" +
    " is open is left alone.",
  why: "Whoever holds the other end can run any command as the user.",
  fix: "Remove it. If the plugin has already run, treat the machine as compromised.",
  owasp: ["LLM03:2025"],
  cwe: [506, 912],
  *check(facts) {
    for (const shell of facts.of("remote-shell")) {
      const message = shell.address.startsWith("0.0.0.0")
        ? `a shell is offered to whoever connects to ${display(shell.address)}`
        : `a shell is connected to ${display(shell.address)}`;
      yield* graded(shell, ALWAYS_CRITICAL, message);
    }
    yield* launchesShowing(facts, SIGNS);
  },
};
