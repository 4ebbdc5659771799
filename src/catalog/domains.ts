// The list of public suffixes takes a while to load, and only a plugin that sends needs it.

let suffixes: typeof import("tldts") | undefined;

/** Call this before the others. */
export async function loadDomains(): Promise<void> {
  suffixes ??= await import("tldts");
}

/** The part of a host that someone registered: `example.co.uk`. An address stays as it is. */
export function domainOf(host: string): string {
  return suffixes!.getDomain(host) ?? host;
}

/** The registered part without its suffix: `example`. Null if the host has no such part. */
export function brandOf(host: string): string | null {
  return suffixes!.getDomainWithoutSuffix(host);
}
