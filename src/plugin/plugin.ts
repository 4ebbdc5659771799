import type { Skipped } from "../scan/result.ts";

/** Names one plugin of a target. Plain data, so that it can be sent to a worker. */
export interface PluginRef {
  /** As given by the user. */
  target: string;
  /** The plugin's folder relative to the target, `.` for the target itself. */
  root: string;
  /** A marketplace entry whose files live elsewhere. */
  remote?: boolean;
  /** The name that a marketplace gives it. Entries may share a `root`, but then not a name. */
  name?: string;
  /** Why a marketplace entry has no files here. */
  absent?: string;
  /** The marketplace entries that configure it inline. */
  listings?: Listing[];
  /** Its folder is a marketplace, whose local entries have results of their own. */
  catalogued?: boolean;
  /** Stands for what lies between the plugins of a collection. */
  between?: boolean;
  /** Paths below the root that belong to another result. */
  exclude?: string[];
  /** Paths beside the root that belong to this result. */
  include?: string[];
}

/** One entry of a marketplace's catalog. */
export interface Listing {
  /** The catalog, relative to the plugin's root. */
  file: string;
  index: number;
}

/** A link or an archive member that leads out of what holds it. */
export interface Escape {
  file: string;
  via: "link" | "archive-member";
  /** Where it leads, as it is written. */
  destination: string;
}

/**
 * The files that a scan may read: the plugin, the rest of its target, and enclosing `node_modules`
 * folders. Paths are relative to the plugin's root, use forward slashes and may begin with `../`.
 */
export interface FileTree {
  /** Follows links. `outside` exists, but beyond what may be read. */
  kindOf(path: string): "file" | "folder" | "missing" | "outside";
  /** The path with its links resolved. */
  realPath(path: string): string;
  /** The names in a folder, sorted. */
  list(folder: string): string[];
  /** Throws `UnreadableError`. */
  read(path: string): Uint8Array;
}

/** A file is there, but cannot be read or is over a limit. The message is the reason. */
export class UnreadableError extends Error {
  override name = "UnreadableError";
}

/** One plugin, ready to be analysed. */
export interface Plugin {
  ref: PluginRef;
  id: string;
  /** For example `skill`, `claude-plugin` or `npm-package`. */
  kind: string;
  tree: FileTree;
  /** Its own files, sorted. Members of a bundled archive are named `data.zip!/member`. */
  files: string[];
  /** What loading already had to leave out. */
  skipped: Skipped[];
  escapes: Escape[];
  /** The folders of its Python environments. */
  environments: string[];
  /** Set when the target is this one file. The root is then the folder that holds it. */
  loneFile?: string;
}
