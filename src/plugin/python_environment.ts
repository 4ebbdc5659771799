// What a Python environment holds, as far as its folders and its installers' records tell.
import { posix } from "node:path";
import { attempt } from "../attempt.ts";
import { rememberFor } from "../remember.ts";
import { decodeText } from "../text/decode.ts";
import type { FileTree } from "./plugin.ts";

const START_UP_FILE = /\.pth$|^(?:site|user)customize\.(?:pyc?|(?:[\w-]+\.)?(?:so|pyd))$/;
const NO_FOLDER = /^(?:import[ \t]|[#/]|\s*$)/;
const MOST_ADDED = 64;
const MOST_LEVELS = 16;
const DISTRIBUTION = /^([^-]+)-.*\.(?:dist|egg)-info$/;
/** One with a semicolon holds only for an extra, a platform or a version of Python. */
const REQUIREMENT = /^Requires-Dist: ([\w.-]+)(?![\w.-])[^;\n]*$/gm;

/** The folders of an environment that packages are installed in. */
export function sitePackagesIn(tree: FileTree, environment: string): string[] {
  const versions = tree.list(`${environment}/lib`).map((version) => `lib/${version}`);
  return [...versions, "Lib"].map((folder) => `${environment}/${folder}/site-packages`)
    .filter((folder) => tree.kindOf(folder) !== "missing");
}

/** What an environment's Python runs whenever it starts, with nothing importing it. */
export function startUpFilesIn(tree: FileTree, environment: string): string[] {
  return sitePackagesIn(tree, environment).flatMap((folder) =>
    tree.list(folder).flatMap((name) => {
      if (/^(?:site|user)customize$/.test(name)) return `${folder}/${name}/__init__.py`;
      return START_UP_FILE.test(name) ? `${folder}/${name}` : [];
    })
  ).filter((file) => /^(?:file|outside)$/.test(tree.kindOf(file)));
}

/** Where the modules that are installed in a `site-packages` are looked for. */
export const searchFoldersOf: (tree: FileTree, sitePackages: string) => readonly string[] =
  rememberFor((tree, sitePackages) => [sitePackages, ...foldersAddedTo(tree, sitePackages)]);

/** The folders that `.pth` files add to the search path, as far as they name them relatively. */
function foldersAddedTo(tree: FileTree, sitePackages: string): string[] {
  const lines = tree.list(sitePackages).filter((name) => name.endsWith(".pth"))
    .flatMap((name) => textOf(tree, `${sitePackages}/${name}`)?.split(/\r?\n/) ?? [])
    .filter((line) => !NO_FOLDER.test(line)).slice(0, MOST_ADDED);
  return lines.map((line) => posix.join(sitePackages, line.trimEnd().replaceAll("\\", "/"), "."))
    .filter((folder) => tree.kindOf(folder) === "folder");
}

/** What `python -m` runs for a name: the packages above it, itself, and its `__main__` if it has one. */
export function modulesRunFor(name: string): string[] {
  const parts = [...name.split(".").slice(0, MOST_LEVELS), "__main__"];
  return parts.map((_, index) => parts.slice(0, index + 1).join("."));
}

/** Whether an installer filled a folder, and with all that its distributions always require. */
export function hasAllRequirements(tree: FileTree, sitePackages: string): boolean {
  const records = tree.list(sitePackages).filter((name) => DISTRIBUTION.test(name));
  const installed = new Set(records.map((name) => normalName(DISTRIBUTION.exec(name)![1])));
  const listings = records.filter((name) => name.endsWith(".dist-info"))
    .map((name) => textOf(tree, `${sitePackages}/${name}/METADATA`));
  return listings.length > 0 &&
    listings.every((text) => text && requirementsIn(text).every((name) => installed.has(name)));
}

function textOf(tree: FileTree, file: string): string | undefined {
  return attempt(() => decodeText(tree.read(file)));
}

function requirementsIn(metadata: string): string[] {
  const [fields] = metadata.split(/\r?\n\r?\n/, 1);
  return [...fields.matchAll(REQUIREMENT)].map(([, name]) => normalName(name));
}

function normalName(distribution: string): string {
  return distribution.toLowerCase().replace(/[-_.]+/g, "-");
}
