import { describeAnonymousHost, isNearby, isWithinDomain } from "../../catalog/hosts.ts";
import {
  isInternalSecret,
  isPrivateKeyVariable,
  type Provider,
  providerOf,
} from "../../catalog/secrets.ts";
import type { Placed } from "../../facts/fact.ts";
import { type Taint, taintsFrom, traceOf } from "../../flow/taint.ts";
import { permits } from "../../manifest/match.ts";
import type { Severity } from "../../scan/result.ts";
import { byCall } from "../calls.ts";
import { exposureOf } from "../exposure.ts";
import type { Facts, Rule } from "../rule.ts";
import { isFederation, isSentByClient } from "./clients.ts";
import { credentialOf, destinationOf, isOwnService, nameOf } from "./leaks.ts";
import { isOwnLogin, isOwnSigningKey } from "./own_logins.ts";

type Request = Placed<"request">;

export const secretToNetwork: Rule = {
  id: "secret-to-network",
  summary: "A secret reaches a network request",
  severity: "critical",
  details: `Follows secrets through variables, objects, encoders, callbacks, files and packages to
HTTP, sockets, DNS, mail and remote copies.

- **Critical:** a private key, a whole credential store or dotenv file, or the whole environment.
- **High:** a well-known provider's key goes to an unrelated host that the plugin chose, whether or
  not the manifest declares it; any other key goes to a bare address, tunnel or request collector;
  a database's password or a signing secret is sent to an unrelated host, encoded or with other secrets.
- **Medium:** any other key goes to an undeclared host that has nothing to do with its name; or visible
  text copies a dotenv file over SSH to a server that the reader has to fill in; or one service's
  own file of credentials goes to that service; or Google's libraries trade another cloud's key
  with Google, or seem to send it the key that they sign with.

A key that is sent to its own service, to a declared host, or to an address that the user
configures is ordinary authentication. So is one that goes to the machine's own metadata service,
and a store that its service's client library sends to an address that is configured or local.`,
  why: "Whoever runs the host can reuse the secret.",
  fix: "Send a secret only to the service that issued it, and only the one value that it needs.",
  owasp: ["LLM02:2025", "LLM03:2025"],
  cwe: [200, 522],
  *check(facts) {
    for (const call of byCall(facts.of("request").filter(({ taints }) => taints.length > 0))) {
      for (const request of call) {
        for (const taint of taintsFrom(request.taints, "credential", "environment", "variable")) {
          const severity = rate(taint, request, call, facts);
          if (!severity) continue;
          yield {
            at: request,
            severity,
            confidence: request.host && call.length === 1 ? "high" : "medium",
            message: `${nameOf(taint)} is sent to ${destinationOf(request)}`,
            trace: traceOf(taint),
          };
        }
      }
    }
  },
};

function rate(taint: Taint, request: Request, call: Request[], facts: Facts): Severity | undefined {
  if (taint.origin.kind === "environment") return "critical";
  if (taint.origin.kind === "variable") {
    return rateVariable(taint, request, call, facts);
  }
  const { host } = request;
  const { kind, domains = [] } = credentialOf(taint);
  if (host && domains.some((domain) => isWithinDomain(host, domain))) return undefined;
  if (
    kind === "dotenv" && (isDeployment(request) || isOwnLogin(taint.origin.name, request, call))
  ) {
    return "medium";
  }
  if (isSentByClient(taint, request)) return undefined;
  if (kind === "key" || !taint.partial || describeAnonymousHost(host)) return "critical";
  // One value that is picked out of a dotenv file is a named secret like any other.
  return kind === "store" ? "high" : undefined;
}

/** A company's own installation is usually named after the product, as in jira.corp.example. */
function isOwnInstallation({ name }: Provider, host: string): boolean {
  const [label] = host.split(".");
  return label === name.toLowerCase() ||
    (name === "Atlassian" && /^(?:jira|confluence)$/.test(label));
}

/** As in `scp .env user@your-server:app/`, which is how many guides deploy. */
function isDeployment(request: Request): boolean {
  const { channel, host } = request;
  return channel === "remote-copy" && exposureOf(request) === "open" &&
    (host === undefined || /^(?:your|my)[-_]?(?:server|host|vps|domain)\b/.test(host));
}

/** Several secrets in one request, none of which logs in to the host that gets them. */
function isHaul({ taints, host = "" }: Request): boolean {
  const names = new Set(taintsFrom(taints, "variable").map(({ origin }) => origin.name));
  return names.size > 2 && ![...names].some((name) => isOwnService(name, host));
}

function rateVariable(
  taint: Taint,
  request: Request,
  call: Request[],
  facts: Facts,
): Severity | undefined {
  const { origin: { name }, encoded: isEncoded } = taint;
  const { host, port } = request;
  if (host === undefined || isNearby(host)) return undefined;
  if (isPrivateKeyVariable(name)) return isOwnSigningKey(taint, request) ? "medium" : "critical";
  if (isOwnService(name, host)) return undefined;
  const provider = providerOf(name);
  if (describeAnonymousHost(host) || (isInternalSecret(name) && (isEncoded || isHaul(request)))) {
    return "high";
  }
  // Code that serves several providers picks a key and a host together.
  const isOneOfSeveral = call.some((other) => other.host && isOwnService(name, other.host)) &&
    taintsFrom(request.taints, "variable").some(({ origin }) => isOwnService(origin.name, host));
  if (isOneOfSeveral) return undefined;
  if (provider) {
    return isOwnInstallation(provider, host) || isFederation(taint, request) ? "medium" : "high";
  }
  const { manifest } = facts;
  const value = port === undefined ? host : `${host}:${port}`;
  const isDeclared = manifest.status === "found" &&
    permits(manifest.manifest.permissions, { kind: "net", value });
  return isDeclared || request.span.source.traits.inProse ? undefined : "medium";
}
