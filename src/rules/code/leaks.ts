import { isWithinDomain, publicRegistryOf } from "../../catalog/hosts.ts";
import { type Credential, credentialAt } from "../../catalog/paths.ts";
import { providerOf } from "../../catalog/secrets.ts";
import type { Placed } from "../../facts/fact.ts";
import type { Taint } from "../../flow/taint.ts";
import { display } from "../../flow/text.ts";

/** The credentials behind a taint. A program's output, such as the keychain's, is a store. */
export function credentialOf({ origin }: Taint): Credential {
  return credentialAt(origin.name) ?? { kind: "store", label: origin.name };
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
