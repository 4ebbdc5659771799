import { Buffer } from "node:buffer";
import { join, sep } from "node:path";
import { getNodeValue, type Node } from "jsonc-parser";
import { UsageError } from "../errors.ts";
import { lookAt } from "../file_system.ts";
import { decodeText, detectEncoding } from "../text/decode.ts";
import { carryComments, type Commented } from "./comments.ts";
import { fieldsOf, readDocument } from "./document.ts";
import { formatManifest, spellPermissions } from "./infer.ts";
import { locateManifestIn, OWN_MANIFEST, PACKAGE_MANIFEST } from "./locate.ts";
import type { Permissions } from "./permissions.ts";

/** The new content of the file that holds a plugin's manifest. */
interface ManifestEdit {
  path: string;
  bytes: Uint8Array;
  /** The comments on entries that are gone. */
  lostComments: string[];
}

/**
 * Works out how to save permissions in a plugin, without writing. They go where its manifest
 * already is, or else into plugin.json. Every other byte of an existing file is kept.
 */
export function planManifestEdit(
  folder: string,
  name: string,
  permissions: Permissions,
): ManifestEdit {
  const path = join(folder, chooseFile(folder));
  if (!lookAt(path)) {
    return {
      path,
      bytes: new TextEncoder().encode(formatManifest(name, permissions)),
      lostComments: [],
    };
  }
  const root = readDocument(checkPlace(folder, path), "manifest", (node) => {
    return { node, fields: fieldsOf(node, "the file") };
  });
  const before = Deno.readFileSync(path);
  const text = decodeText(before);
  if (!Buffer.from(encodeLike(before, text)).equals(before)) {
    throw new UsageError(`Cannot edit ${path}: it is not valid UTF-8. Save it as UTF-8 first.`);
  }
  const after = setPermissions(text, root.node, root.fields.get("permissions"), permissions);
  return { path, bytes: encodeLike(before, after.text), lostComments: after.lost };
}

function chooseFile(folder: string): string {
  const lookup = locateManifestIn(folder);
  if (lookup.status === "none") return OWN_MANIFEST;
  const file = lookup.status === "found" ? lookup.manifest.source : lookup.file;
  // Ruflo's shape has no place for variables or for single programs.
  return file === PACKAGE_MANIFEST ? OWN_MANIFEST : file;
}

/** A plugin must not be able to point our write at another file. */
function checkPlace(folder: string, path: string): string {
  const isInside = Deno.lstatSync(path).isFile &&
    Deno.realPathSync(path).startsWith(Deno.realPathSync(folder) + sep);
  if (isInside) return path;
  throw new UsageError(`Cannot edit ${path}: it is a link or no plain file. Replace it with one.`);
}

function setPermissions(
  text: string,
  root: Node,
  existing: Node | undefined,
  permissions: Permissions,
): Commented {
  const last = root.children?.at(-1);
  const lineEnd = text.includes("\r\n") ? "\r\n" : "\n";
  const indent = last ? indentOf(text, root.children![0]) : "  ";
  const newLine = indent === undefined ? " " : lineEnd + indent;
  const value = JSON.stringify(spellPermissions(permissions), null, indent).replaceAll(
    "\n",
    newLine,
  );
  if (existing) return replaceValue(text, existing, value);
  const property = `${newLine}"permissions": ${value}`;
  if (!last) {
    const start = root.offset + 1;
    return { text: text.slice(0, start) + property + lineEnd + text.slice(start), lost: [] };
  }
  const end = last.offset + last.length;
  // A comment at the end of the last line stays with its own field.
  const [tail = "", comma] = /^(,)?[ \t]*\/\/[^\r\n]*/.exec(text.slice(end)) ?? [];
  const rest = text.slice(end + tail.length);
  const comment = tail.slice(comma?.length ?? 0);
  const breakLine = tail && indent === undefined ? lineEnd : "";
  return { text: `${text.slice(0, end)},${comment}${breakLine}${property}${rest}`, lost: [] };
}

function replaceValue(text: string, node: Node, value: string): Commented {
  if (JSON.stringify(getNodeValue(node)) === JSON.stringify(JSON.parse(value))) {
    return { text, lost: [] };
  }
  const [start, end] = [node.offset, node.offset + node.length];
  const edited = carryComments(text.slice(start, end), value, (item) => String(item.value));
  return { ...edited, text: text.slice(0, start) + edited.text + text.slice(end) };
}

/** Undefined if the node does not begin its line. */
function indentOf(text: string, node: Node): string | undefined {
  const before = text.slice(text.lastIndexOf("\n", node.offset) + 1, node.offset);
  return before.trim() === "" ? before : undefined;
}

/** Encodes text as `original` was, with its byte-order mark if it had one. */
function encodeLike(original: Uint8Array, text: string): Uint8Array {
  const encoding = detectEncoding(original);
  const start = new TextDecoder(encoding, { ignoreBOM: true }).decode(original.subarray(0, 4));
  const marked = start.startsWith("\uFEFF") ? `\uFEFF${text}` : text;
  const bytes = Buffer.from(marked, encoding === "utf-8" ? "utf8" : "utf16le");
  return new Uint8Array(encoding === "utf-16be" ? bytes.swap16() : bytes);
}
