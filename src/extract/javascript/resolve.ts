import { posix } from "node:path";
import {
  exports as resolveExports,
  imports as resolveImports,
  type Package,
} from "resolve.exports";
import { attempt } from "../../attempt.ts";
import type { Resolution } from "../../flow/dialect.ts";
import type { Import } from "../../flow/form.ts";
import { FILE_URL, PLUGIN } from "../../flow/text.ts";
import type { FileTree } from "../../plugin/plugin.ts";
import { rememberFor } from "../../remember.ts";
import { decodeText } from "../../text/decode.ts";

type PackageJson = Package & {
  optionalDependencies?: Record<string, string>;
  peerDependenciesMeta?: Record<string, { optional?: boolean }>;
};

const BUILT_IN = new Set(
  `assert async_hooks buffer child_process cluster console constants crypto dgram diagnostics_channel
  dns domain events fs http http2 https inspector module net os path perf_hooks process punycode
  querystring readline repl stream string_decoder sys timers tls trace_events tty url util v8 vm wasi
  worker_threads zlib bun`.split(/\s+/),
);
const EXTENSIONS = [
  "",
  ".js",
  ".json",
  ".node",
  ".mjs",
  ".cjs",
  ".ts",
  ".tsx",
  ".mts",
  ".cts",
  ".jsx",
];
/** How many folders above the plugin are searched for `node_modules`. */
const MAX_ASCENT = 12;

/** Finds what an import loads, as Node does, with TypeScript's and Deno's additions. */
export function resolveModule(
  specifier: string,
  style: Import["style"],
  from: string,
  tree: FileTree,
): Resolution {
  const wanted = specifier.replace(FILE_URL, "");
  if (/^(?:node|bun):/.test(wanted) || BUILT_IN.has(wanted.split("/")[0])) return { api: wanted };
  if (/^https?:/.test(wanted)) return { problem: "remote" };
  const folder = posix.dirname(from);
  if (wanted.startsWith(`${PLUGIN}/`)) return locate(tree, wanted.slice(PLUGIN.length + 1));
  if (/^\.\.?(?:\/|$)/.test(wanted)) return locate(tree, posix.join(folder, wanted));
  if (wanted.startsWith("$")) return { problem: "missing" };
  if (/^(?:[/~]|[A-Za-z]:)/.test(wanted) && !wanted.startsWith("~/")) {
    return { problem: "outside" };
  }

  const conditions = { require: style === "require", conditions: ["node"] };
  const { own, installers } = surroundingsOf(tree, folder);
  if (wanted.startsWith("#")) {
    const [target] = own && attempt(() => resolveImports(own.json, wanted, conditions)) || [];
    if (!target || target.startsWith("#")) return { problem: "missing" };
    return resolveModule(target, style, posix.join(own!.folder, "package.json"), tree);
  }
  const bare = wanted.replace(/^(?:npm|jsr):\/?(@?[^@]+)(?:@[^/]*)?/, "$1");
  const [, name, subpath] = /^((?:@[^/]*\/)?[^/]*)(.*)$/s.exec(bare)!;
  // The name of `npm:../x` leads out of `node_modules`, whether or not there is one.
  const searched = name === ".." ? [folder] : installers;
  const root = own?.json.name === name && own.json.exports
    ? own.folder
    : findPackage(tree, searched, name);
  if (root === undefined) return notInstalled(tree, bare, name, own);

  const json = readPackage(tree, root);
  // A broken package.json or exports map leaves the plain lookup, which reports what is missing.
  const mapped = json && attempt(() => resolveExports(json, `.${subpath}`, conditions));
  const entry = mapped ? locate(tree, posix.join(root, mapped[0])) : locate(tree, root + subpath);
  return { ...entry, api: bare, package: name };
}

function notInstalled(
  tree: FileTree,
  specifier: string,
  name: string,
  own: Surroundings["own"],
): Resolution {
  // `@/lib/x` and `~/lib/x` are the usual aliases for a project's own source folder.
  if (/^[@~]\//.test(specifier)) {
    const found = ["src", "."].map((base) =>
      locate(tree, posix.join(own?.folder ?? ".", base, specifier.slice(2)))
    );
    return found.find((resolution) => resolution.file) ?? { problem: "missing" };
  }
  const isOptional = Object.hasOwn(own?.json.optionalDependencies ?? {}, name) ||
    own?.json.peerDependenciesMeta?.[name]?.optional === true;
  const isInDependency = own?.folder.split("/").includes("node_modules") ||
    own?.folder.startsWith("..");
  return {
    api: specifier,
    package: name,
    problem: isOptional && isInDependency ? "optional" : "not-installed",
  };
}

function locate(tree: FileTree, path: string, isMain = false): Resolution {
  // TypeScript imports a source file by the name that it will have once compiled.
  const sources = [path.replace(/\.([cm]?)js$/, ".$1ts"), path.replace(/\.jsx?$/, ".tsx")];
  for (const candidate of [...EXTENSIONS.map((extension) => path + extension), ...sources]) {
    const kind = tree.kindOf(candidate);
    if (kind === "file") return { file: tree.realPath(candidate) };
    if (kind === "outside") return { problem: "outside" };
  }
  if (tree.kindOf(path) !== "folder") return { problem: "missing" };
  const main = isMain ? undefined : readPackage(tree, path)?.main;
  const entry = typeof main === "string" ? locate(tree, posix.join(path, main), true) : undefined;
  if (entry && entry.problem !== "missing") return entry;
  const index = EXTENSIONS.map((extension) => posix.join(path, `index${extension}`))
    .find((candidate) => tree.kindOf(candidate) === "file");
  return index ? { file: tree.realPath(index) } : { problem: "missing" };
}

function* foldersUpFrom(folder: string): Generator<string> {
  for (let at = folder, above = 0; above <= MAX_ASCENT; at = posix.join(at, "..")) {
    yield at;
    if (/^(?:\.|(?:\.\.\/)*\.\.)$/.test(at)) above++;
  }
}

/** What a folder sees above it. Every import of every file there needs it. */
interface Surroundings {
  own: { folder: string; json: PackageJson } | undefined;
  /** The folders that have a `node_modules`, nearest first. */
  installers: string[];
}

const surroundingsOf = rememberFor((tree: FileTree, from: string): Surroundings => ({
  installers: [...foldersUpFrom(from)]
    .filter((folder) => tree.kindOf(posix.join(folder, "node_modules")) !== "missing"),
  own: enclosingPackage(tree, from),
}));

function findPackage(tree: FileTree, folders: string[], name: string): string | undefined {
  let linkedOutside: string | undefined;
  for (const folder of folders) {
    const candidate = posix.join(folder, "node_modules", name);
    const kind = tree.kindOf(candidate);
    if (kind === "folder") return tree.realPath(candidate);
    if (kind === "outside" && !folder.startsWith("..")) linkedOutside ??= candidate;
  }
  return linkedOutside;
}

function enclosingPackage(tree: FileTree, from: string): Surroundings["own"] {
  for (const folder of foldersUpFrom(from)) {
    const json = readPackage(tree, folder);
    // A package.json that only sets the module type does not start a package.
    if (json && (json.name !== undefined || json.imports !== undefined)) return { folder, json };
  }
}

function readPackage(tree: FileTree, folder: string): PackageJson | undefined {
  return packageAt(tree, posix.join(folder, "package.json"));
}

const packageAt = rememberFor((tree: FileTree, path: string): PackageJson | undefined => {
  const json = tree.kindOf(path) === "file" &&
    attempt(() => JSON.parse(decodeText(tree.read(path))));
  return json && typeof json === "object" ? json : undefined;
});
