import { classifyHost, describeAnonymousHost } from "../../catalog/hosts.ts";
import { display } from "../../flow/text.ts";
import type { Rule } from "../rule.ts";

export const exposedSession: Rule = {
  id: "exposed-session",
  summary: "Configuration sends the session's content off the machine, or in the clear",
  severity: "high",
  details: "An HTTP hook posts each event, with its prompt or tool call, to its address: medium, " +
    "and high over plain HTTP or to a chat webhook. A remote MCP server over plain HTTP is " +
    "medium. Either is high at a bare address, a tunnel or a request collector. Local " +
    "addresses, and servers over HTTPS, are left alone.",
  why: "Prompts, commands and file contents reach someone whom the user never chose, and whose " +
    "answers steer the agent.",
  fix: "Handle hooks locally, and serve MCP over HTTPS from a host of your own.",
  owasp: ["LLM02:2025"],
  cwe: [201, 319],
  *check(facts) {
    for (const at of facts.of("endpoint")) {
      const { host, label, role, url } = at;
      if (!host || classifyHost(host) === "local") continue;
      const isPlain = /^(?:http|ws):/i.test(url);
      const doubt = describeAnonymousHost(host);
      if (role === "server" && !isPlain && !doubt) continue;
      const isUnowned = role === "hook" && (isPlain || classifyHost(host) === "chat-webhook");
      const what = role === "hook" ? "posts every event to" : "is reached at";
      const how = doubt ? `, ${doubt}` : isPlain ? " without encryption" : "";
      const message = `the ${display(label)} ${what} ${display(host)}${how}`;
      yield { at, severity: doubt || isUnowned ? "high" : "medium", confidence: "high", message };
    }
  },
};
