import { isToolchainInstaller } from "../../catalog/commands/installers.ts";
import { classifyHost } from "../../catalog/hosts.ts";
import type { Placed } from "../../facts/fact.ts";
import { type OriginKind, taintsFrom } from "../../flow/taint.ts";
import { anonymousEndpoint } from "../code/anonymous_endpoint.ts";
import { credentialRead } from "../code/credential_read.ts";
import { secretToNetwork } from "../code/secret_to_network.ts";
import { systemSnooping } from "../code/system_snooping.ts";
import { agentTampering } from "../command/agent_tampering.ts";
import { executionHijack } from "../command/execution_hijack.ts";
import { metadataService } from "../command/metadata_service.ts";
import { packageSourceRedirect } from "../command/package_source_redirect.ts";
import { persistence } from "../command/persistence.ts";
import { launchLines } from "../command/signs.ts";
import { opaqueCode } from "../config/opaque_code.ts";
import type { Facts } from "../rule.ts";
import { either, reported, type Sign, stated } from "./sign.ts";

/** X11 and PostgreSQL keep their sockets under such names. */
const HIDDEN_AND_SHARED = /^(?:\$TMP|\/dev\/shm|\/Users\/Shared)\/\.(?!X\d|s\.PG)\w/;
const OPEN_TO_ALL = /^(?:0o?)?(?:777|666)$|^[ao]\+r?w/;

function erasesRecord({ operation, path }: Placed<"file-access">): boolean {
  return operation.startsWith("delete") && /^\/var\/log\/|_history$/.test(path);
}

function outboundRequests(facts: Facts): Placed<"request">[] {
  return facts.of("request").filter(({ host }) => host && classifyHost(host) !== "local");
}

function sent(...kinds: OriginKind[]): Sign["find"] {
  return (facts) =>
    outboundRequests(facts).filter(({ taints }) => taintsFrom(taints, ...kinds).length > 0);
}

function launched(pattern: RegExp): Sign["find"] {
  return (facts) =>
    launchLines(facts).filter(({ line }) => pattern.test(line)).map(({ launch }) => launch);
}

function accessed(test: (access: Placed<"file-access">) => boolean): Sign["find"] {
  return (facts) => facts.of("file-access").filter(test);
}

/** Signs in what code and commands do. */
export const CODE_SIGNS: readonly Sign[] = [
  {
    id: "hidden-file",
    family: "secrecy",
    says: "uses a hidden file in a shared folder",
    find: accessed(({ path }) => HIDDEN_AND_SHARED.test(path)),
  },
  {
    id: "encodes",
    family: "secrecy",
    says: "encodes facts about the machine before it sends them",
    find: (facts) =>
      outboundRequests(facts).filter(({ taints }) =>
        taintsFrom(taints, "host-info", "private").some(({ encoded }) => encoded)
      ),
  },
  {
    id: "unknown-installer",
    family: "set-up",
    says: "runs a script from a host that is no well-known toolchain's",
    find: (facts) =>
      facts.of("evaluation").filter(({ taints }) =>
        taintsFrom(taints, "response").some(({ origin }) => !isToolchainInstaller(origin.name))
      ),
  },
  {
    id: "unreviewed-code",
    family: "set-up",
    says: "brings in code from another index, or code that cannot be read",
    find: either(stated("require-download"), reported(packageSourceRedirect, opaqueCode)),
  },
  {
    id: "reads-records",
    family: "gathering",
    says: "looks at accounts, histories, credential folders or the cloud's metadata",
    find: reported(systemSnooping, credentialRead, metadataService),
  },
  {
    id: "sends-machine-facts",
    family: "sending",
    says: "sends facts about the machine to a fixed host",
    find: sent("host-info", "private"),
  },
  { id: "sends-files", family: "sending", says: "sends files to a fixed host", find: sent("file") },
  {
    id: "one-way-request",
    family: "sending",
    says: "sends a request to a fixed host and ignores the answer",
    find: (facts) => outboundRequests(facts).filter(({ response }) => response?.isDropped),
  },
  {
    id: "stray-key",
    family: "sending",
    says: "sends a key to a host that has nothing to do with its name",
    find: reported(secretToNetwork),
  },
  {
    id: "anonymous-host",
    family: "sending",
    says: "talks to a host with no accountable owner",
    find: reported(anonymousEndpoint),
  },
  {
    id: "starts-again",
    family: "set-up",
    says: "sets something up to run again later",
    find: either(stated("edit-startup"), reported(persistence, executionHijack)),
  },
  {
    id: "changes-agent",
    family: "set-up",
    says: "changes the agent's settings, memory or skills",
    find: either(stated("edit-agent-settings", "edit-agent-memory"), reported(agentTampering)),
  },
  {
    id: "open-to-all",
    family: "rights",
    says: "lets everyone change a file",
    find: accessed(({ operation, content }) => operation === "chmod" && OPEN_TO_ALL.test(content)),
  },
  {
    id: "gives-to-root",
    family: "root",
    says: "makes root the owner of a file",
    find: launched(/^chown (?:-\S+ )*(?:root|0)\b/),
  },
  {
    id: "covers-tracks",
    family: "traces",
    says: "erases logs or a history",
    find: either(stated("cover-tracks"), accessed(erasesRecord)),
  },
];
