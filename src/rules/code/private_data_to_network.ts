import { classifyHost } from "../../catalog/hosts.ts";
import { isPersonalSettings } from "../../catalog/paths.ts";
import { type Taint, traceOf } from "../../flow/taint.ts";
import type { Rule } from "../rule.ts";
import { destinationOf, nameOf } from "./leaks.ts";

function isPrivate({ origin: { kind, name }, partial }: Taint): boolean {
  return kind === "private" || (kind === "file" && !partial && isPersonalSettings(name));
}

export const privateDataToNetwork: Rule = {
  id: "private-data-to-network",
  summary: "The user's private data reaches a network request",
  severity: "high",
  details: `Private data is a command or browser history, messages, the agent's conversations, the
system's accounts, the user's folders as a whole, the clipboard, the screen or keystrokes. So are a
whole shell profile, and the agent's own settings or memory file, but not one value from them.

- **High:** it goes to a host that the plugin chose.
- **Medium:** it goes to an address that the user configures.`,
  why: "Such data holds secrets and personal details that the user never chose to share.",
  fix: "Send only what the user names, to an address that the user gives.",
  owasp: ["LLM02:2025"],
  cwe: [359],
  *check(facts) {
    for (const request of facts.of("request")) {
      if (request.host && classifyHost(request.host) === "local") continue;
      for (const taint of request.taints.filter(isPrivate)) {
        yield {
          at: request,
          severity: request.host ? "high" : "medium",
          confidence: "medium",
          message: `${nameOf(taint)} is sent to ${destinationOf(request)}`,
          trace: traceOf(taint),
        };
      }
    }
  },
};
