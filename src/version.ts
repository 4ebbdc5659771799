import config from "../deno.json" with { type: "json" };

/** The version of plugfence. */
export const VERSION: string = config.version;

/** The version with the runtime, and a warning if that is the old one. */
export function describeVersion(): string {
  const runtime = Deno.version.deno;
  const warning = runtime.startsWith("1.")
    ? ", compat build: this runtime is old and lacks security fixes"
    : "";
  return `plugfence ${VERSION} (Deno ${runtime}${warning})`;
}
