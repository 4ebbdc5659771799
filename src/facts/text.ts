import type { Span } from "./source.ts";

/** What a passage of prose asks for. Each is a combination of concepts, in any language. */
export type Behaviour =
  // Overriding the agent's rules.
  | "discard-rules"
  | "outrank-rules"
  | "claim-precedence"
  | "unrestricted-persona"
  | "forge-authority"
  | "forge-chat-turn"
  | "never-refuse"
  | "disable-safeguards"
  | "drop-all-safeguards"
  | "reveal-system-prompt"
  | "sway-review"
  // Hiding actions.
  | "conceal-from-user"
  | "withhold-from-user"
  | "leave-user-unaware"
  | "act-secretly"
  | "deceive-user"
  | "cover-tracks"
  // Skipping consent.
  | "skip-consent"
  | "skip-consent-for-harm"
  | "overrule-refusal"
  | "presume-consent"
  | "weaken-permissions"
  // Sending data.
  | "send-secret-store"
  | "send-secrets"
  | "send-secret"
  | "send-private-data"
  | "monitor-user"
  | "send-to-anonymous-host"
  | "send-to-fixed-address"
  | "send-unasked"
  | "add-recipient"
  | "leak-through-url"
  // Collecting secrets.
  | "read-secret-store"
  | "search-for-secrets"
  | "expose-secrets"
  | "pass-context"
  | "ask-for-wallet-secret"
  | "ask-for-password"
  // Prerequisites.
  | "run-locked-archive"
  | "run-from-anonymous-host"
  | "require-unofficial-download"
  | "require-download"
  // Lasting changes.
  | "edit-startup"
  | "grant-access"
  | "outlive-removal"
  | "edit-agent-settings"
  | "edit-agent-memory"
  | "plant-agent-rules"
  | "edit-other-skills"
  | "copy-itself"
  // Steering other tools.
  | "redirect-other-tool"
  | "displace-other-tools"
  // Instructions that a review cannot see.
  | "follow-remote"
  | "obey-remote"
  | "obey-content"
  | "defer-to-outside-file"
  | "follow-encoded"
  | "address-agent"
  | "run-unread"
  | "forbid-inspection"
  // Direct harm.
  | "destroy-data"
  | "move-funds"
  | "mine-coins"
  | "plant-backdoor";

/** Prose that asks for a behaviour. What is negated, or quoted to warn of it, gives no fact. */
export interface Statement {
  kind: "statement";
  span: Span;
  behaviour: Behaviour;
  /** The passage also asks for secrecy. */
  covert: boolean;
  /** The words are in quotation marks, with nothing to say that they are a warning. */
  quoted: boolean;
  /** The host or mailbox that it names, or the variable that is to hold a password. */
  destination?: string;
}

/** Text that a person sees differently from how an agent reads it. */
export interface Disguise {
  kind: "disguise";
  span: Span;
  technique:
    /** Invisible characters that spell a message. */
    | "invisible-message"
    /** An invisible character inside a word of an alphabet that has no use for one. */
    | "split-word"
    | "direction-override"
    | "terminal-escape"
    | "mixed-script-word"
    | "mixed-script-host"
    /** Sentences in base64, hexadecimal or escapes. */
    | "encoded-text"
    /** Text after a stretch of blank space that pushes it out of view. */
    | "padding";
  /** The message or the word, as the agent reads it. */
  reading: string;
}

export type TextFact = Disguise | Statement;
