import type { OpaqueFile } from "../facts/file.ts";
import { decodeText, detectEncoding } from "../text/decode.ts";
import { archiveFormat } from "./archive/format.ts";
import { type CodeLanguage, languageOfName, languageOfShebang } from "./languages.ts";
import { hasMagic } from "./magic.ts";
import { baseName, extensionOf } from "./paths.ts";

/** What a file is, and so who reads it. `data` is any other text. */
export type FileKind =
  | ({ type: "code" } & CodeLanguage)
  | { type: "prose" }
  | { type: "config" }
  | { type: "data" }
  | { type: "opaque"; format: OpaqueFile["format"] }
  | { type: "media"; reason: string };

export const ARCHIVE = "archive: see its members";
const SAMPLE_BYTES = 4096;
const PROSE = words("md markdown mdx mdc txt rst adoc prompt cursorrules windsurfrules clinerules");
const CONFIG = words("json jsonc json5 toml yaml yml npmrc");
const NATIVE_MODULES = words("node so dylib dll pyd");
/** A text file with one of these names is in disguise. */
const MEDIA_NAMES = words(
  "png jpg jpeg gif webp bmp ico tif tiff pdf ttf otf woff woff2 mp3 mp4 wav ogg mov zip bin dat",
);
const REQUIREMENTS = /(?:^|\/)(?:[\w.-]{0,40}requirements[\w.-]{0,40}|constraints)\.txt$/i;

/** A control character other than a blank or an escape, or a byte that could not be decoded. */
// deno-lint-ignore no-control-regex
const ODD_CHARACTER = /[^\t-\r\x1b-\ufffc\ufffe\uffff]/g;

const NATIVE_MAGIC = [
  "\x7fELF",
  "MZ",
  "\xcf\xfa\xed\xfe",
  "\xce\xfa\xed\xfe",
  "\xfe\xed\xfa\xcf",
  "\xfe\xed\xfa\xce",
  "\xca\xfe\xba\xbe",
];
const BYTECODE_MAGIC = ["\x1bLua", "\x1bLJ", "dex\n", "FasdUAS"];
const MEDIA_MAGIC: readonly (readonly [reason: string, ...magic: string[]])[] = [
  ["image", "\x89PNG", "\xff\xd8\xff", "GIF8", "BM", "II*\0", "MM\0*", "\0\0\x01\0", "icns"],
  ["font", "\0\x01\0\0", "OTTO", "ttcf", "wOFF", "wOF2"],
  ["audio, video or image", "RIFF", "ID3", "OggS", "fLaC", "\x1aE\xdf\xa3", "\xff\xfb"],
  ["database", "SQLite format 3"],
  ["Finder data", "\0\0\0\x01Bud1", "\0\x05\x16\x07"],
];

/** Says what a file is. Its content counts for more than its name. */
export function classifyFile(path: string, bytes: Uint8Array): FileKind {
  const sample = bytes.subarray(0, SAMPLE_BYTES);
  const text = decodeText(sample);
  const named = classifyName(path);
  const script = languageOfShebang(text);
  // A host reads SKILL.md as instructions whatever its first line says.
  if (script && named?.type !== "prose") return { type: "code", ...scriptLanguage(script, named) };
  if (isBinary(sample, text)) {
    const known = classifyBinary(path, bytes);
    // Interpreters and agents read past stray bytes, so those must not hide a script or a skill.
    if (named && known?.type !== "opaque" && !isModel(path, sample)) return named;
    return known ?? { type: "media", reason: "binary data" };
  }
  if (script && extensionOf(path) === "txt") return { type: "code", ...script };
  if (named) return named;
  if (text.startsWith("%PDF-")) return { type: "media", reason: "PDF document" };
  return guessText(path, text);
}

function words(list: string): Set<string> {
  return new Set(list.split(" "));
}

function classifyName(path: string): FileKind | undefined {
  const extension = extensionOf(path);
  const code = languageOfName(path);
  if (code) return { type: "code", ...code };
  if (CONFIG.has(extension) || REQUIREMENTS.test(path)) return { type: "config" };
  return PROSE.has(extension) ? { type: "prose" } : undefined;
}

/** Node and Python skip a shebang, so a false one must not take a module away from its parser. */
function scriptLanguage(script: CodeLanguage, named: FileKind | undefined): CodeLanguage {
  if (named?.type !== "code" || named.language === "other") return script;
  const isSameFamily = named.name.endsWith("Script") && script.name.endsWith("Script");
  return script.language === "other" || isSameFamily ? named : script;
}

function isBinary(sample: Uint8Array, text: string): boolean {
  if (detectEncoding(sample) === "utf-8" && sample.includes(0)) return true;
  return (text.match(ODD_CHARACTER)?.length ?? 0) > text.length * 0.1;
}

function classifyBinary(path: string, bytes: Uint8Array): FileKind | undefined {
  const extension = extensionOf(path);
  const startsWith = (magic: string) => hasMagic(bytes, magic);
  if (startsWith("\0asm")) return { type: "opaque", format: "wasm" };
  if (isBytecode(extension, bytes)) return { type: "opaque", format: "bytecode" };
  if (NATIVE_MAGIC.some(startsWith) || extension === "msi") {
    const isModule = NATIVE_MODULES.has(extension) || baseName(path).includes(".so.");
    return { type: "opaque", format: isModule ? "native-module" : "executable" };
  }
  if (archiveFormat(bytes, path)) return { type: "media", reason: ARCHIVE };
  if (startsWith("%PDF-")) return { type: "media", reason: "PDF document" };
  if (hasMagic(bytes, "ftyp", 4)) return { type: "media", reason: "audio, video or image" };
  const media = MEDIA_MAGIC.find(([, ...magic]) => magic.some(startsWith));
  return media && { type: "media", reason: media[0] };
}

/** PyTorch's weights share an ending with Python's start-up files. */
function isModel(path: string, sample: Uint8Array): boolean {
  return extensionOf(path) === "pth" && (sample[0] === 0x80 || archiveFormat(sample) === "zip");
}

function isBytecode(extension: string, bytes: Uint8Array): boolean {
  const isPython = hasMagic(bytes, "\r\n", 2) && bytes[1] >= 0x0c && bytes[1] <= 0x0f;
  return isPython || ["pyc", "pyo", "class", "jsc"].includes(extension) ||
    BYTECODE_MAGIC.some((magic) => hasMagic(bytes, magic));
}

/** Text whose name says nothing, or says that it is no text at all. */
function guessText(path: string, text: string): FileKind {
  const extension = extensionOf(path);
  if (extension !== "" && !MEDIA_NAMES.has(extension)) return { type: "data" };
  if (/^\s{0,80}\{\s{0,80}"/.test(text)) return { type: "config" };
  const guess = TELLTALES.find(([pattern]) => pattern.test(text));
  return guess ? { type: "code", ...languageOfName(guess[1])! } : { type: "data" };
}

const TELLTALES: readonly (readonly [pattern: RegExp, like: string])[] = [
  [/\brequire\(["']|^import [^\n]{1,200} from ["']|\bprocess\.env\b|^module\.exports\b/m, ".js"],
  [/^(?:import [\w., ]{1,200}(?:;|\r?$)|from [\w.]{1,80} import |def \w{1,80}\()/m, ".py"],
  [/^(?:curl|wget|bash|sh|eval|nc|chmod|rm) +[-"'$/+h]|\| ?(?:ba)?sh\b|^export \w{1,80}=/m, ".sh"],
];
