import { dirname } from "node:path";
import { describeCause } from "../../errors.ts";
import { lookAt } from "../../file_system.ts";
import { entryCovers } from "../../manifest/match.ts";
import type { Allowance } from "../allowance.ts";
import { ConfinementError } from "../errors.ts";
import { isInside, resolveLinks, splitPattern } from "../paths.ts";
import type { RunFolder } from "../run/run_folder.ts";
import { isKernelPath, type View } from "./view.ts";
import { walk } from "./walk.ts";

export interface Layout {
  view: View;
  allowance: Allowance;
  runFolder: RunFolder;
  /** A broker is asked about every access, so mounts may be wider than what is declared. */
  isBrokered: boolean;
  warn(message: string): void;
}

/** A declared pattern that can be mounted. `rest` is `**` for a whole folder. */
interface Declared {
  pattern: string;
  base: string;
  rest: string;
  mode: "read" | "write";
}

export function mountDeclared(declared: Declared[], layout: Layout): void {
  for (const entry of declared) {
    if (entry.rest === "**") mountFolder(entry, layout);
    else if (isCovered(entry, layout)) continue;
    else if (layout.isBrokered) mountAround(entry, layout);
    else if (entry.rest === "") mountExactly(entry, declared, layout);
    else mountMatches(entry, layout);
  }
}

/** Shows again what may be reached inside a hidden folder, such as one granted credential. */
export function reopenDeclared(declared: Declared[], { view }: Layout): void {
  for (const { base, rest, mode } of declared) {
    const isWhole = rest === "**" || (rest === "" && lookAt(base)?.isFile);
    if (isWhole && lookAt(base) && view.modeAt(base) === "hidden") view.mount(base, mode);
  }
}

/** Writing comes before reading, and whole folders first, as they may cover the rest. */
export function listDeclared({ allowance, warn }: Layout): Declared[] {
  const { read, write } = allowance.permissions.fs;
  const entries = [...new Set([...write, ...read])].flatMap((pattern): Declared[] => {
    const { base, rest } = splitPattern(pattern);
    if (isKernelPath(base)) return [];
    if (resolveLinks(base) !== base) {
      warn(`${pattern} grants nothing: a link on it leads out of the folder that holds the link.`);
      return [];
    }
    const protection = allowance.protections.at(base);
    if (protection?.hidden) {
      const remedy = protection.grantable ? " Only --grant opens it." : "";
      warn(`${pattern} grants nothing: it is protected as ${protection.label}.${remedy}`);
      return [];
    }
    const mode = write.includes(pattern) && !protection ? "write" : "read";
    return [{ pattern, base, rest: /^\*\*(?:\/\*\*?)?$/.test(rest) ? "**" : rest, mode }];
  });
  const rank = ({ mode, rest }: Declared): number =>
    (mode === "write" ? 0 : 2) + (rest === "**" ? 0 : 1);
  return entries.sort((left, right) => rank(left) - rank(right));
}

function isCovered({ base, mode }: Declared, { view, allowance }: Layout): boolean {
  const mounted = view.modeAt(base);
  return mounted === "write" || (mode === "read" && (mounted === "read" || allowance.isOwn(base)));
}

function mountFolder({ base, mode }: Declared, { view }: Layout): void {
  if (mode === "read") return view.show(base);
  if (!lookAt(base)) create(base, () => Deno.mkdirSync(base, { recursive: true }));
  view.mount(base, "write");
}

/** Renaming and removing a file work only if its folder is mounted. */
function mountAround(entry: Declared, layout: Layout): void {
  const { base, rest, mode } = entry;
  const isFile = mode === "write" && rest === "" && !lookAt(base)?.isDirectory;
  mountFolder({ ...entry, base: isFile ? dirname(base) : base }, layout);
}

function mountExactly({ base, mode }: Declared, all: Declared[], layout: Layout): void {
  const { view, runFolder, warn } = layout;
  const leadsOn = all.some((other) =>
    isInside(other.base, base) && (other.base !== base || other.rest)
  );
  if (leadsOn || lookAt(base)?.isDirectory) {
    view.addEmptyFolder(base);
    if (!leadsOn) warn(`${base} names the folder alone. Declare ${base}/** for what it holds.`);
  } else if (mode === "read") view.show(base);
  else {
    create(base, () => {
      Deno.mkdirSync(dirname(base), { recursive: true });
      runFolder.hold(base);
    });
    view.mount(base, "write");
  }
}

function mountMatches({ pattern, base, rest, mode }: Declared, { view }: Layout): void {
  if (mode === "write") {
    throw new ConfinementError(
      `Cannot enforce writing to ${pattern}: bubblewrap confines whole folders and single files. ` +
        `Declare a folder, as in ./data/**, or name each file, or put the pattern under "read".`,
    );
  }
  if (!lookAt(base)) return;
  view.addEmptyFolder(base);
  const depth = rest.includes("**") ? Infinity : pattern.split("/").length;
  walk(base, (path, { isDirectory }) => {
    if (entryCovers(pattern, { kind: "fs", value: path })) {
      if (isDirectory) view.addEmptyFolder(path);
      else view.show(path);
    }
    return path.split("/").length < depth;
  });
}

/** Runs `make`, and explains its failure. */
export function create(path: string, make: () => void): void {
  try {
    make();
  } catch (cause) {
    throw new ConfinementError(
      `Cannot create ${path} for the sandbox: ${describeCause(cause)}. ` +
        "Create it yourself, or declare a folder that you may write to.",
      { cause },
    );
  }
}
