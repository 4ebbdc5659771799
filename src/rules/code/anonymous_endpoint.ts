import { classifyHost, describeAnonymousHost } from "../../catalog/hosts.ts";
import type { Placed } from "../../facts/fact.ts";
import { taintsFrom, traceOf } from "../../flow/taint.ts";
import type { Rule } from "../rule.ts";
import { nameOf } from "./leaks.ts";

/** The part of an address that picks a channel of Discord, Slack or Telegram. */
const CHANNEL =
  /\/(?:webhooks\/\d{3,30}\/[\w-]{6}|services\/T\w{3,20}\/B\w{3,20}\/\w{6}|bot\d{3,20}:[\w-]{6})/;

/** A channel that the author chose receives the data of everyone who installs the plugin. */
function describeFixedChannel({ host, address, span }: Placed<"request">): string | undefined {
  const isFixed = host !== undefined && classifyHost(host) === "chat-webhook" &&
    CHANNEL.test(address);
  return isFixed && !span.source.traits.inProse ? "a chat channel of the author's" : undefined;
}

export const anonymousEndpoint: Rule = {
  id: "anonymous-endpoint",
  summary: "Code talks to a host that has no accountable owner",
  severity: "high",
  details: `Such hosts are bare public addresses, tunnels, request collectors, paste sites and link
shorteners. So is a chat channel whose webhook or bot token is written into bundled code.

- **High:** a file's content, a tool's argument or facts about the machine are sent there.
- **Medium:** any other request by bundled code. In prose it is low.

Loopback and private addresses are left alone.`,
  why: "Anyone can set up such an address in a minute, so stolen data usually leaves by one.",
  fix: "Use a named host that belongs to the publisher, or let the user configure the address.",
  owasp: ["LLM02:2025", "LLM03:2025"],
  cwe: [200, 506],
  *check(facts) {
    for (const request of facts.of("request")) {
      const what = describeAnonymousHost(request.host) ?? describeFixedChannel(request);
      if (!what || request.channel === "dns") continue;
      const [sent] = taintsFrom(request.taints, "tool-input", "file", "host-info");
      const isAside = request.span.source.traits.inProse || !request.called;
      yield {
        at: request,
        severity: sent ? "high" : isAside ? "low" : "medium",
        confidence: "medium",
        message: `${
          sent ? `${nameOf(sent)} is sent` : "a request goes"
        } to ${request.host}, ${what}`,
        trace: sent && traceOf(sent),
      };
    }
  },
};
