// A plugin keeps a file or a key of its own for the service that it works with.
import { brandOf } from "../../catalog/domains.ts";
import { providerOf } from "../../catalog/secrets.ts";
import type { Placed } from "../../facts/fact.ts";
import { type Taint, traceOf } from "../../flow/taint.ts";

type Request = Placed<"request">;

/** Each of Google's services has one label of its own. Anyone can keep data in some of them. */
const GOOGLE_API = /^(?!\w*stor(?:age|e)\.)(\w+)\.googleapis\.com$/;
const GOOGLE_LOGIN = /(?:credentials|account)[\w-]{0,9}\.json$/;

/** Whether a file of credentials goes to the service that it is for. */
export function isOwnLogin(path: string, request: Request, call: readonly Request[]): boolean {
  const { host, libraries = [] } = request;
  if (host !== undefined) return isLoginFor(path, host);
  // A service's own library also lets its caller choose another host.
  return call.some(({ host: usual }) =>
    usual !== undefined && isLoginFor(path, usual) &&
    libraries.some((name) => name.includes(brandOf(usual)!))
  );
}

/** Google's libraries keep the key that they sign with beside the token that they send. */
export function isOwnSigningKey(taint: Taint, { host = "" }: Request): boolean {
  return providerOf(taint.origin.name)?.name === "Google" && GOOGLE_API.test(host) &&
    logsInToGoogle(taint);
}

/** Anyone can also keep data in a sheet or a mailbox, but data does not go by this way. */
function logsInToGoogle(taint: Taint): boolean {
  return traceOf(taint).some(({ span }) => span.source.file.includes("/google-auth-library/"));
}

/** An agent's folder holds everyone's logins. */
function isLoginFor(path: string, host: string): boolean {
  if (host === "oauth2.googleapis.com") return GOOGLE_LOGIN.test(path);
  const api = GOOGLE_API.exec(host)?.[1];
  const [, service = ""] = /\/\.?([\w-]{3,40})\/credentials(?:\.\w{1,4})?$/.exec(path) ?? [];
  const isItsFolder = service === brandOf(host) ||
    service.split(/[-_]/).some((word) => word === api);
  return isItsFolder && !/claw|claude|moltbot|config/.test(service);
}
