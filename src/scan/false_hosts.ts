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
/** A container's name, as in `http://models:11434`. */
const SERVICE = /^\w+:\/\/[\w-]+:\d{4,5}\b/;
/** A URL takes `1.10.0` for the address 1.10.0.0. */
const VERSION = /^(?:\w+:\/\/)?\d{1,2}\.\d{1,3}\.\d{1,3}(?![\w.@-])/;

/**
 * Mends the requests to a host that cannot exist, where their call may also reach another.
 * `api.example.comv1` beside `api.example.com` is a path without its slash, and is that host. In a
 * library any other such name is a stray text, and the host is unknown.
 */
export function mendFalseHosts(requests: readonly Request[]): void {
  for (const call of byCall(requests)) {
    if (call.every(({ host }) => host === call[0].host)) continue;
    const real = [...new Set(call.filter(canExist).map(({ host }) => host!))];
    for (const request of call) {
      const { host, dependency } = request;
      if (host === undefined || real.includes(host)) continue;
      const meant = real.find((other) => isRunOn(host, other));
      if (meant) request.host = meant;
      else if (dependency) Object.assign(request, { host: undefined, address: HOLE });
    }
  }
}

function canExist({ host, address, dependency }: Request): boolean {
  if (host === undefined || (dependency && VERSION.test(address))) return false;
  return ADDRESS.test(host) || SERVICE.test(address) || PRIVATE_ENDING.test(host) ||
    hasPublicEnding(host);
}

function isRunOn(host: string, shorter: string): boolean {
  return shorter.includes(".") && host.startsWith(shorter) && !host.includes(".", shorter.length);
}
