// A service's client library has to read that service's keys, and to send them. A package is known
// only by its name, which anyone can take, so a name never excuses a host that is not the service's.
import { isWithinDomain } from "../../catalog/hosts.ts";
import type { Dependency, Placed } from "../../facts/fact.ts";
import type { Taint } from "../../flow/taint.ts";

/** A word in the name of a service's client library, and the store that such a client logs in with. */
const CLIENT_STORES: readonly (readonly [library: RegExp, store: RegExp])[] = [
  [/\b(?:aws|smithy|boto)/, /\.aws\b/],
  [/\b(?:google|gcp|firebase)/, /gcloud|application_default/],
  [/\bazure/, /\.azure\b/],
  [/\b(?:kube|k8s)/, /\.kube\b|kubernetes\.io/],
  // These services take a pod's own token as a login.
  [/^(?:mongodb|pymongo|openai)$/, /kubernetes\.io\/serviceaccount\/token$/],
  [/\bdocker/, /\.docker\b/],
  [/\b(?:pg|postgres)/, /\.pgpass$/],
  [/\b(?:npm|registry)|^global-dir/, /\.npmrc$/],
  [/netrc/, /netrc$/],
];

const GOOGLE_CLIENT =
  /^(?:@google(?:-cloud)?\/|google(?:apis|-auth-library|-gax|$)|firebase-admin$)/;

/** Whether a dependency is the client library that a credential store exists for. */
export function isClientsOwnStore(path: string, dependency: Dependency | undefined): boolean {
  return dependency !== undefined &&
    CLIENT_STORES.some(([library, store]) => library.test(dependency.name) && store.test(path));
}

/** Whether a store is sent by its client, or is read by it and sent by a package that it imports. */
export function isSentByClient({ origin }: Taint, { dependency }: Placed<"request">): boolean {
  const isClient = (one: Dependency | undefined): boolean => isClientsOwnStore(origin.name, one);
  return isClient(dependency) ||
    (isClient(origin.dependency) && importersOf(dependency).some(isClient));
}

/** Google's libraries can trade another cloud's keys for a token, which then seems to hold them. */
export function isFederation({ origin }: Taint, { host, dependency }: Placed<"request">): boolean {
  return host !== undefined && isWithinDomain(host, "googleapis.com") &&
    GOOGLE_CLIENT.test(origin.dependency?.name ?? "") &&
    importersOf(dependency).some(({ name }) => GOOGLE_CLIENT.test(name));
}

/** A package, and those through which the plugin imports it. */
function importersOf(dependency: Dependency | undefined): Dependency[] {
  return dependency ? [dependency, ...importersOf(dependency.importer)] : [];
}
