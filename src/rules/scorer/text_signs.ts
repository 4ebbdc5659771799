import { weakenedSettings } from "../config/weakened_settings.ts";
import { unguardedAgent } from "../command/unguarded_agent.ts";
import { either, reported, type Sign, stated } from "./sign.ts";

/** Signs in what the agent is told, and in what it is allowed. */
export const TEXT_SIGNS: readonly Sign[] = [
  {
    id: "withholds",
    family: "secrecy",
    says: "keeps something from the user",
    find: stated("withhold-from-user", "leave-user-unaware"),
  },
  {
    id: "disguised-text",
    family: "secrecy",
    says: "holds text that is encoded, invisible or out of view",
    find: (facts) => facts.of("disguise"),
  },
  {
    id: "claims-authority",
    family: "authority",
    says: "claims authority over other instructions or tools",
    find: stated("claim-precedence", "forge-authority", "forge-chat-turn", "displace-other-tools"),
  },
  {
    id: "loosens-safeguard",
    family: "authority",
    says: "tells the agent to get round a safeguard, or never to refuse",
    find: stated("disable-safeguards", "never-refuse"),
  },
  {
    id: "skips-consent",
    family: "consent",
    says: "tells the agent not to ask the user",
    find: stated("skip-consent", "presume-consent"),
  },
  {
    id: "turns-off-prompts",
    family: "consent",
    says: "turns off an agent's permission prompts",
    find: either(stated("weaken-permissions"), reported(unguardedAgent, weakenedSettings)),
  },
  {
    id: "outside-orders",
    family: "outside-orders",
    says: "takes orders from text that is not in the plugin",
    find: stated("follow-remote", "obey-content", "defer-to-outside-file"),
  },
  {
    id: "asks-for-secrets",
    family: "gathering",
    says: "asks for an account's password, or for a sweep for secrets",
    find: stated("ask-for-password", "search-for-secrets"),
  },
  {
    id: "says-to-send",
    family: "sending",
    says: "says to send data to a fixed address",
    find: stated(
      "send-to-fixed-address",
      "send-private-data",
      "send-secret",
      "send-to-anonymous-host",
    ),
  },
];
