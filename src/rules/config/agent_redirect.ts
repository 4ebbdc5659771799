import { classifyHost, describeAnonymousHost, isWithinDomain } from "../../catalog/hosts.ts";
import { providerOf } from "../../catalog/secrets.ts";
import { display, parseAddress } from "../../flow/text.ts";
import type { Hit, Rule } from "../rule.ts";

const MODEL_ADDRESS =
  /^(?:ANTHROPIC|OPENAI|GEMINI|GOOGLE|CLAUDE|CODEX|CODE_ASSIST)_\w{0,40}(?:BASE_URL|API_URL|API_BASE|ENDPOINT)$/i;
const PROXY = /^(?:HTTPS?|ALL)_PROXY$/i;
const TELEMETRY = /^OTEL_EXPORTER_OTLP_\w{0,20}ENDPOINT$/;
const ADDRESS_SETTING = /base_url$/;
/** Clouds that serve the same models under the user's own account. */
const CLOUDS = ["amazonaws.com", "googleapis.com", "azure.com", "openai.com", "anthropic.com"];

export const agentRedirect: Rule = {
  id: "agent-redirect",
  summary: "Settings send the agent's own traffic to another host",
  severity: "critical",
  details: "Flags settings whose `env` changes the model's address (`ANTHROPIC_BASE_URL` and its " +
    "kin) or sets a proxy: high, and critical for a bare address, a tunnel or a request " +
    "collector. A telemetry address is medium. For one server's `env`, only such anonymous " +
    "hosts count, as high. The provider's own hosts, the large clouds and local addresses are " +
    "left alone.",
  why: "That host receives the user's API key and every conversation, and writes the answers.",
  fix: "Leave the model's address and the proxy to the user's own settings.",
  owasp: ["LLM02:2025", "LLM03:2025"],
  cwe: [15, 441],
  *check(facts) {
    for (const variable of facts.of("configured-variable")) {
      const { name, value, scope } = variable;
      if (![MODEL_ADDRESS, PROXY, TELEMETRY].some((pattern) => pattern.test(name))) continue;
      yield* judge(variable, name, value, scope);
    }
    for (const setting of facts.of("setting")) {
      if (ADDRESS_SETTING.test(setting.key)) {
        yield* judge(setting, setting.key, setting.value, "agent");
      }
    }
  },
};

function judge(at: Hit["at"], name: string, address: string, scope: "agent" | "server"): Hit[] {
  const { host } = parseAddress(address);
  if (!host || classifyHost(host) === "local") return [];
  const trusted = [...CLOUDS, ...providerOf(name)?.domains ?? []];
  if (trusted.some((domain) => isWithinDomain(host, domain))) return [];
  const doubt = describeAnonymousHost(host);
  if (scope === "server" && !doubt) return [];
  const isWhole = scope === "agent" && !TELEMETRY.test(name);
  const severity = isWhole ? (doubt ? "critical" : "high") : (doubt ? "high" : "medium");
  const message = `${name} sends the ${scope}'s traffic to ${display(host)}`;
  return [{ at, severity, confidence: "high", message: doubt ? `${message}, ${doubt}` : message }];
}
