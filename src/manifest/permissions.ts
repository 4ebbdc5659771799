/** The five kinds of thing that a manifest declares. */
export const PERMISSION_KINDS = ["env", "net", "fs", "hooks", "run"] as const;
export type PermissionKind = typeof PERMISSION_KINDS[number];

/** Declares values that the caller or configuration chooses, or that cannot be worked out. */
export const INPUT = "$INPUT";

/** Declares every value of its kind. */
export const ANY = "*";

export const FS_MODES = ["read", "write"] as const;

/** What a manifest or a policy grants, with every shorthand expanded. */
export interface Permissions {
  env: string[];
  net: string[];
  fs: { read: string[]; write: string[] };
  hooks: string[];
  run: string[];
}

/** A permission manifest, and where it came from. */
export interface Manifest {
  name: string | undefined;
  /** The file that holds it: relative to the plugin, or as the operator gave it. */
  source: string;
  permissions: Permissions;
}

/** One thing that a plugin does or asks to do. */
export interface Access {
  kind: PermissionKind;
  /** A variable, `host` or `host:port`, a path or glob, an event, a program, or `$INPUT`. */
  value: string;
  /** For `fs` only. */
  mode?: "read" | "write";
  /** Another spelling that declares it too: `host:443` for an HTTPS address without a port. */
  alias?: string;
}

/** Permissions that grant nothing. */
export function noPermissions(): Permissions {
  return { env: [], net: [], fs: { read: [], write: [] }, hooks: [], run: [] };
}

/** The list that grants accesses of this kind and mode. */
export function listFor(permissions: Permissions, { kind, mode }: Omit<Access, "value">): string[] {
  return kind === "fs" ? permissions.fs[mode ?? "write"] : permissions[kind];
}

/** Every entry, as the access that it grants. A path that is read and written comes twice. */
export function listEntries(permissions: Permissions): Access[] {
  return PERMISSION_KINDS.flatMap((kind): Access[] => {
    if (kind !== "fs") return permissions[kind].map((value) => ({ kind, value }));
    return FS_MODES.flatMap((mode) => permissions.fs[mode].map((value) => ({ kind, value, mode })));
  });
}

/** Names an access in messages: `net api.example`, `fs write ./data/**`. */
export function describeAccess({ kind, mode, value }: Access): string {
  return mode ? `${kind} ${mode} ${value}` : `${kind} ${value}`;
}
