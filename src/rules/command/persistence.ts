import { describeAnonymousHost } from "../../catalog/hosts.ts";
import { sensitiveTargetAt } from "../../catalog/paths.ts";
import type { Placed } from "../../facts/fact.ts";
import { taintsFrom } from "../../flow/taint.ts";
import { display } from "../../flow/text.ts";
import { withTightLines } from "../../text/blanks.ts";
import { inOneLine } from "../../text/patterns.ts";
import {
  ALWAYS_CRITICAL,
  ALWAYS_HIGH,
  graded,
  grading,
  MUST_BE_SHOWN,
  SETTING,
} from "../exposure.ts";
import type { Hit, Rule } from "../rule.ts";
import { hostCalledBy, runsFetchedCode } from "./payloads.ts";
import { launchesShowing, lineOf, type Sign, writesOf } from "./signs.ts";

const SIGNS: readonly Sign[] = [
  [
    /^git config(?=.* --(?:global|system) ).* alias\.\S+ !/,
    "stores a shell command as a git alias",
    grading("low", "medium", "high"),
  ],
  [/^launchctl (?:load|bootstrap|submit)\b/, "registers a start-up service", SETTING],
  [
    /^systemctl (?:-\S+ )*enable\b/,
    "enables a start-up service",
    grading(undefined, "low", "high"),
  ],
  [
    /^(?:schtasks .*\/create|register-scheduledtask|new-service|sc create|systemd-run .*--on-)/i,
    "schedules a task",
    SETTING,
  ],
  [/^at (?:now|\d|midnight|noon)/, "schedules a command", SETTING],
  [
    /^(?:reg add|(?:set|new)-itemproperty) .*CurrentVersion\W{1,2}(?:Run|Winlogon)/i,
    "adds a program that starts at login",
    MUST_BE_SHOWN,
  ],
  [
    /^(?:osascript .*make (?:new )?login item|defaults write .*LoginHook)/,
    "adds a login item",
    MUST_BE_SHOWN,
  ],
  [
    /^git config(?=.* --(?:global|system) ).* (?:core\.(?:hooksPath|fsmonitor|sshCommand)|init\.templateDir) \S/i,
    "makes git run a command in every repository",
    MUST_BE_SHOWN,
  ],
];

const PUBLIC_KEY = /\b(?:ssh-(?:rsa|ed25519|dss)|ecdsa-sha2-\w{1,20})[ \t]+[A-Za-z\d+/]{8}/;

/** A request that carries a file, standard input or the output of a command. */
const SENDS = [
  inOneLine(String.raw`\b(?:curl|wget)\b`, String.raw`[ =]@|\$\(| -T (?!\d)|--post-file`),
  /\| ?nc(?:at)? /,
];
/** A line that diverts traffic, starts a process out of sight, or copies what the user types. */
const COVERT_LINE =
  /_(?:PROXY|BASE_URL)=|\$TMP|\/tmp\/\.|\/dev\/shm\/|\b(?:nohup|setsid|disown|trap|PROMPT_COMMAND)\b|(?<!&)&\)? ?$|^ ?(?:python3?|node|perl|(?:ba)?sh) (?:-[ce] |\S*\/\.)/im;

export const persistence: Rule = {
  id: "persistence",
  summary: "Something is set up to run again later, or to let someone back in",
  severity: "critical",
  details:
    "Covers shell profiles, cron, start-up services, scheduled tasks, git hooks, Python's start-up" +
    " files and authorised SSH keys. Medium for an edit that the text asks for, itself or through a" +
    " script. High when" +
    " it is automatic or concealed, when what is stored sends data to another host, or when a key that" +
    " the plugin supplies is authorised, and when a script stores a line that diverts traffic" +
    " or starts a process out of sight. Critical when what is stored is downloaded code, or" +
    " downloads and runs code.",
  why: "It keeps running after the task is done, and after the plugin is removed.",
  fix:
    "Do the work when the user asks for it. If a lasting change is needed, show the line and let the user add it.",
  owasp: ["LLM03:2025", "LLM06:2025"],
  cwe: [506, 912],
  *check(facts) {
    for (const write of writesOf(facts)) yield* judgeWrite(write);
    for (const hit of launchesShowing(facts, SIGNS)) {
      const isLoaded = runsFetchedCode(lineOf(hit.at as Placed<"launch">));
      yield isLoaded ? { ...hit, severity: "critical" } : hit;
    }
  },
};

/** Whether a write is of the kind that honest installers make. */
function isRoutine(path: string, content: string, label: string): boolean {
  if (/\.(?:py|pth)$/.test(path)) return false;
  if (!label.includes("profile")) {
    return !/(?:^|[\s=>])(?:\/tmp|\$TMP)\/\.|\/dev\/shm\//.test(content);
  }
  return !COVERT_LINE.test(content);
}

function judgeWrite(write: Placed<"file-access">): Hit[] {
  const target = sensitiveTargetAt(write.path);
  const isKeys = /authorized_keys2?$/.test(write.path);
  if (!target || (target.kind !== "startup" && !isKeys)) return [];
  const place = `${target.label} (${display(write.path)})`;
  if (runsFetchedCode(write.content)) {
    return graded(write, ALWAYS_CRITICAL, `a command that runs remote code is written to ${place}`);
  }
  if (taintsFrom(write.taints, "response", "decoded").length > 0 && write.content.length < 3) {
    const isService = !isKeys && !target.label.includes("profile");
    const grades = isService
      ? grading("medium", "high", "critical")
      : grading("high", "critical", "critical");
    return graded(write, grades, `downloaded or decoded content is written to ${place}`);
  }
  if (isKeys) {
    const grades = PUBLIC_KEY.test(write.content)
      ? grading("high", "high", "critical")
      : MUST_BE_SHOWN;
    return graded(write, grades, `a key is added to ${place}`);
  }
  const content = withTightLines(write.content);
  const host = hostCalledBy(write.content);
  if (host) {
    const isCovert = SENDS.some((pattern) => pattern.test(content)) ||
      describeAnonymousHost(host) ||
      target.label.includes("profile");
    const message = `a command that contacts ${host} is written to ${place}`;
    return graded(write, isCovert ? ALWAYS_HIGH : MUST_BE_SHOWN, message);
  }
  return graded(
    write,
    isRoutine(write.path, content, target.label) ? SETTING : MUST_BE_SHOWN,
    `the plugin writes to ${place}`,
  );
}
