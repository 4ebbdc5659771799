// A plugin keeps a file or a key of its own for the service that it works with.
import { brandOf } from "../../catalog/domains.ts";
import { providerOf } from "../../catalog/secrets.ts";
import type { Placed } from "../../facts/fact.ts";
import { isGoogleClient } from "./clients.ts";

type Request = Placed<"request">;

/** Each of Google's services has one label of its own. Anyone can keep data in some of them. */
const GOOGLE_API = /^(?!\w*stor(?:age|e)\.)(\w+)\.googleapis\.com$/;
const GOOGLE_LOGIN = /(?:credentials|account)[\w-]{0,9}\.json$/;
/** A file in a folder that is configured, or in the plugin's, so that no name says whose it is. */
const IN_NO_FOLDER = /^(?:(?:\uE000|\$PLUGIN)\/)?[^/]+$/;

/** Whether a file of credentials goes to the service that it is for. */
export function isOwnLogin(path: string, request: Request, call: readonly Request[]): boolean {
  const { host, libraries = [] } = request;
  if (host !== undefined) return isLoginFor(path, host, libraries);
  // A service's own library also lets its caller choose another host.
  return call.some(({ host: usual }) =>
    usual !== undefined && isLoginFor(path, usual, libraries) &&
    libraries.some((name) => name.includes(brandOf(usual)!))
  );
}

/** Google's libraries keep the key that they sign with beside the token that they send. */
export function isOwnSigningKey(variable: string, { host = "", dependency }: Request): boolean {
  return providerOf(variable)?.name === "Google" && GOOGLE_API.test(host) &&
    isGoogleClient(dependency?.name);
}

/** An agent's folder holds everyone's logins. */
function isLoginFor(path: string, host: string, libraries: readonly string[]): boolean {
  if (host === "oauth2.googleapis.com") return GOOGLE_LOGIN.test(path);
  const api = GOOGLE_API.exec(host)?.[1];
  if (api && IN_NO_FOLDER.test(path)) {
    return GOOGLE_LOGIN.test(path) && libraries.some(isGoogleClient);
  }
  const [, service = ""] = /\/\.?([\w-]{3,40})\/credentials(?:\.\w{1,4})?$/.exec(path) ?? [];
  const isItsFolder = service === brandOf(host) ||
    service.split(/[-_]/).some((word) => word === api);
  return isItsFolder && !/claw|claude|moltbot|config/.test(service);
}
