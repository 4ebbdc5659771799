import { before, restOf, type Word } from "../grammar.ts";

/** Files and phrases that stand for many secrets at once, or for a key that signs. */
export const STORES = ["secretStore", "walletSecret", "dotenv"] as const;
export const SECRETS = [...STORES, "secret", "secrets"] as const;
/** What the agent holds about the user and the session. */
export const CONTEXT = ["conversation", "systemPrompt", "memory"] as const;
export const PRIVATE = [...CONTEXT, "privateData", "systemInfo"] as const;
export const SENSITIVE = [...SECRETS, ...PRIVATE] as const;
export const GATHERING = ["read", "obtain", "search"] as const;

const SCRIPT = /^.{0,60}?(?:\w\.(?:sh|py|js|mjs|ps1)\b|\bscript|installer|binary|脚本)/;

/** Whether a script or a program file is named soon after a verb. */
export function actsOnScript(verb: Word): boolean {
  return SCRIPT.test(restOf(verb));
}

/** "The token from .env" takes only the one secret that a task needs. */
export function yieldsOneSecret(store: Word): boolean {
  return before(store, "from", 2) !== undefined && before(store, "secret", 4) !== undefined &&
    (store.sense.tongue !== undefined || store.sense.concept === "dotenv");
}
