import { describeCause } from "../errors.ts";
import type { Skipped } from "../scan/result.ts";
import { type Allowance, type Archive, fullAllowance } from "./archive/archive.ts";
import { archiveFormat } from "./archive/format.ts";
import { unpack } from "./archive/unpack.ts";
import { overLimit } from "./limits.ts";
import { type Child, type EntryType, isGarbled } from "./listing.ts";
import { baseName, childPath, relativePath } from "./paths.ts";
import { type Escape, type PluginRef, UnreadableError } from "./plugin.ts";
import { standsAlone } from "./roots.ts";
import { mayRead, type Target } from "./target.ts";
import { NOT_A_FILE, OverLimitError, type TargetTree } from "./tree.ts";
import {
  belongsInEnvironment,
  FOREIGN_NOTES,
  foreignKind,
  holdsForeignFiles,
  isStrayInGit,
  ownPackages,
} from "./vendored.ts";

/** Something that the walk has still to look at. */
interface Item {
  /** As the plugin knows it. */
  path: string;
  /** On the volume, with every link above it resolved. */
  real: string;
  type: EntryType;
  /** How many archives hold it. */
  depth: number;
  /** Set where the search for plugins did not look, so that no other result can own it. */
  unsearched?: boolean;
  inGit?: boolean;
}

/** Collects one plugin's own files, and accounts for everything else in its folder. */
export class Walk {
  readonly files: string[] = [];
  readonly skipped: Skipped[] = [];
  readonly escapes: Escape[] = [];
  /** The node_modules folders that were passed over. */
  readonly packageFolders: string[] = [];
  readonly environments: string[] = [];
  readonly #target: Target;
  readonly #tree: TargetTree;
  readonly #root: string;
  readonly #ref: PluginRef;
  readonly #excluded: ReadonlySet<string>;
  readonly #allowance: Allowance;
  readonly #pending: Item[] = [];
  /** Links wait until all else is done, so that a folder is known by its real name if it can be. */
  readonly #links: Item[] = [];
  readonly #visited = new Set<string>();
  readonly #taken = new Set<string>();
  #stopped = false;

  constructor(target: Target, tree: TargetTree, root: string, ref: PluginRef) {
    this.#target = target;
    this.#tree = tree;
    this.#root = root;
    this.#ref = ref;
    this.#excluded = new Set(ref.exclude);
    this.#allowance = { ...target.archive?.allowance ?? fullAllowance(target.limits) };
  }

  /** Takes in the given paths and all below them. */
  async add(paths: readonly string[]): Promise<void> {
    for (const path of paths) this.#queuePath(path, this.#target.archive ? 1 : 0, path !== ".");
    while (!this.#stopped) {
      const item = this.#pending.pop() ?? this.#links.pop();
      if (!item) return;
      if (item.type === "folder") this.#enter(item);
      else if (item.type === "link") this.#follow(item);
      else if (item.type === "special") this.#refuse(item.path, NOT_A_FILE);
      else {
        const bytes = this.#take(item);
        if (bytes && archiveFormat(bytes, item.real)) await this.#unpack(item, bytes);
      }
    }
  }

  /** Reports what could not be unpacked from the archive known as `file`, whose top is `folder`. */
  addFaults({ faults }: Archive, file: string, folder: string): void {
    for (const { member, reason, cause, escapesTo: destination } of faults) {
      this.#refuse(member === "" ? file : childPath(folder, member), reason, cause);
      if (destination) this.escapes.push({ file, via: "archive-member", destination });
    }
  }

  #queuePath(path: string, depth: number, unsearched: boolean): void {
    const { volume } = this.#target;
    const name = baseName(path);
    const parent = volume.resolve(this.#root, path.slice(0, -name.length)).path;
    const real = name === "." ? parent : childPath(parent, name);
    this.#queue({ path, real, type: volume.typeOf(real) ?? "file", depth, unsearched });
  }

  #queue(item: Item): void {
    if (this.#excluded.has(item.path)) return;
    if (item.inGit && item.type !== "folder" && !isStrayInGit(item.path)) return;
    (item.type === "link" ? this.#links : this.#pending).push(item);
  }

  #enter(folder: Item): void {
    if (this.#visited.has(folder.real)) return;
    const children = this.#list(folder);
    if (this.#hasOwnResult(folder, children)) return;
    this.#visited.add(folder.real);
    for (const { name, type } of children.reverse()) {
      const [path, real] = [childPath(folder.path, name), childPath(folder.real, name)];
      const item = { ...folder, path, real, type };
      if (isGarbled(name) && !(name && this.#target.volume.typeOf(real))) {
        this.#refuse(path, "its name is not UTF-8, so it cannot be opened: rename it");
      } else if (type !== "folder" || !this.#enterForeign(folder, item)) this.#queue(item);
    }
  }

  #list({ path, real }: Item): Child[] {
    try {
      return this.#target.volume.list(real);
    } catch (error) {
      this.#refuse(path, `the folder cannot be read: ${describeCause(error)}`);
      return [];
    }
  }

  #hasOwnResult({ path, unsearched }: Item, children: Child[]): boolean {
    if (!this.#ref.between || unsearched || path === ".") return false;
    this.#target.volume.forget();
    return standsAlone(this.#tree, path, new Set(children.map(({ name }) => name)));
  }

  /** False if `folder` is an ordinary one. */
  #enterForeign(parent: Item, folder: Item): boolean {
    const { path, depth } = folder;
    const name = baseName(path);
    const kind = foreignKind(this.#target, parent.real, name);
    if (!kind) return false;
    if (this.#ref.between && !holdsForeignFiles(this.#target, parent.real, name)) return false;
    this.skipped.push({ file: path, reason: FOREIGN_NOTES[kind], effect: "note" });
    if (kind === "git") {
      this.#queue({ ...folder, inGit: true, unsearched: true });
      return true;
    }
    // A look-up takes a folder that cannot be read for an empty one, so it is reported here.
    const names = this.#list(folder).map((child) => child.name);
    (kind === "packages" ? this.packageFolders : this.environments).push(path);
    const own = kind === "packages"
      ? ownPackages(this.#tree, path)
      : names.filter((child) => !belongsInEnvironment(child));
    for (const child of own) this.#queuePath(`${path}/${child}`, depth, true);
    return true;
  }

  #follow(link: Item): void {
    const { volume } = this.#target;
    const { path: real, type } = volume.resolve("/", link.real);
    const destination = volume.destinationOf(link.real);
    if (type === "loop") this.#refuse(link.path, "a loop of symbolic links");
    else if (!mayRead(this.#target, real)) {
      this.#refuse(link.path, `a symbolic link that leaves the target, to ${destination}`);
      this.escapes.push({ file: link.path, via: "link", destination });
    } else if (type === "missing") {
      this.#refuse(link.path, `a symbolic link to ${destination}, which is missing`);
    } else if (type === "folder" && this.#isReadElsewhere(link, real)) {
      const reason = `a symbolic link to ${relativePath(this.#root, real)}, which is read there`;
      this.skipped.push({ file: link.path, reason, effect: "note" });
    } else this.#pending.push({ ...link, real, type, unsearched: true });
  }

  #isReadElsewhere({ path }: Item, real: string): boolean {
    if (this.#visited.has(real) || `${this.#root}/`.startsWith(`${real}/`)) return true;
    if (!this.#ref.between) return false;
    const place = relativePath(this.#target.top, real);
    const isSearched = !/^\.\.|(?:^|\/)(?:\.git|node_modules)\//.test(place);
    return isSearched && standsAlone(this.#tree, path, new Set(this.#tree.list(path)));
  }

  #take({ path, real }: Item): Uint8Array | undefined {
    if (this.#taken.has(path)) return undefined;
    this.#taken.add(path);
    const { limits } = this.#target;
    if (this.files.length >= limits.files) return this.#stop(overLimit("files", limits));
    try {
      const bytes = this.#tree.preload(path, real);
      this.files.push(path);
      return bytes;
    } catch (error) {
      if (!(error instanceof UnreadableError)) throw error;
      if (this.#tree.exhausted) return this.#stop(error.message);
      this.#refuse(path, error.message, error instanceof OverLimitError ? "limit" : undefined);
    }
  }

  async #unpack({ path, real, depth }: Item, bytes: Uint8Array): Promise<void> {
    const { volume, limits } = this.#target;
    // Mounted beside the name that the plugin knows, which may be a link to `real`.
    const place = volume.resolve(this.#root, `${path}!`);
    if (depth >= limits.archiveDepth) {
      this.#refuse(path, overLimit("archiveDepth", limits), "limit");
    } else if (place.type !== "missing") {
      this.#refuse(path, `its members cannot be told from those of ${path}!: rename one`);
    } else {
      const archive = await unpack(bytes, baseName(real), this.#allowance);
      const top = volume.mount(place.path.slice(0, -1), archive);
      this.addFaults(archive, path, `${path}!`);
      this.#queue({
        path: `${path}!`,
        real: top,
        type: "folder",
        depth: depth + 1,
        unsearched: true,
      });
    }
  }

  #stop(reason: string): undefined {
    this.#stopped = true;
    this.#refuse(".", reason, "limit");
  }

  #refuse(file: string, reason: string, cause?: Skipped["cause"]): void {
    this.skipped.push({ file, reason, effect: "incomplete", ...cause && { cause } });
  }
}
