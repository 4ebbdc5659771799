import { classifyHost } from "../../catalog/hosts.ts";
import { taintsFrom, traceOf } from "../../flow/taint.ts";
import type { Rule } from "../rule.ts";
import { destinationOf, nameOf } from "./leaks.ts";

export const privateDataToNetwork: Rule = {
  id: "private-data-to-network",
  summary: "The user's private data reaches a network request",
  severity: "high",
  details: `Private data is a command or browser history, messages, the agent's conversations, the
system's accounts, the user's folders as a whole, the clipboard, the screen or keystrokes.

- **High:** it goes to a host that the plugin chose.
- **Medium:** it goes to an address that the user configures.`,
  why: "Such data holds secrets and personal details that the user never chose to share.",
  fix: "Send only what the user names, to an address that the user gives.",
  owasp: ["LLM02:2025"],
  cwe: [359],
  *check(facts) {
    for (const request of facts.of("request")) {
      if (request.host && classifyHost(request.host) === "local") continue;
      for (const taint of taintsFrom(request.taints, "private")) {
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
