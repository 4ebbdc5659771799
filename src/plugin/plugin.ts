import type { Skipped } from "../scan/result.ts";

/** Names one plugin of a target. Plain data, so that it can be sent to a worker. */
export interface PluginRef {
  /** As given by the user. */
  target: string;
  /** The plugin's folder relative to the target, `.` for the target itself. */
  root: string;
  /** A marketplace entry whose files live elsewhere. */
  remote?: boolean;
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
}
