import { permits } from "../../manifest/match.ts";
import type { PermissionKind } from "../../manifest/permissions.ts";
import { describeUse, usesOf } from "../../manifest/uses.ts";
import type { Facts, Hit } from "../rule.ts";

/** The sentences that all five rules for undeclared capabilities share. */
export const UNDECLARED_DETAILS =
  "It applies only to a plugin that has a manifest, and binds bundled code and automatic " +
  "commands, not commands in prose. A missing entry is reported where it is first needed.";

export const UNDECLARED_FIX =
  "Remove the code, or declare the entry; `plugfence manifest DIR` prints all that are needed.";

/** A high hit for each capability of one kind that the manifest does not grant. */
export function* findUndeclared(facts: Facts, kind: PermissionKind): Iterable<Hit> {
  if (facts.manifest.status !== "found") return;
  const { permissions } = facts.manifest.manifest;
  for (const use of usesOf(facts)) {
    const { access, at, mustDeclare } = use;
    if (access.kind !== kind || !mustDeclare || permits(permissions, access)) continue;
    const list = access.mode ? `fs.${access.mode}` : kind;
    const message = `${describeUse(use)}, but the manifest's ${list} lacks "${access.value}"`;
    yield { at, severity: "high", confidence: "high", message };
  }
}
