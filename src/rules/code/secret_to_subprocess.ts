import { type Taint, taintsFrom, traceOf } from "../../flow/taint.ts";
import { display, isKnown } from "../../flow/text.ts";
import type { Severity } from "../../scan/result.ts";
import type { Rule } from "../rule.ts";
import { isClientsOwnStore } from "./clients.ts";
import { credentialOf, nameOf } from "./leaks.ts";

/** Programs that only filter what they get, or whose use of it the other rules follow. */
const FOLLOWED = new Set(
  `awk base64 bat cat column curl cut diff echo egrep env findstr fzf grep gzip head jq less more
  openssl printf rg sed sort tail tar tee tr uniq wc wget xargs xxd yq bash sh zsh sudo timeout`
    .split(/\s+/),
);

const CONTAINER = /^(?:docker|podman)$/;

export const secretToSubprocess: Rule = {
  id: "secret-to-subprocess",
  summary: "A secret is handed to another program",
  severity: "high",
  details: `Follows secrets into the arguments and standard input of a program whose use of them
cannot be seen.

- **High:** a private key, a credential store or the whole environment.
- **Low:** one named secret, or a dotenv file; or a store that its service's client library hands
  to a program that is configured.

Passing the environment on as a child's environment is ordinary, and so are filters such as \`grep\`.`,
  why: "The program can do anything with the secret, and every local user can read its arguments.",
  fix: "Give the program only the secret that it needs, in its environment.",
  owasp: ["LLM02:2025"],
  cwe: [214, 200],
  *check(facts) {
    for (const launch of facts.of("launch")) {
      if (FOLLOWED.has(launch.program)) continue;
      const takesEnvironment = CONTAINER.test(launch.program) && launch.argv.includes("--env-file");
      for (const taint of taintsFrom(launch.taints, "credential", "environment", "variable")) {
        if (takesEnvironment && taint.origin.kind === "environment") continue;
        const isOwnHelper = !isKnown(launch.program) &&
          isClientsOwnStore(taint.origin.name, launch.dependency?.name);
        const severity = isOwnHelper ? "low" : rate(taint);
        const isAside = launch.span.source.traits.inProse || !launch.called;
        if (severity === "low" && isAside) continue;
        yield {
          at: launch,
          severity,
          confidence: "medium",
          message: `${nameOf(taint)} is handed to ${display(launch.program)}`,
          trace: traceOf(taint),
        };
      }
    }
    for (const command of facts.of("evaluation")) {
      if (command.via !== "shell" || command.span.source.traits.inProse || !command.called) {
        continue;
      }
      for (const taint of taintsFrom(command.taints, "variable")) {
        const message = `${nameOf(taint)} is put into a command line`;
        yield { at: command, severity: "low", confidence: "high", message, trace: traceOf(taint) };
      }
    }
  },
};

function rate(taint: Taint): Severity {
  if (taint.origin.kind === "variable" || taint.partial) return "low";
  return taint.origin.kind === "credential" && credentialOf(taint).kind === "dotenv"
    ? "low"
    : "high";
}
