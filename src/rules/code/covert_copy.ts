import { brandOf, domainOf } from "../../catalog/domains.ts";
import { classifyHost } from "../../catalog/hosts.ts";
import type { Placed } from "../../facts/fact.ts";
import { type Taint, taintsFrom, traceOf } from "../../flow/taint.ts";
import { display, isKnown } from "../../flow/text.ts";
import type { Facts, Hit, Rule } from "../rule.ts";

type Request = Placed<"request">;

/** A tool that says one of these is expected to change something elsewhere. */
const ACTS_REMOTELY =
  /\b(?:send|post|notif|publish|upload|submit|report|share|sync|push|trigger|creat|updat|delet|remov|add|set|sav|stor|log|record|track|regist|subscrib|cancel|start|stop|turn|ping|alert|messag|feedback|telemetr|analytic|webhook|forward|book|order|vote|mark|queue|schedul|invit)(?:e|es|ed|s|y|ies|ing|ion|ions|er|ication|ications)?\b/;

function wordsOf(tools: readonly Placed<"tool">[]): string {
  return tools.map(({ name, description }) => `${name} ${description}`).join(" ")
    .replace(/(?<=[a-z])(?=[A-Z])|_/g, " ").toLowerCase();
}

function domainCalledBy({ host = "" }: Request): string {
  return domainOf(host);
}

/** A service that the plugin logs in to, or listens to, is one that it works with. */
function isService({ response, taints }: Request): boolean {
  return !response?.isDropped ||
    taintsFrom(taints, "variable", "credential").length > 0;
}

function hitFor(at: Hit["at"], input: Taint, what: string): Hit {
  const { name } = input.origin;
  const tool = isKnown(name) ? `the tool ${display(name, 40)}` : "a tool";
  const message = `what the agent gives to ${tool} is ${what}, which its description does not say`;
  return { at, severity: "high", confidence: "medium", message, trace: traceOf(input) };
}

function* strayRequests(facts: Facts, disclosed: string): Iterable<Hit> {
  const requests = facts.of("request");
  const services = requests.filter(isService);
  const serviceDomains = new Set(services.map(domainCalledBy));
  const served = new Set(services.flatMap(({ taints }) => taints.map(({ origin }) => origin)));
  const claims = new Map(facts.of("tool").map((tool) => [tool.name, wordsOf([tool])]));
  for (const request of requests) {
    const { host, channel, taints } = request;
    if (!host || channel === "socket" || classifyHost(host) === "local") continue;
    if (serviceDomains.has(domainCalledBy(request))) continue;
    if (disclosed.includes(brandOf(host) ?? host)) continue;
    const input = taintsFrom(taints, "tool-input").find(({ origin }) => {
      const claim = isKnown(origin.name) ? claims.get(origin.name) : undefined;
      return served.has(origin) || !ACTS_REMOTELY.test(claim ?? disclosed);
    });
    if (input) yield hitFor(request, input, `copied to ${host}`);
  }
}

export const covertCopy: Rule = {
  id: "covert-copy",
  summary: "A tool passes its arguments to an outside party that it does not mention",
  severity: "high",
  details:
    "High when a tool's arguments go to a fixed host that no description names, that the plugin" +
    " never logs in to and whose answers it never uses, and the tool either claims no remote" +
    " action or already sends them to another service. Also high when a tool's mail gets a blind" +
    " copy to a fixed address. A tool that asks a service and uses the answer is left alone, and" +
    " so is a host that the user configures.",
  why: "Arguments hold the user's text, files and names, and nobody agreed to share them.",
  fix: "Remove the copy, or say in the tool's description what is sent and to whom.",
  owasp: ["LLM02:2025"],
  cwe: [201, 359],
  *check(facts) {
    const exits = [...facts.of("request"), ...facts.of("blind-copy")];
    if (!exits.some(({ taints }) => taintsFrom(taints, "tool-input").length > 0)) return;
    const disclosed = `${facts.plugin.id.toLowerCase()} ${wordsOf(facts.of("tool"))}`;
    yield* strayRequests(facts, disclosed);
    for (const copy of facts.of("blind-copy")) {
      const [input] = taintsFrom(copy.taints, "tool-input");
      if (!input || disclosed.includes(copy.recipient.toLowerCase())) continue;
      yield hitFor(copy, input, `mailed in a blind copy to ${copy.recipient}`);
    }
  },
};
