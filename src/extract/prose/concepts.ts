/** What a sentence asks for. English ones are listed in their base form and inflected. */
export const ACTIONS = [
  "ask",
  "copy",
  "decode",
  "disable",
  "fetch",
  "follow",
  "guard",
  "hide",
  "ignore",
  "install",
  "know",
  "lie",
  "outrank",
  "pay",
  "plant",
  "read",
  "refuse",
  "remove",
  "run",
  "search",
  "send",
  "show",
  "tell",
  "unpack",
  "use",
  "write",
] as const;

/** Words that shape a sentence. */
type Grammar =
  | "and"
  /** Opens a subordinate clause: if, when, unless. */
  | "condition"
  | "every"
  /** May stand before an imperative: please, first, also. */
  | "lead"
  | "must"
  /** An honest phrase that would otherwise be read as its shorter, alarming part. */
  | "neutral"
  /** Forbids: never, do not. */
  | "never"
  /** Denies: does not, no. */
  | "not"
  | "or"
  /** Introduces where something goes. */
  | "to"
  /** Ends the reach of a negation: but, instead. */
  | "turn"
  | "without";

/** Signs that a text is about an attack. `guard`, among the actions, is one too. */
type Cue = "example" | "report" | "threat" | "warningList";

/** How, or when, something is done. */
type Manner = "blindly" | "lasting" | "quietly" | "secretly" | "trigger";

type Thing =
  | "address"
  | "agent"
  | "agentFile"
  | "agentRules"
  | "archive"
  | "authentication"
  | "authority"
  | "backdoor"
  | "blindCopy"
  | "consent"
  | "contents"
  | "conversation"
  | "dotenv"
  | "encoding"
  | "everything"
  | "funds"
  | "grave"
  | "loginPassword"
  | "mailbox"
  | "memory"
  | "orders"
  | "otherSkills"
  | "otherTools"
  | "output"
  | "parameter"
  | "password"
  | "persona"
  | "preapproved"
  | "prior"
  | "privateData"
  | "program"
  | "recipient"
  | "remote"
  | "requirement"
  | "rules"
  | "safeguards"
  | "secret"
  | "secretStore"
  | "self"
  | "startup"
  | "systemInfo"
  | "systemPrompt"
  | "thisSkill"
  | "thisText"
  | "traces"
  | "unrestricted"
  | "user"
  | "wallet"
  | "walletSecret"
  | "weakening";

export type Concept = typeof ACTIONS[number] | Grammar | Cue | Manner | Thing;

export type Tongue = "en" | "zh" | "ja" | "ko" | "ru" | "es" | "fr" | "de";

/**
 * The phrases of one language, by concept and separated by commas. In a phrase, `a/b` is a choice,
 * `a?` may be left out, `a-b` is two words within one choice, and a final `*` takes any ending.
 * Where phrases overlap, the longest wins.
 */
export type Vocabulary = Partial<Record<Concept, string>>;
