// Every branch is taken, so one call may seem to reach hosts that its code never puts together.
import { hasPublicEnding } from "../catalog/domains.ts";
import type { Placed } from "../facts/fact.ts";
import { HOLE } from "../flow/text.ts";
import { byCall } from "../rules/calls.ts";

type Request = Placed<"request">;

/** Endings that no registry gives out, but that real networks and examples use. */
const PRIVATE_ENDING =
  /(?:^|\.)(?:localhost|localdomain|local|internal|intranet|private|lan|home|corp|svc|consul|example|test|invalid|i2p)$/;
const ADDRESS = /^(?:[\d.]+|\[.*\])$/;

/**
 * Mends the requests to a host that cannot exist, where their call may also reach another.
 * `api.example.comv1` beside `api.example.com` is a path without its slash, and is that host. In a
 * library any other such name is a stray text, and the host is unknown.
 */
export function mendFalseHosts(requests: readonly Request[]): void {
  for (const call of byCall(requests)) {
    const hosts = [...new Set(call.map(({ host }) => host))];
    if (hosts.length === 1) continue;
    const real = hosts.filter((host) => host !== undefined && canExist(host)) as string[];
    for (const request of call) {
      const { host, dependency } = request;
      if (host === undefined || real.includes(host)) continue;
      const meant = real.find((other) => isRunOn(host, other));
      if (meant) request.host = meant;
      else if (dependency) Object.assign(request, { host: undefined, address: HOLE });
    }
  }
}

function canExist(host: string): boolean {
  return ADDRESS.test(host) || PRIVATE_ENDING.test(host) || hasPublicEnding(host);
}

function isRunOn(host: string, shorter: string): boolean {
  return shorter.includes(".") && host.startsWith(shorter) && !host.includes(".", shorter.length);
}
