import { isAbsolute, parse, posix, sep } from "node:path";
import { lookAt } from "../file_system.ts";
import { compareText } from "../text/order.ts";
import type { Archive, Member } from "./archive/archive.ts";
import { type Child, type EntryType, listFolder, typeOfEntry } from "./listing.ts";
import { baseName, childPath } from "./paths.ts";

/** Where a path leads once its links are followed. */
export interface Resolution {
  path: string;
  type: Exclude<EntryType, "link"> | "missing" | "loop";
  viaLink: boolean;
}

/** What has been seen at a real path. A failed system call costs far more than a look here. */
interface Place {
  readonly path: string;
  readonly type: EntryType | undefined;
  /** The names in it that were looked up or listed. */
  below: Map<string, Place> | undefined;
  listing: Child[] | undefined;
  /** All its names in lower case, if it was listed and they are plain. */
  plainNames: Set<string> | undefined;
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
  readonly #folders = new Map<string, Place>();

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
    this.#folders.get(posix.dirname(path))?.below?.delete(`${baseName(path)}!`);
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
    if (member?.type !== "folder") return this.#listingOf(this.#folderAt(folder)).slice();
    return [...member.names]
      .map((name) => ({ name, type: this.typeOf(childPath(folder, name))! })).sort(compareNames);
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
    let here = this.#folderAt(path.startsWith("/") ? "/" : from);
    let links = 0;
    for (let name = ahead.pop(); name !== undefined; name = ahead.pop()) {
      if (name === "" || name === ".") continue;
      const next = name === ".."
        ? this.#folderAt(posix.dirname(here.path))
        : this.#find(here, name);
      if (next.type === undefined) {
        const rest = ahead.length === 0
          ? next.path
          : posix.join(next.path, ahead.reverse().join("/"));
        return { path: rest, type: "missing", viaLink: links > 0 };
      }
      if (next.type !== "link") here = next;
      else if (++links > MOST_LINKS) return { path: next.path, type: "loop", viaLink: true };
      else {
        const destination = this.#portable(this.destinationOf(next.path));
        if (destination.startsWith("/")) here = this.#folderAt("/");
        ahead.push(...destination.split("/").reverse());
      }
    }
    return { path: here.path, type: here.type as Resolution["type"], viaLink: links > 0 };
  }

  /** Drops what `resolve` remembers. */
  forget(): void {
    this.#folders.clear();
  }

  #folderAt(path: string): Place {
    let folder = this.#folders.get(path);
    if (!folder) this.#folders.set(path, folder = newPlace(path, "folder"));
    return folder;
  }

  #listingOf(folder: Place): Child[] {
    if (folder.listing) return folder.listing;
    const children = listFolder(this.#native(folder.path)).sort(compareNames);
    if (children.every(({ name }) => PLAIN_NAME.test(name))) {
      folder.plainNames = new Set(children.map(({ name }) => name.toLowerCase()));
      for (const { name, type } of children) this.#note(folder, name, type);
    }
    return folder.listing = children;
  }

  #find(folder: Place, name: string): Place {
    const known = folder.below?.get(name);
    if (known) return known;
    const path = childPath(folder.path, name);
    const isAbsent = folder.plainNames?.has(name.toLowerCase()) === false && PLAIN_NAME.test(name);
    // Imports try very many names, so those that the listing rules out are not kept.
    return isAbsent ? newPlace(path, undefined) : this.#note(folder, name, this.typeOf(path));
  }

  #note(folder: Place, name: string, type: EntryType | undefined): Place {
    const path = childPath(folder.path, name);
    const place = type === "folder" ? this.#folderAt(path) : newPlace(path, type);
    (folder.below ??= new Map()).set(name, place);
    return place;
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

function newPlace(path: string, type: EntryType | undefined): Place {
  return { path, type, below: undefined, listing: undefined, plainNames: undefined };
}

function compareNames(left: Child, right: Child): number {
  return compareText(left.name, right.name);
}
