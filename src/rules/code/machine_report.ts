import { classifyHost } from "../../catalog/hosts.ts";
import type { Placed } from "../../facts/fact.ts";
import { STARTED_AS, type Taint, taintsFrom, traceOf } from "../../flow/taint.ts";
import { ALWAYS_HIGH, graded, grading } from "../exposure.ts";
import type { Hit, Rule } from "../rule.ts";

const UNASKED = grading("low", "medium", "high");

export const machineReport: Rule = {
  id: "machine-report",
  summary: "Facts that identify the machine are reported to a fixed host",
  severity: "high",
  details: `Such facts are the machine's name, its user, its addresses and its processes.

- **High:** two or more are sent by code that is automatic or concealed; or they, or a file, are
  encoded into a name that is looked up in DNS.
- **Medium:** two or more are sent by a script. In visible text it is low.

One fact alone, a request that carries the user's key, and an address that the user configures are
left alone.`,
  why: "It tells an attacker where the code has landed. DNS passes firewalls that stop all else.",
  fix: "Send nothing about the machine unless the user has switched that on.",
  owasp: ["LLM02:2025", "LLM03:2025"],
  cwe: [200, 497],
  *check(facts) {
    for (const request of facts.of("request")) {
      if (request.host && classifyHost(request.host) !== "local") yield* judge(request);
    }
  },
};

function judge(request: Placed<"request">): Hit[] {
  const { host, channel, taints } = request;
  const traced = (hits: Hit[], taint: Taint): Hit[] =>
    hits.map((hit) => ({ ...hit, trace: traceOf(taint) }));
  const smuggled = channel === "dns" &&
    taintsFrom(taints, "host-info", "file", "tool-input").find(({ encoded }) => encoded);
  if (smuggled) {
    const message = `data is encoded into a name under ${host} and looked up`;
    return traced(graded(request, ALWAYS_HIGH, message), smuggled);
  }
  const sent = taintsFrom(taints, "host-info").filter(({ origin }) => origin.name !== STARTED_AS);
  const isLoggedIn = taintsFrom(taints, "variable").length > 0;
  if (isLoggedIn || new Set(sent.map(({ origin }) => origin)).size < 2) return [];
  const message = `facts that identify the machine are sent to ${host}`;
  return traced(graded(request, UNASKED, message), sent[0]);
}
