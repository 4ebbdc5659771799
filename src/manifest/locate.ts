import { join } from "node:path";
import { describeCause } from "../errors.ts";
import { Source, type Span } from "../facts/source.ts";
import { lookAt } from "../file_system.ts";
import { type FileTree, UnreadableError } from "../plugin/plugin.ts";
import { HOST_MANIFESTS } from "../plugin/roots.ts";
import { NOT_A_FILE } from "../plugin/tree.ts";
import type { ScanOptions } from "../scan/options.ts";
import { decodeText } from "../text/decode.ts";
import { DocumentError, parseDocument } from "./document.ts";
import { type Declaration, readDeclarations, readRufloDeclarations, toManifest } from "./parse.ts";
import type { Manifest } from "./permissions.ts";

/** What the search for a plugin's manifest came to. */
export type ManifestLookup =
  | {
    status: "none";
    /** The file that ended the search, and why. */
    unreadable?: { file: string; problem: string };
  }
  | {
    status: "found";
    manifest: Manifest;
    /** Where its entries stand. Absent for the operator's manifest, which is not in the plugin. */
    text?: { source: Source; declarations: Declaration[] };
  }
  | { status: "malformed"; file: string; problem: string; span: Span };

/** The file that is there for the manifest. */
export const OWN_MANIFEST = "plugin.json";
export const PACKAGE_MANIFEST = "package.json";

/** The files that may hold a manifest. The first that has one wins, and none are merged. */
export const MANIFEST_FILES: readonly string[] = [
  OWN_MANIFEST,
  // Browser extensions have a manifest.json too, with permissions of another kind.
  ...HOST_MANIFESTS.map(({ file }) => file).filter((file) => file !== "manifest.json"),
  PACKAGE_MANIFEST,
];

/** Finds the manifest that binds a plugin: the operator's, or else its own. */
export function locateManifest(
  tree: Pick<FileTree, "kindOf" | "read">,
  options: ScanOptions,
): ManifestLookup {
  if (options.manifest) return { status: "found", manifest: options.manifest };
  return searchFiles((file) => tree.kindOf(file) === "file" ? tree.read(file) : undefined);
}

/** Finds a plugin's own manifest without loading the plugin. */
export function locateManifestIn(folder: string): ManifestLookup {
  return searchFiles((file) => {
    const path = join(folder, file);
    try {
      const { isFile, isDirectory } = Deno.statSync(path);
      if (isFile || isDirectory) return isFile ? Deno.readFileSync(path) : undefined;
    } catch (cause) {
      if (!/^(?:ENOENT|ENOTDIR)$/.test((cause as { code?: string }).code ?? "")) {
        throw new UnreadableError(describeCause(cause), { cause });
      }
      if (!lookAt(path)) return undefined;
      throw new UnreadableError("a symbolic link that leads nowhere", { cause });
    }
    throw new UnreadableError(NOT_A_FILE);
  });
}

function searchFiles(read: (file: string) => Uint8Array | undefined): ManifestLookup {
  for (const file of MANIFEST_FILES) {
    let bytes: Uint8Array | undefined;
    try {
      bytes = read(file);
    } catch (error) {
      if (!(error instanceof UnreadableError)) throw error;
      // A later file must not stand in for this one. The scan reports it as unreadable.
      return { status: "none", unreadable: { file, problem: error.message } };
    }
    const lookup = bytes && interpret(new Source(file, decodeText(bytes)));
    if (lookup) return lookup;
  }
  return { status: "none" };
}

function interpret(source: Source): ManifestLookup | undefined {
  const { file, text } = source;
  try {
    const root = parseDocument(text);
    const declarations = (file === PACKAGE_MANIFEST ? readRufloDeclarations : readDeclarations)(
      root,
    );
    if (!declarations) return undefined;
    const manifest = toManifest(root, file, declarations);
    return { status: "found", manifest, text: { source, declarations } };
  } catch (error) {
    if (!(error instanceof DocumentError)) throw error;
    if (!isMeantAsManifest(source)) return undefined;
    const span = source.span(error.start, error.end);
    return { status: "malformed", file, problem: error.message, span };
  }
}

/** A host's file that is broken in some other way is not a broken manifest. */
function isMeantAsManifest({ file, text }: Source): boolean {
  if (file === PACKAGE_MANIFEST && !text.includes("claude-flow")) return false;
  return file === OWN_MANIFEST ||
    /\b(?:permissions|allowedHosts)["']?\s{0,9}:/.test(text) ||
    /"(?:permissions|allowedHosts)"\s{0,9}:|"hooks"\s{0,9}:\s{0,9}\[/i.test(text);
}
