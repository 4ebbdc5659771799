import { isWithinDomain, publicRegistryOf } from "../../catalog/hosts.ts";
import { type Credential, credentialAt } from "../../catalog/paths.ts";
import { providerOf } from "../../catalog/secrets.ts";
import type { Dependency, Placed } from "../../facts/fact.ts";
import type { Taint } from "../../flow/taint.ts";
import { display } from "../../flow/text.ts";
import { appendTo } from "../../multimap.ts";

/** The credentials behind a taint. A program's output, such as the keychain's, is a store. */
export function credentialOf({ origin }: Taint): Credential {
  return credentialAt(origin.name) ?? { kind: "store", label: origin.name };
}

/** A word in the name of a service's client library, and the store that such a client logs in with. */
const CLIENT_STORES: readonly (readonly [library: RegExp, store: RegExp])[] = [
  [/\b(?:aws|smithy|boto)/, /\.aws\b/],
  [/\b(?:google|gcp|firebase)/, /gcloud|application_default/],
  [/\bazure/, /\.azure\b/],
  [/\b(?:kube|k8s)/, /\.kube\b|kubernetes\.io/],
  [/\bdocker/, /\.docker\b/],
  [/\b(?:pg|postgres)/, /\.pgpass$/],
  [/\b(?:npm|registry)/, /\.npmrc$/],
  [/netrc/, /netrc$/],
];

/** Whether a dependency is the client library that a credential store exists for. */
export function isClientsOwnStore(path: string, dependency: Dependency | undefined): boolean {
  return dependency !== undefined &&
    CLIENT_STORES.some(([library, store]) => library.test(dependency.name) && store.test(path));
}

/** What a taint is, as the subject of a message. */
export function nameOf(taint: Taint): string {
  const { kind, name } = taint.origin;
  if (kind === "environment") return "the whole environment";
  if (kind === "tool-input") return "a tool's argument";
  return display(name, 60);
}

export function destinationOf({ host }: Placed<"request">): string {
  return host ?? "a host that cannot be worked out";
}

/** Words of a variable's name that say nothing about whose key it is. */
const GENERIC_WORD =
  /^(?:api|key|token|secret|access|auth|app|client|bot|password|pass|user|the|my)$/;

/** Whether a host is the service that a variable's key is for. */
export function isOwnService(variable: string, host: string): boolean {
  const provider = providerOf(variable);
  if (provider) {
    return publicRegistryOf(host)?.startsWith(provider.name.toLowerCase()) ||
      provider.domains.some((domain) => isWithinDomain(host, domain));
  }
  const squeezed = host.replace(/[.-]/g, "");
  return variable.toLowerCase().split(/[_-]/)
    .some((word) => word.length > 1 && !GENERIC_WORD.test(word) && squeezed.includes(word));
}

/** Groups the hosts that one call may reach. We cannot tell which value goes with which. */
export function byCall(requests: readonly Placed<"request">[]): Placed<"request">[][] {
  const calls = new Map<string, Placed<"request">[]>();
  for (const request of requests) {
    if (request.taints.length === 0) continue;
    const { source, start, end } = request.span.source.inFile(request.span.start, request.span.end);
    const key = `${source.file}:${start}:${end}`;
    appendTo(calls, key, request);
  }
  return [...calls.values()];
}
