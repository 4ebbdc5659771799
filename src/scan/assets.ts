// Tells what a bundler imports from code that only looks like it.
import type { Language } from "../extract/extraction.ts";
import type { Source } from "../facts/source.ts";
import type { Code } from "../flow/host.ts";
import { ARCHIVE, type FileKind } from "../plugin/file_kind.ts";

const ASSET_NAME = /\.(?:s?css|sass|less|html|svg)$/;
// deno-lint-ignore no-control-regex
const STRAY_BYTE = /[\0-\x08\x0e-\x1f\ufffd]/;
const COMMENT_OR_STRING = /\/[/*]|#!|<!--|["'`]/;

/** Whether nothing says what a file is for, and so only what runs it can. */
export function isUnlabelled(kind: FileKind): boolean {
  return kind.type === "data" || kind.type === "media";
}

export function isArchive(kind: FileKind): boolean {
  return kind.type === "media" && kind.reason === ARCHIVE;
}

/** Whether a runtime for one language takes the other for its own. */
export function isAlike(left: Language, right: Language): boolean {
  return left === right || (isScript(left) && isScript(right));
}

/** A runtime for JavaScript takes such a file for data, whatever it holds. */
export function isJsonTo(language: Language, path: string): boolean {
  return isScript(language) && path.endsWith(".json");
}

/** A bundler imports images and styles, and the code of other languages as text. */
export function mayBeAsset({ language, source }: Code, { type }: FileKind): boolean {
  return isScript(language) &&
    (type === "media" || type === "code" || ASSET_NAME.test(source.file));
}

function isScript(language: Language): boolean {
  return language === "javascript" || language === "typescript";
}

/** Spares real media the parser: JavaScript has stray bytes only in a comment or a string. */
export function mayBeModule({ text }: Source): boolean {
  const stray = text.search(STRAY_BYTE);
  return stray < 0 || COMMENT_OR_STRING.test(text.slice(0, stray));
}
