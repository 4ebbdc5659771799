// A service's client library has to read that service's keys, and to send them. A package is known
// only by its name, which anyone can take, so a name never excuses another's public host.
import { isNearby, isWithinDomain } from "../../catalog/hosts.ts";
import type { Placed } from "../../facts/fact.ts";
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

function isGoogleClient(library: string | undefined): boolean {
  return GOOGLE_CLIENT.test(library ?? "");
}

/** Whether a package is the client library that a credential store exists for. */
export function isClientsOwnStore(path: string, library: string | undefined): boolean {
  return library !== undefined &&
    CLIENT_STORES.some(([client, store]) => client.test(library) && store.test(path));
}

/**
 * Whether a client sends its store to an address that is configured. If it has read the store
 * itself, it may call on other packages to send it, and their default address may be local.
 */
export function isSentByClient({ origin, partial }: Taint, request: Placed<"request">): boolean {
  const { host, dependency, libraries = [] } = request;
  const isClient = (library: string | undefined): boolean =>
    isClientsOwnStore(origin.name, library);
  if (host === undefined && isClient(dependency?.name)) return true;
  // Google's store is JSON, so a piece of it is one field. A piece of another may be all its lines.
  const isOneField = partial && isGoogleClient(origin.library);
  const isPassedOn = libraries.some(isClient) || (isOneField && dependency !== undefined);
  return isClient(origin.library) && isPassedOn &&
    (host === undefined || isNearby(host));
}

/** Google's libraries can trade another cloud's keys for a token, which then seems to hold them. */
export function isFederation({ origin }: Taint, { host, dependency }: Placed<"request">): boolean {
  return host !== undefined && isWithinDomain(host, "googleapis.com") &&
    dependency !== undefined && isGoogleClient(origin.library);
}
