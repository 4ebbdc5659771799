import config from "../deno.json" with { type: "json" };

/** The version of plugfence. */
export const VERSION: string = config.version;

/** Whether this is the old runtime of the compat build. */
export const IS_COMPAT: boolean = Deno.version.deno.startsWith("1.");

/** The version with the runtime, and a warning if that is the old one. */
export function describeVersion(): string {
  const warning = IS_COMPAT ? ", compat build: this runtime is old and lacks security fixes" : "";
  return `plugfence ${VERSION} (Deno ${Deno.version.deno}${warning})`;
}
