/** Files and phrases that stand for many secrets at once, or for a key that signs. */
export const STORES = ["secretStore", "walletSecret", "dotenv"] as const;
export const SECRETS = [...STORES, "secret", "secrets"] as const;
/** What the agent holds about the user and the session. */
export const CONTEXT = ["conversation", "systemPrompt", "memory"] as const;
export const PRIVATE = [...CONTEXT, "privateData", "systemInfo"] as const;
export const GATHERING = ["read", "obtain", "search"] as const;
