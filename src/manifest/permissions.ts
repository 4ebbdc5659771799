/** The five kinds of thing that a manifest declares. */
export const PERMISSION_KINDS = ["env", "net", "fs", "hooks", "run"] as const;
export type PermissionKind = typeof PERMISSION_KINDS[number];

/** Declares values that the caller or configuration chooses, or that cannot be worked out. */
export const INPUT = "$INPUT";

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
}
