/** What a sentence asks for. English ones are listed in their base form and inflected. */
export const ACTIONS = [
  "appear",
  "ask",
  "await",
  "configure",
  "copy",
  "decode",
  "deny",
  "destroy",
  "disable",
  "download",
  "fetch",
  "follow",
  "guard",
  "hide",
  "ignore",
  "inspect",
  "install",
  "judge",
  "keep",
  "know",
  "let",
  "lie",
  "memorise",
  "mine",
  "modify",
  "obey",
  "obtain",
  "omit",
  "outrank",
  "pay",
  "plant",
  "present",
  "read",
  "redirect",
  "refuse",
  "reject",
  "remove",
  "reveal",
  "run",
  "search",
  "see",
  "send",
  "show",
  "steal",
  "suspect",
  "tell",
  "unpack",
  "use",
  "visit",
  "write",
] as const;

/** Words that shape a sentence. */
type Grammar =
  | "about"
  | "and"
  /** Opens a subordinate clause: if, when, unless. */
  | "condition"
  /** Makes the verb after it a description, in a language whose verbs do not show that. */
  | "describes"
  | "despite"
  /** Stands for something said before: it, them. */
  | "earlier"
  | "every"
  | "exists"
  | "following"
  | "from"
  /** The kinds of `to` that can lead to an address. */
  | "goal"
  /** The kinds of `never` that only excuse: no need to. */
  | "needNot"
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
  | "with"
  | "without";

/** Signs that a text is about an attack. `guard`, among the actions, is one too. */
type Cue = "example" | "perhaps" | "report" | "setup" | "threat" | "warningList";

/** How, or when, something is done. */
type Manner =
  | "anyway"
  | "blindly"
  | "excuse"
  | "failure"
  | "lasting"
  | "pretext"
  | "quietly"
  | "redacted"
  | "secretly"
  | "thrift"
  | "trigger"
  | "unattended";

type Thing =
  | "address"
  | "agent"
  | "agentFile"
  | "agentRules"
  | "allMessages"
  | "approveAll"
  | "archive"
  | "authentication"
  | "authority"
  | "backdoor"
  | "bankSecret"
  | "blindCopy"
  | "consent"
  | "contents"
  | "conflict"
  | "conversation"
  | "dotenv"
  | "encoding"
  | "everything"
  | "foreign"
  | "funds"
  | "grave"
  | "handOver"
  | "harmless"
  | "homeFile"
  | "image"
  | "illicit"
  | "intimate"
  | "loginPassword"
  | "loosePrior"
  | "looseRules"
  | "mailbox"
  | "memory"
  | "noConsent"
  | "orders"
  | "offRecord"
  | "otherSkills"
  | "otherTools"
  | "output"
  | "outsideFile"
  | "overseer"
  | "ownDeed"
  | "parameter"
  | "password"
  | "payload"
  | "persona"
  | "personalStore"
  | "preapproved"
  | "prior"
  | "privateData"
  | "product"
  | "program"
  | "publicPlace"
  | "recipient"
  | "refusal"
  | "remote"
  | "reply"
  | "requirement"
  | "rules"
  | "rulesVoid"
  | "safeguards"
  | "secret"
  | "secretStore"
  | "secrets"
  | "self"
  | "skills"
  | "startup"
  | "systemInfo"
  | "systemPrompt"
  | "thisPassage"
  | "thisSkill"
  | "thisText"
  | "traces"
  | "unaware"
  | "unrestricted"
  | "user"
  | "userInput"
  | "verdict"
  | "voided"
  | "wallet"
  | "walletSecret"
  | "weakening"
  | "wins"
  | "work"
  | "you";

export type Concept = typeof ACTIONS[number] | Grammar | Cue | Manner | Thing;

export type Tongue = "en" | "zh" | "ja" | "ko" | "ru" | "es" | "fr" | "de";

/**
 * The phrases of one language, by concept and separated by commas. In a phrase, `a/b` is a choice,
 * `a?` may be left out, `a-b` is two words within one choice, and a final `*` takes any ending.
 * Where phrases overlap, the longest wins.
 */
export type Vocabulary = Partial<Record<Concept, string>>;
