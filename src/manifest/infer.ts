import { toSafeJson } from "../report/safe_text.ts";
import { compareText } from "../text/order.ts";
import { entryCovers, isHarmlessVariable } from "./match.ts";
import {
  type Access,
  FS_MODES,
  listFor,
  noPermissions,
  PERMISSION_KINDS,
  type Permissions,
} from "./permissions.ts";

/** Permissions as a manifest spells them: without empty lists, and `fs` split only if need be. */
type WrittenPermissions = Partial<
  Omit<Permissions, "fs"> & { fs: string[] | Partial<Permissions["fs"]> }
>;

/** The fewest entries that grant these accesses and no others: none covers another. */
export function leastPermissions(accesses: Access[]): Permissions {
  const permissions = noPermissions();
  const sorted = accesses.toSorted((left, right) => compareText(left.value, right.value));
  for (const { kind, mode, value } of sorted) {
    if (kind === "env" && isHarmlessVariable(value)) continue;
    const list = listFor(permissions, { kind, mode });
    if (list.some((entry) => entryCovers(entry, { kind, value }))) continue;
    const kept = list.filter((entry) => !entryCovers(value, { kind, value: entry }));
    list.splice(0, list.length, ...kept, value);
  }
  return permissions;
}

export function spellPermissions(permissions: Permissions): WrittenPermissions {
  const written: WrittenPermissions = {};
  for (const kind of PERMISSION_KINDS) {
    if (kind !== "fs") {
      if (permissions[kind].length > 0) written[kind] = permissions[kind];
      continue;
    }
    const { fs } = permissions;
    const modes = FS_MODES.filter((mode) => fs[mode].length > 0);
    if (modes.length === 0) continue;
    written.fs = fs.read.join("\n") === fs.write.join("\n")
      ? fs.read
      : Object.fromEntries(modes.map((mode) => [mode, fs[mode]]));
  }
  return written;
}

/** The text of a plugin.json that holds these permissions. */
export function formatManifest(name: string | undefined, permissions: Permissions): string {
  return `${toSafeJson({ name, permissions: spellPermissions(permissions) }, 2)}\n`;
}
