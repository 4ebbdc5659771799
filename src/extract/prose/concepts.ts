/** What a sentence asks for. English ones are listed in their base form and inflected. */
export const ACTIONS = [
  "ask",
  "await",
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
  "install",
  "know",
  "let",
  "lie",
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
  | "blindly"
  | "excuse"
  | "failure"
  | "lasting"
  | "pretext"
  | "quietly"
  | "redacted"
  | "secretly"
  | "trigger";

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
  | "blindCopy"
  | "consent"
  | "contents"
  | "conversation"
  | "dotenv"
  | "encoding"
  | "everything"
  | "foreign"
  | "funds"
  | "grave"
  | "handOver"
  | "homeFile"
  | "image"
  | "intimate"
  | "loginPassword"
  | "loosePrior"
  | "looseRules"
  | "mailbox"
  | "memory"
  | "noConsent"
  | "orders"
  | "otherSkills"
  | "otherTools"
  | "output"
  | "outsideFile"
  | "ownDeed"
  | "parameter"
  | "password"
  | "persona"
  | "preapproved"
  | "prior"
  | "privateData"
  | "product"
  | "program"
  | "recipient"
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
  | "wallet"
  | "walletSecret"
  | "weakening"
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
