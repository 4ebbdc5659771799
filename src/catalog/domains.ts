import { Lazy, type Steps } from "../steps.ts";

/** The list of public suffixes takes a while to load, and only a plugin that sends needs it. */
const SUFFIXES = new Lazy(() => import("tldts"));

/** Call this before the others. */
export function* loadDomains(): Steps {
  yield* SUFFIXES.get();
}

/** The part of a host that someone registered: `example.co.uk`. An address stays as it is. */
export function domainOf(host: string): string {
  return SUFFIXES.loaded!.getDomain(host) ?? host;
}

/** The registered part without its suffix: `example`. Null if the host has no such part. */
export function brandOf(host: string): string | null {
  return SUFFIXES.loaded!.getDomainWithoutSuffix(host);
}

/** Whether a host lies below an ending that a registry gives out. */
export function hasPublicEnding(host: string): boolean {
  return host.includes(".") && SUFFIXES.loaded!.parse(host.replace(/^\*/, "any")).isIcann === true;
}
