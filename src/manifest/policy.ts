import type { Node } from "jsonc-parser";
import { findRule } from "../rules/registry.ts";
import { SEVERITIES, type Severity } from "../scan/result.ts";
import { DocumentError, fieldsOf, readDocument, refuseOtherKeys } from "./document.ts";
import { isEventList, MANIFEST_KEYS, readDeclarations, toPermissions } from "./parse.ts";
import type { Permissions } from "./permissions.ts";

/** The operator's rules for every plugin. */
export interface Policy {
  /** The file, as the operator gave it. */
  source: string;
  /** The most that a plugin may declare or do. Absent if the policy only sets severities. */
  permissions?: Permissions;
  /** The severity that each named rule reports, in place of its own. */
  severities: Record<string, Severity>;
}

const POLICY_KEYS = [
  ...MANIFEST_KEYS,
  "severities",
  "name",
  "description",
  "version",
  "schemaVersion",
  "$schema",
];

/** Reads a policy. Throws `UsageError`, also for a file that would have no effect. */
export function readPolicyFile(path: string): Policy {
  return readDocument(path, "policy", (root) => {
    const fields = fieldsOf(root, "the policy");
    refuseOtherKeys(fields, POLICY_KEYS, "the policy");
    const hooks = fields.get("hooks");
    if (hooks && hooks.children?.length !== 0 && !isEventList(hooks)) {
      throw new DocumentError("hooks must be a list of event names", hooks);
    }
    const declarations = readDeclarations(root);
    const severities = fields.get("severities");
    if (!declarations && !severities) {
      throw new DocumentError('it sets neither "permissions" nor "severities"', root);
    }
    return {
      source: path,
      permissions: declarations && toPermissions(declarations),
      severities: severities ? readSeverities(severities) : {},
    };
  });
}

function readSeverities(node: Node): Record<string, Severity> {
  const severities: Record<string, Severity> = {};
  for (const [rule, value] of fieldsOf(node, "severities")) {
    if (!findRule(rule)) {
      throw new DocumentError(
        `there is no rule "${rule}". \`plugfence explain\` lists them`,
        value,
      );
    }
    const severity = SEVERITIES.find((name) => name === String(value.value).toLowerCase());
    if (!severity) {
      throw new DocumentError(
        `the severity of ${rule} must be one of ${SEVERITIES.join(", ")}`,
        value,
      );
    }
    severities[rule] = severity;
  }
  return severities;
}
