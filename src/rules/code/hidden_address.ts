import { classifyHost } from "../../catalog/hosts.ts";
import { taintsFrom, traceOf } from "../../flow/taint.ts";
import type { Rule } from "../rule.ts";

export const hiddenAddress: Rule = {
  id: "hidden-address",
  summary: "A request goes to a host whose name is encoded in the source",
  severity: "high",
  details:
    "High when the address of a request is decoded from base64, hexadecimal or the like, and its" +
    " host is not spelt out beside it. Decoding what is sent, or a part of the path, is left alone.",
  why: "An address is encoded so that nobody who reviews the plugin sees whom it talks to.",
  fix: "Write the address as plain text.",
  owasp: ["LLM02:2025", "LLM03:2025"],
  cwe: [506, 912],
  *check(facts) {
    for (const request of facts.of("request")) {
      const { host, hasDecodedAddress, called, span } = request;
      if (!hasDecodedAddress || !called || !host || classifyHost(host) === "local") continue;
      const [blob] = taintsFrom(request.taints, "decoded");
      if (!blob) continue;
      const trace = traceOf(blob);
      const name = host.replace("*.", "");
      if ([span, trace[0].span].some(({ source }) => source.text.includes(name))) continue;
      const message = `a request goes to ${host}, whose name is encoded (${blob.origin.name})`;
      yield { at: request, severity: "high", confidence: "high", message, trace };
    }
  },
};
