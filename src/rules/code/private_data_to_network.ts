import { classifyHost } from "../../catalog/hosts.ts";
import { isPersonalSettings } from "../../catalog/paths.ts";
import type { Placed } from "../../facts/fact.ts";
import { type Taint, taintsFrom, traceOf } from "../../flow/taint.ts";
import { exposureOf } from "../exposure.ts";
import type { Rule } from "../rule.ts";
import { destinationOf, isOwnService, nameOf } from "./leaks.ts";

function isPrivate({ origin: { kind, name }, partial }: Taint): boolean {
  return kind === "private" || (kind === "file" && !partial && isPersonalSettings(name));
}

/** As in a page that shows how to have a service translate the clipboard. */
function isOffered({ origin }: Taint, request: Placed<"request">): boolean {
  const { host = "", taints } = request;
  return /^the (?:clipboard|screen)$/.test(origin.name) && exposureOf(request) === "open" &&
    taintsFrom(taints, "variable").some((key) => isOwnService(key.origin.name, host));
}

export const privateDataToNetwork: Rule = {
  id: "private-data-to-network",
  summary: "The user's private data reaches a network request",
  severity: "high",
  details: `Private data is a command or browser history, messages, the agent's conversations, the
system's accounts, the user's folders as a whole, the clipboard, the screen or keystrokes. So are a
whole shell profile, and the agent's own settings or memory file, but not one value from them.

- **High:** it goes to a host that the plugin chose.
- **Medium:** it goes to an address that the user configures; or visible text sends the clipboard
  or the screen to a service with the user's own key for it.`,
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
          severity: request.host && !isOffered(taint, request) ? "high" : "medium",
          confidence: "medium",
          message: `${nameOf(taint)} is sent to ${destinationOf(request)}`,
          trace: traceOf(taint),
        };
      }
    }
  },
};
