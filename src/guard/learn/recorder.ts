import { dirname, relative } from "node:path";
import { looksSecret } from "../../catalog/secrets.ts";
import { lookAt } from "../../file_system.ts";
import { EntryError, normalizeEntry } from "../../manifest/entries.ts";
import { leastPermissions } from "../../manifest/infer.ts";
import { splitAddress } from "../../manifest/match.ts";
import { type Access, describeAccess, type Permissions } from "../../manifest/permissions.ts";
import type { Allowance, Refusal } from "../allowance.ts";
import { foldersAbove, isInside, resolveLinks } from "../paths.ts";
import type { Judge } from "../run/broker.ts";

/** What a plugin was seen to need. */
export interface Lesson {
  permissions: Permissions;
  /** What it did that no manifest can allow, each as a sentence. */
  obstacles: string[];
}

/** A judge that allows everything, and notes what a manifest would have to declare. */
export class Recorder implements Judge {
  /** One that declares nothing, so that whatever it refuses is needed. */
  readonly #allowance: Allowance;
  /** The operator's variables that the plugin was given, without those that we added. */
  readonly #variables: ReadonlySet<string>;
  readonly #ours: ReadonlySet<string>;
  readonly #needed = new Map<string, Access>();
  readonly #obstacles = new Set<string>();
  /** The look-ups since the environment was last listed. */
  #listing: string[] | undefined;
  /** Paths that did not exist when the plugin first wrote to them. */
  readonly #made = new Set<string>();

  constructor(allowance: Allowance, variables: string[], ours: string[]) {
    this.#allowance = allowance;
    this.#ours = new Set(ours);
    this.#variables = new Set(variables.filter((name) => !this.#ours.has(name)));
  }

  /** Copying the environment looks up every variable, which shows a need for none of them. */
  variable(name: string | undefined): void {
    if (name === undefined) {
      this.#endListing();
      this.#listing = [];
    } else if (this.#ours.has(name)) return;
    else if (this.#listing && this.#variables.has(name)) this.#addToListing(this.#listing, name);
    else if (this.#variables.has(name) || looksSecret(name)) {
      this.#need({ kind: "env", value: name });
    }
  }

  access(access: Access, existed?: boolean): void {
    const refusal = this.#allowance.refusal(access);
    if (!refusal) return;
    const { kind, mode, value } = refusal.access;
    if (kind === "fs" && this.#isProtected(refusal.access)) return this.forbidden(refusal);
    if (mode === "write" && !(existed ?? lookAt(value))) this.#made.add(value);
    this.#need(refusal.access);
  }

  forbidden({ access, reason, grantable }: Refusal): void {
    const outcome = grantable ? "it needs --grant" : "run will refuse it";
    this.#obstacles.add(`${describeAccess(access)} ${reason}, so ${outcome}.`);
  }

  conclude(): Lesson {
    this.#endListing();
    const needed = [...this.#needed.values()];
    const accesses = needed.filter((access) => !isBareLookUp(access, needed)).map((access) => {
      return { ...access, value: this.#spell(access) };
    }).filter((access) => this.#isDeclarable(access));
    return { permissions: leastPermissions(accesses), obstacles: [...this.#obstacles] };
  }

  /** One entry that a manifest cannot hold would spoil all of it, or stand for another file. */
  #isDeclarable(access: Access): boolean {
    const problem = findEntryProblem(access);
    if (problem === undefined) return true;
    const remedy = access.kind === "fs" ? " Declare a folder that holds it." : "";
    this.#obstacles.add(`${describeAccess(access)} is left out, as ${problem}.${remedy}`);
    return false;
  }

  #isProtected({ value, mode }: Access): boolean {
    const protection = this.#allowance.protections.at(value);
    return protection !== undefined && (protection.hidden || mode === "write");
  }

  #need(access: Access): void {
    this.#needed.set(describeAccess(access), access);
  }

  #addToListing(listing: string[], name: string): void {
    // Some listings ask for each name twice in a row, and a worker's goes through them all again.
    const asksForEach = listing[0] === listing[1] ? 2 : 1;
    const isComplete = new Set(listing).size === this.#variables.size &&
      listing.length >= this.#variables.size * asksForEach;
    if (isComplete) this.#listing = [name];
    else listing.push(name);
  }

  #endListing(): void {
    const listing = new Set(this.#listing);
    this.#listing = undefined;
    if (listing.size === this.#variables.size) return;
    for (const value of listing) this.#need({ kind: "env", value });
  }

  #spell({ kind, value }: Access): string {
    if (kind === "net") return value.replace(/:(?:80|443|0)$/, "");
    if (kind !== "fs") return value;
    // We resolved the plugin's /proc/self as our own.
    return this.#spellPath(value).replace(`/proc/${Deno.pid}/`, "/proc/self/");
  }

  #spellPath(path: string): string {
    const { plugin, project, home, tmp } = this.#allowance.folders;
    // A folder that the plugin made is its own to fill, and temporary names differ at each run.
    const made = [path, ...foldersAbove(path)].findLast((at) => this.#made.has(at));
    if (made && dirname(made) === tmp) return "$TMP/**";
    const isFolder = made && (made !== path || lookAt(resolveLinks(made))?.isDirectory);
    const named = isFolder ? made : path;
    const [root, folder] = Object.entries({ ".": plugin, "~": home, $PROJECT: project, $TMP: tmp })
      .filter(([, folder]) => folder !== "/" && isInside(named, folder))
      .sort(([, left], [, right]) => right.length - left.length)[0] ?? ["", "/"];
    const rest = relative(folder, named);
    return `${rest === "" ? root || "/" : `${root}/${rest}`}${isFolder ? "/**" : ""}`;
  }
}

/** A name that is looked up before one of its ports is dialled needs only that port. */
function isBareLookUp({ kind, value }: Access, all: Access[]): boolean {
  if (kind !== "net" || splitAddress(value).port !== undefined) return false;
  return all.some((other) => other.kind === "net" && other.value.startsWith(`${value}:`));
}

function findEntryProblem({ kind, value }: Access): string | undefined {
  // Python spells the bytes of such a name as lone surrogates.
  if (/\p{Cs}/u.test(value)) return "its name is not UTF-8";
  try {
    const [readBack] = normalizeEntry(kind, value);
    return kind === "fs" && readBack !== value
      ? "a manifest would read it as another path"
      : undefined;
  } catch (error) {
    if (error instanceof EntryError) return `a manifest cannot hold it (${error.message})`;
    throw error;
  }
}
