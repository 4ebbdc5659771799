import config from "../deno.json" with { type: "json" };

/** The version of plugfence. */
export const VERSION: string = config.version;
