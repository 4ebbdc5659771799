import { describeCause } from "../errors.ts";
import { overLimit } from "./limits.ts";
import { isWithin, relativePath } from "./paths.ts";
import { type FileTree, UnreadableError } from "./plugin.ts";
import { mayRead, type Target } from "./target.ts";
import type { Resolution } from "./volume.ts";

export const NOT_A_FILE = "a pipe, socket or device, which is never opened";

/** How much of what loading has read is kept for the analysis, to spare a second read. */
const KEPT_BYTES = 16 * 1024 * 1024;

/** The files of a target, as seen from one plugin's root. */
export class TargetTree implements FileTree {
  readonly #target: Target;
  readonly #root: string;
  readonly #kept = new Map<string, Uint8Array>();
  #keptBytes = 0;
  readonly #folders = new Map<string, Resolution>();
  readonly #counted = new Set<string>();
  #countedBytes = 0;

  /** `root` is a real path on the target's volume. */
  constructor(target: Target, root: string) {
    this.#target = target;
    this.#root = root;
  }

  kindOf(path: string): "file" | "folder" | "missing" | "outside" {
    if (this.#kept.has(path)) return "file";
    const { archive, top } = this.#target;
    const { path: real, type, viaLink } = this.#resolve(path);
    // What lies on the disk beside an archive has nothing to do with it.
    if (archive && !isWithin(real, top)) return viaLink ? "outside" : "missing";
    if (type === "missing" && !viaLink) return "missing";
    if (!mayRead(this.#target, real)) return "outside";
    return type === "folder" || type === "missing" ? type : "file";
  }

  /**
   * Imports try many names in a few folders, so the way to each folder is followed once. Below a
   * missing folder, it gives that folder.
   */
  #resolve(path: string): Resolution {
    const { volume } = this.#target;
    const slash = path.lastIndexOf("/");
    // An archive may be mounted later.
    if (slash <= 0 || path.includes("!")) return volume.resolve(this.#root, path);
    const name = path.slice(0, slash);
    let folder = this.#folders.get(name);
    if (!folder) this.#folders.set(name, folder = volume.resolve(this.#root, name));
    if (folder.type === "missing" && !folder.viaLink && !path.endsWith("..")) return folder;
    if (folder.type !== "folder" || folder.viaLink) return volume.resolve(this.#root, path);
    return volume.resolve(folder.path, path.slice(slash + 1));
  }

  realPath(path: string): string {
    return relativePath(this.#root, this.#target.volume.resolve(this.#root, path).path);
  }

  list(folder: string): string[] {
    if (this.kindOf(folder) !== "folder") return [];
    const { volume } = this.#target;
    try {
      return volume.list(volume.resolve(this.#root, folder).path).map(({ name }) => name);
    } catch {
      // Loading reports a folder that cannot be read; a look-up only finds nothing in it.
      return [];
    }
  }

  read(path: string): Uint8Array {
    const kept = this.#kept.get(path);
    if (kept) return kept;
    const { path: real, type } = this.#target.volume.resolve(this.#root, path);
    if (!mayRead(this.#target, real)) throw new UnreadableError("it lies outside the target");
    if (type === "loop") throw new UnreadableError("a loop of symbolic links");
    if (type === "special") throw new UnreadableError(NOT_A_FILE);
    return this.#readReal(real);
  }

  /** Reads the regular file at the real path `real`, which the plugin knows as `path`. */
  preload(path: string, real: string): Uint8Array {
    const bytes = this.#readReal(real);
    this.#keptBytes += bytes.length;
    if (this.#keptBytes <= KEPT_BYTES) this.#kept.set(path, bytes);
    return bytes;
  }

  /** Whether the plugin has used up the bytes that it may have read. */
  get exhausted(): boolean {
    return this.#countedBytes > this.#target.limits.totalBytes;
  }

  #readReal(real: string): Uint8Array {
    const { volume } = this.#target;
    try {
      if (!this.#counted.has(real)) this.#count(real, volume.sizeOf(real));
      return volume.read(real);
    } catch (cause) {
      if (cause instanceof UnreadableError) throw cause;
      throw new UnreadableError(`cannot be read: ${describeCause(cause)}`, { cause });
    }
  }

  #count(real: string, size: number): void {
    const { limits } = this.#target;
    if (size > limits.fileBytes) throw new OverLimitError(overLimit("fileBytes", limits));
    this.#countedBytes += size;
    if (this.exhausted) throw new OverLimitError(overLimit("totalBytes", limits));
    this.#counted.add(real);
  }
}

/** A file that could be read with a higher limit. */
export class OverLimitError extends UnreadableError {}
