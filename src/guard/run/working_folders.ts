import { dirname, isAbsolute } from "node:path";
import { lookAt } from "../../file_system.ts";
import { resolveLinks } from "../paths.ts";

/** Makes the broker's relative paths absolute. They stay relative even after a `chdir`. */
export class WorkingFolders {
  /** Where the plugin's processes are listed, on a system that tells. */
  processFolder: string | undefined;
  /** A `chdir` arrives as a read, so the plugin may be in any folder that it has read. */
  readonly #possible: Set<string>;

  constructor(start: string, processFolder?: string) {
    this.processFolder = processFolder;
    this.#possible = new Set([start]);
  }

  /** Every file that `path` may mean to this process. */
  locate(path: string, mode: "read" | "write", pid: number): string[] {
    const paths = isAbsolute(path) ? [path] : this.#anchor(path, mode, pid);
    if (mode === "read") {
      for (const real of paths.map(resolveLinks)) {
        if (lookAt(real)?.isDirectory) this.#possible.add(real);
      }
    }
    return paths;
  }

  #anchor(path: string, mode: "read" | "write", pid: number): string[] {
    const current = this.#ask(pid);
    if (current) return [`${current}/${path}`];
    const all = [...this.#possible].map((folder) => `${folder}/${path}`);
    const working = all.filter((at) => lookAt(resolveLinks(mode === "read" ? at : dirname(at))));
    // A write may make the folders on its way, so where none exist it could land in any.
    return working.length > 0 ? working : mode === "read" ? all.slice(0, 1) : all;
  }

  #ask(pid: number): string | undefined {
    try {
      return this.processFolder && Deno.readLinkSync(`${this.processFolder}/${pid}/cwd`);
    } catch {
      return undefined;
    }
  }
}
