import { dirname } from "node:path";
import { lookAt } from "../../file_system.ts";
import { foldersAbove, traceLinks } from "../paths.ts";

type Mode = "read" | "write" | "hidden";

/** The files that exist in a sandbox. Each path stands where it does outside. */
export class View {
  readonly #mounts = new Map<string, Mode>();
  readonly #links = new Map<string, string>();
  readonly #emptyFolders = new Set<string>();

  get mountPoints(): string[] {
    return [...this.#mounts.keys()];
  }

  /** The mount that a real path lies in. */
  mountOf(path: string): string | undefined {
    return [path, ...foldersAbove(path)].find((at) => this.#mounts.has(at));
  }

  modeAt(path: string): Mode | undefined {
    return this.#mounts.get(this.mountOf(path) ?? "");
  }

  mount(path: string, mode: Mode): void {
    this.#mounts.set(path, mode);
  }

  /** Shows a path for reading, if it exists, with the links that lead to it. */
  show(path: string): void {
    const real = this.addLinksTo(path);
    if (lookAt(real) && !this.modeAt(real)) this.mount(real, "read");
  }

  /** Recreates the links on a path, and gives the real one. */
  addLinksTo(path: string): string {
    const { real, links } = traceLinks(path);
    for (const link of links) this.#links.set(link.path, link.target);
    return real;
  }

  /** Makes sure that a folder exists, without showing what it holds. */
  addEmptyFolder(path: string): void {
    this.#emptyFolders.add(path);
  }

  /**
   * As bubblewrap's arguments. `unreadable` is a file that no one may open, and `own` are further
   * mounts, which may lie in a hidden folder.
   */
  toArguments(unreadable: string, own: string[]): string[] {
    const mounts = [...this.#mounts].sort(([left], [right]) => left.length - right.length);
    const isHiddenFolder = ([path, mode]: [string, Mode]): boolean =>
      mode === "hidden" && Boolean(lookAt(path)?.isDirectory);
    const isMissing = (path: string): boolean => !this.modeAt(path) && !isKernelPath(path);
    // Left writable, these would swallow what the plugin writes to undeclared places.
    const madeUp = [
      ...this.#mounts.has("/") ? [] : ["/"],
      ...mounts.filter(isHiddenFolder).map(([path]) => path),
    ];
    return [
      ...mounts.flatMap(([path, mode]) => {
        if (isHiddenFolder([path, mode])) return ["--tmpfs", path];
        if (mode === "write") return ["--bind", path, path];
        return ["--ro-bind", mode === "hidden" ? unreadable : path, path];
      }),
      ...[...this.#links].filter(([path]) => isMissing(dirname(path)) && isMissing(path))
        .flatMap(([path, target]) => ["--symlink", target, path]),
      ...[...this.#emptyFolders].filter(isMissing).flatMap((path) => ["--dir", path]),
      ...own,
      ...madeUp.flatMap((path) => ["--remount-ro", path]),
    ];
  }
}

/** The sandbox has its own `/proc` and `/dev`. */
export function isKernelPath(path: string): boolean {
  return /^\/(?:proc|dev)(?:\/|$)/.test(path);
}
