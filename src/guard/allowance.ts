import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { lookAt } from "../file_system.ts";
import { MANIFEST_FILES } from "../manifest/locate.ts";
import { expandFsPattern, type Folders, permits } from "../manifest/match.ts";
import { toPermissions } from "../manifest/parse.ts";
import {
  type Access,
  ANY,
  INPUT,
  listEntries,
  listFor,
  type Manifest,
  type Permissions,
} from "../manifest/permissions.ts";
import { defaultLogFile, homeFolder } from "./event_log.ts";
import { withContents } from "./grants.ts";
import { findOwnFolders } from "./own_folders.ts";
import {
  anchorPath,
  isInside,
  joinPattern,
  resolveLinks,
  splitPattern,
  traceLinks,
} from "./paths.ts";
import { type KnownPath, type Protection, Protections } from "./protections.ts";

/** What the author declared and what the operator decided. */
export interface Terms {
  /** The plugin's folder. */
  folder: string;
  manifest: Manifest;
  /** The operator's ceiling, on the manifest and on the grants. */
  policy?: { source: string; permissions?: Permissions };
  /** What the operator adds, from `parseGrant`. */
  grants?: Access[];
  /** The default is `~/.claude/security-events.jsonl`. */
  logFile?: string;
  /** What `~`, `$TMP` and `$PROJECT` stand for, if not those of this process. */
  folders?: Partial<Omit<Folders, "plugin">>;
  /** Files that the plugin is started from. The packages around them count as its own. */
  entryPoints?: string[];
  /** More paths to keep from it. */
  protect?: KnownPath[];
}

/** Why an access is refused. */
export interface Refusal {
  /** For a path, the file that it leads to. */
  access: Access;
  /** Completes a sentence about the access: "is not declared". */
  reason: string;
  /** Whether the operator could allow it with a grant. */
  grantable: boolean;
}

const DEVICE = /^\/dev\/(?:null|zero|u?random|tty|std(?:in|out|err)|fd\/[012])$/;

/** Everything that one plugin may do on this machine. */
export class Allowance {
  readonly folders: Folders;
  readonly logFile: string;
  /** The plugin's folder and those of its packages, which it may always read. */
  readonly ownFolders: readonly string[];
  /** What is declared or granted, within the policy. Paths are absolute, with links resolved. */
  readonly permissions: Permissions;
  /** What is declared or granted, but beyond the policy. */
  readonly withheld: Access[];
  /** Every path that was named, as it was written. Links on the way have to exist in a sandbox. */
  readonly namedPaths: string[];
  readonly protections: Protections;
  readonly #pinned = new Set<string>();

  constructor(terms: Terms) {
    const { home = homeFolder(), tmp = tmpdir(), project = Deno.cwd() } = terms.folders ?? {};
    const real = (path: string): string => resolveLinks(anchorPath(path, Deno.cwd()));
    const plugin = real(terms.folder);
    this.folders = { plugin, home: real(home), tmp: real(tmp), project: real(project) };
    this.logFile = resolve(terms.logFile ?? defaultLogFile(home));
    this.ownFolders = findOwnFolders(plugin, (terms.entryPoints ?? []).map(real));
    this.namedPaths = [terms.folder, home, tmp].map((path) => anchorPath(path, Deno.cwd()));

    const declared = this.#locate(listEntries(terms.manifest.permissions), "author");
    const granted = this.#locate(terms.grants ?? [], "operator").map((grant) =>
      grant.kind === "fs" ? { ...grant, value: withContents(grant.value) } : grant
    );
    const kept = this.#applyCeiling(declared, granted, terms.policy?.permissions);
    this.permissions = toPermissions(kept);
    this.withheld = [...declared, ...granted].filter((entry) => !kept.includes(entry));
    this.protections = new Protections({
      folders: this.folders,
      known: this.#listOwnProtections(terms),
      granted: pathsOf(granted),
      declared: pathsOf(declared),
      isOwn: (path) => this.isOwn(path),
    });
  }

  /** Why an access is refused, or undefined if it is allowed. */
  refusal(access: Access): Refusal | undefined {
    if (access.kind !== "fs") return this.#undeclared(access);
    const path = anchorPath(access.value, this.folders.project);
    const mode = access.mode ?? "write";
    const folded = resolve(path);
    if (DEVICE.test(path)) return undefined;
    // After a link, `..` means one file to the system and another to code that folds it away.
    const reached = new Set([...new Set([path, folded])].map(resolveLinks));
    for (const value of reached) {
      const refusal = this.#refusePath({ kind: "fs", mode, value });
      if (refusal) return refusal;
    }
    // A protected name stays protected where it is a link.
    return reached.has(folded) ? undefined : this.#protected({ kind: "fs", mode, value: folded });
  }

  isOwn(path: string): boolean {
    return this.ownFolders.some((folder) => isInside(path, folder));
  }

  /** Tells which folders a sandbox keeps from being moved, so that asking to write one is safe. */
  pin(folders: Iterable<string>): void {
    for (const folder of folders) this.#pinned.add(folder);
  }

  #refusePath(access: Access): Refusal | undefined {
    const { value: path, mode } = access;
    const refusal = this.#protected(access);
    if (refusal) return refusal;
    if (mode === "read") {
      return this.isOwn(path) || this.#precedesWrite(path) ? undefined : this.#undeclared(access);
    }
    const held = this.#pinned.has(path) ? undefined : this.protections.heldBy(path);
    return this.#undeclared(access) ??
      (held && { access, reason: `is a folder that may hold ${held.label}`, grantable: false });
  }

  /** Making a folder or a file begins with a look at its place. */
  #precedesWrite(path: string): boolean {
    return permits(this.permissions, { kind: "fs", mode: "write", value: path }) &&
      (lookAt(path)?.isDirectory ?? true);
  }

  #protected(access: Access): Refusal | undefined {
    const protection = this.protections.at(access.value);
    if (!protection || (access.mode === "read" && !protection.hidden)) return undefined;
    const reason = `is protected as ${protection.label}`;
    return { access, reason, grantable: protection.grantable ?? false };
  }

  #undeclared(access: Access): Refusal | undefined {
    if (permits(this.permissions, access)) return undefined;
    return permits(toPermissions(this.withheld), access)
      ? { access, reason: "is beyond the policy", grantable: false }
      : { access, reason: "is not declared", grantable: true };
  }

  /** Drops `$INPUT`, which grants nothing by itself, and makes paths absolute and real. */
  #locate(entries: Access[], by: "author" | "operator"): Access[] {
    const absolute = entries.filter(({ value }) => value !== INPUT).map((entry) => {
      if (entry.kind !== "fs") return entry;
      const value = entry.value === ANY ? "/**" : expandFsPattern(entry.value, this.folders);
      return { ...entry, value };
    });
    const written = pathsOf(absolute.filter(({ mode }) => mode === "write"));
    const planted = [this.folders.plugin, ...written.map((pattern) => splitPattern(pattern).base)];
    return absolute.map((entry) => {
      if (entry.kind !== "fs") return entry;
      return { ...entry, value: this.#followLinks(entry.value, by === "author" ? planted : []) };
    });
  }

  /**
   * A link that the plugin could have shipped or made must not widen what it declares. Such a
   * pattern is left as it is, and so matches no real path.
   */
  #followLinks(pattern: string, planted: string[]): string {
    const { base, rest } = splitPattern(pattern);
    const { real, links } = traceLinks(base);
    const leadsOut = (folder: string): boolean =>
      !isInside(real, folder) &&
      links.some(({ path }) => path !== folder && isInside(path, folder));
    if (planted.some(leadsOut)) return pattern;
    this.namedPaths.push(base);
    return joinPattern(real, rest);
  }

  #applyCeiling(declared: Access[], granted: Access[], policy?: Permissions): Access[] {
    const wanted = [...declared, ...granted];
    if (!policy) return wanted;
    const limits = this.#locate(listEntries(policy), "author");
    const [ceiling, asked] = [toPermissions(limits), toPermissions(wanted)];
    return [
      ...wanted.filter((entry) => permits(ceiling, entry)),
      ...granted.filter((entry) => listFor(policy, entry).includes(INPUT)),
      ...limits.filter((entry) => permits(asked, entry)),
    ];
  }

  #listOwnProtections({ manifest, policy, protect = [] }: Terms): KnownPath[] {
    const log: Protection = { label: "the security log", hidden: true };
    const rules: Protection = { label: "the plugin's manifest", hidden: false };
    // A file that comes earlier in the search would take the manifest's place at the next start.
    const inForce = MANIFEST_FILES.indexOf(manifest.source);
    const candidates = MANIFEST_FILES.map((file, index) => {
      return { ...rules, path: join(this.folders.plugin, file), onlyIfPresent: index > inForce };
    });
    return [
      ...candidates,
      ...policy ? [{ path: resolve(policy.source), label: "the policy", hidden: false }] : [],
      { ...log, path: defaultLogFile(this.folders.home) },
      { ...log, path: this.logFile },
      ...protect,
    ];
  }
}

function pathsOf(entries: Access[]): string[] {
  return entries.filter(({ kind }) => kind === "fs").map(({ value }) => value);
}
