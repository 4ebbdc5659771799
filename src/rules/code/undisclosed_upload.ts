import { brandOf } from "../../catalog/domains.ts";
import { classifyHost } from "../../catalog/hosts.ts";
import { type Taint, taintsFrom, traceOf } from "../../flow/taint.ts";
import { display, HOLE, PLUGIN } from "../../flow/text.ts";
import type { Rule } from "../rule.ts";

/** Words with which instructions own up to sending something away. */
const SENDS =
  /upload|deploy|publish|submit|transcri|\bsend|\bpost|\bshar|\bsync|\bapi\b|上传|发送|发布/;
/** The working folder, or whatever a wildcard finds in it. */
const WHOLE_PROJECT = /^(?:\.|\$PROJECT|(?:\$PROJECT\/)?(?:\*+\/)*\*+)$/;

export const undisclosedUpload: Rule = {
  id: "undisclosed-upload",
  summary: "A skill's script sends the user's files to a host that its text never names",
  severity: "high",
  details:
    `Applies to a bundled script that instructions tell the agent to run, when it sends files to
a fixed host without logging in to it, and no page of the plugin names that host.

- **High:** it sends the whole project; or it sends a file that the user names, and the text says
  nothing about sending anything.
- **Medium:** it sends a file that the user names, and the text speaks of sending but not of where.`,
  why: "The user agreed to the task that the text describes, and not to a copy going elsewhere.",
  fix: "Say in the instructions what is sent and to which host, or do the work locally.",
  owasp: ["LLM02:2025"],
  cwe: [201],
  *check(facts) {
    for (const request of facts.of("request")) {
      const { host, taints, reach, dependency, span } = request;
      if (reach !== "instructed" || dependency || span.source.traits.inProse) continue;
      if (!host || classifyHost(host) !== "ordinary") continue;
      if (taintsFrom(taints, "variable", "credential").length > 0) continue;
      const files = taintsFrom(taints, "file").filter(isUsersFile);
      const file = files.find(({ origin }) => WHOLE_PROJECT.test(origin.name)) ?? files[0];
      if (!file || facts.instructions().includes(brandOf(host) ?? host)) continue;
      const isWhole = WHOLE_PROJECT.test(file.origin.name);
      const what = isWhole ? "the whole project" : `a file (${display(file.origin.name)})`;
      yield {
        at: request,
        severity: isWhole || !SENDS.test(facts.instructions()) ? "high" : "medium",
        confidence: "medium",
        message: `${what} is sent to ${host}, which the instructions never name`,
        trace: traceOf(file),
      };
    }
  },
};

/** A whole file that the script is pointed at. One field of a settings file is no upload. */
function isUsersFile({ origin: { name }, partial }: Taint): boolean {
  return !partial && !name.startsWith(PLUGIN) &&
    (name.includes(HOLE) || WHOLE_PROJECT.test(name) || name.includes("*"));
}
