// Tells what a bundler imports from code that only looks like it.
import type { Source } from "../facts/source.ts";
import type { Code } from "../flow/host.ts";
import { ARCHIVE, type FileKind } from "../plugin/file_kind.ts";

const ASSET_NAME = /\.(?:json|s?css|sass|less|html|svg)$/;
// deno-lint-ignore no-control-regex
const STRAY_BYTE = /[\0-\x08\x0e-\x1f\ufffd]/;
const COMMENT_OR_STRING = /\/[/*]|#!|<!--|["'`]/;

/** Whether nothing says what a file is for, and so only what runs it can. */
export function isUnlabelled(kind: FileKind): boolean {
  return kind.type === "data" || (kind.type === "media" && kind.reason !== ARCHIVE);
}

export function mayBeAsset({ language, source }: Code, isBinary: boolean): boolean {
  return language.endsWith("script") && (isBinary || ASSET_NAME.test(source.file));
}

/** Spares real media the parser: JavaScript has stray bytes only in a comment or a string. */
export function mayBeModule({ file, text }: Source): boolean {
  const stray = text.search(STRAY_BYTE);
  return !file.endsWith(".json") && (stray < 0 || COMMENT_OR_STRING.test(text.slice(0, stray)));
}
