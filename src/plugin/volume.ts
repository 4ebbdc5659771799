import { isAbsolute, parse, posix, sep } from "node:path";
import { lookAt } from "../file_system.ts";
import { compareText } from "../text/order.ts";
import type { Archive, Member } from "./archive/archive.ts";
import { type Child, type EntryType, listFolder, typeOfEntry } from "./listing.ts";
import { childPath } from "./paths.ts";

/** Where a path leads once its links are followed. */
export interface Resolution {
  path: string;
  type: Exclude<EntryType, "link"> | "missing" | "loop";
  viaLink: boolean;
}

/** As many as Linux follows. */
const MOST_LINKS = 40;
/** A name that no file system takes for another, but for its letter case. */
const PLAIN_NAME = /^[\w.@ -]*\w$/;

/**
 * A disk with archives mounted on it: the members of `/a/b.zip` lie in `/a/b.zip!`.
 * Paths are absolute and use forward slashes on every system. Only `resolve` follows links.
 */
export class Volume {
  readonly #drive: string;
  readonly #mounts = new Map<string, Archive>();
  readonly #types = new Map<string, EntryType | undefined>();
  /** The names in listed folders, in lower case. A failed system call costs far more. */
  readonly #listed = new Map<string, Set<string>>();

  /** `nativePath` is any absolute path on the disk. */
  constructor(nativePath: string) {
    this.#drive = parse(nativePath).root;
  }

  fromNative(nativePath: string): string {
    return `/${nativePath.slice(this.#drive.length).replaceAll(sep, "/")}`;
  }

  /** Mounts the archive that lies at `path`, and returns its folder. */
  mount(path: string, archive: Archive): string {
    this.#mounts.set(`${path}!`, archive);
    this.#types.delete(`${path}!`);
    return `${path}!`;
  }

  typeOf(path: string): EntryType | undefined {
    const mounted = this.#mounted(path);
    if (mounted) return mounted.member?.type;
    const entry = lookAt(this.#native(path));
    return entry && typeOfEntry(entry);
  }

  /** Sorted by name. Throws if the folder cannot be read. */
  list(folder: string): Child[] {
    const member = this.#mounted(folder)?.member;
    const children = member?.type === "folder"
      ? [...member.names].map((name) => ({ name, type: this.typeOf(childPath(folder, name))! }))
      : listFolder(this.#native(folder));
    if (!member) this.#remember(folder, children);
    return children.sort((left, right) => compareText(left.name, right.name));
  }

  sizeOf(file: string): number {
    const member = this.#mounted(file)?.member;
    return member?.type === "file" ? member.size : Deno.lstatSync(this.#native(file)).size;
  }

  read(file: string): Uint8Array {
    const member = this.#mounted(file)?.member;
    return member?.type === "file" ? member.read() : Deno.readFileSync(this.#native(file));
  }

  /** A link's text, as it is written. */
  destinationOf(link: string): string {
    const member = this.#mounted(link)?.member;
    if (member?.type === "link") return member.destination;
    try {
      return Deno.readLinkSync(this.#native(link));
    } catch {
      // The text is not UTF-8. No name holds a NUL, so the link is reported as broken.
      return "\uFFFD\0";
    }
  }

  /** Follows `path` from the real folder `from`, one name at a time as the system would. */
  resolve(from: string, path: string): Resolution {
    const ahead = path.includes("/") ? path.split("/").reverse() : [path];
    let [here, links] = [path.startsWith("/") ? "/" : from, 0];
    let type: EntryType | undefined = "folder";
    for (let name = ahead.pop(); name !== undefined; name = ahead.pop()) {
      if (name === "" || name === ".") continue;
      const next = name === ".." ? posix.dirname(here) : childPath(here, name);
      type = name === ".." ? "folder" : this.#rememberedType(here, name, next);
      if (type === undefined) {
        const rest = ahead.length === 0 ? next : posix.join(next, ahead.reverse().join("/"));
        return { path: rest, type: "missing", viaLink: links > 0 };
      }
      if (type !== "link") here = next;
      else if (++links > MOST_LINKS) return { path: next, type: "loop", viaLink: true };
      else {
        const destination = this.#portable(this.destinationOf(next));
        if (destination.startsWith("/")) here = "/";
        ahead.push(...destination.split("/").reverse());
      }
    }
    return { path: here, type: type === "link" ? "folder" : type, viaLink: links > 0 };
  }

  /** Drops what `resolve` remembers. */
  forget(): void {
    this.#types.clear();
    this.#listed.clear();
  }

  #remember(folder: string, children: Child[]): void {
    if (!children.every(({ name }) => PLAIN_NAME.test(name))) return;
    this.#listed.set(folder, new Set(children.map(({ name }) => name.toLowerCase())));
    for (const { name, type } of children) this.#types.set(childPath(folder, name), type);
  }

  #rememberedType(folder: string, name: string, path: string): EntryType | undefined {
    if (this.#listed.get(folder)?.has(name.toLowerCase()) === false && PLAIN_NAME.test(name)) {
      return undefined;
    }
    if (!this.#types.has(path)) this.#types.set(path, this.typeOf(path));
    return this.#types.get(path);
  }

  /** Undefined for a path on disk. */
  #mounted(path: string): { member: Member | undefined } | undefined {
    if (this.#mounts.size === 0) return undefined;
    for (let mark = path.lastIndexOf("!"); mark > 0; mark = path.lastIndexOf("!", mark - 1)) {
      const archive = (path[mark + 1] ?? "/") === "/" && this.#mounts.get(path.slice(0, mark + 1));
      if (archive) return { member: archive.members.get(path.slice(mark + 2)) };
    }
    return undefined;
  }

  #native(path: string): string {
    return sep === "/" ? path : this.#drive + path.slice(1).replaceAll("/", sep);
  }

  #portable(destination: string): string {
    if (destination.startsWith(this.#drive)) return this.fromNative(destination);
    return (isAbsolute(destination) ? "/" : "") + destination.replaceAll(sep, "/");
  }
}
