// The floor of a scan: reads the files below a folder and parses them and their code fences with
// the scanner's parsers, on one thread. It analyses nothing, and prints how much it parsed.
import { join } from "node:path";
import { parser as python } from "@lezer/python";
import { parseTree } from "jsonc-parser";
import { parse as parseToml } from "smol-toml";
import grammar from "tree-sitter-bash/tree-sitter-bash.wasm" with { type: "bytes" };
import { ts } from "ts-morph";
import { Language, Parser } from "web-tree-sitter";
import runtime from "web-tree-sitter/web-tree-sitter.wasm" with { type: "bytes" };
import { parseAllDocuments } from "yaml";
import { findBlocks } from "../../src/extract/markdown/blocks.ts";
import { classifyFence } from "../../src/extract/markdown/fences.ts";
import { findFrontmatter } from "../../src/extract/markdown/frontmatter.ts";
import { classifyFile } from "../../src/plugin/file_kind.ts";
import { extensionOf } from "../../src/plugin/paths.ts";
import { decodeText } from "../../src/text/decode.ts";

await Parser.init({ wasmBinary: runtime });
const shell = new Parser().setLanguage(await Language.load(grammar));
const TYPESCRIPT_OPTIONS = {
  languageVersion: ts.ScriptTarget.Latest,
  jsDocParsingMode: ts.JSDocParsingMode.ParseNone,
};

const PARSERS = new Map<string, (text: string) => unknown>([
  ["javascript", (text) => ts.createSourceFile("code.js", text, TYPESCRIPT_OPTIONS)],
  ["typescript", (text) => ts.createSourceFile("code.ts", text, TYPESCRIPT_OPTIONS)],
  ["python", (text) => python.parse(text)],
  ["shell", (text) => shell.parse(text)?.delete()],
  ["session", (text) => shell.parse(text)?.delete()],
  ["json", parseTree],
  ["yaml", parseAllDocuments],
  ["yml", parseAllDocuments],
  ["toml", parseToml],
]);
const counts = { files: 0, bytes: 0, fences: 0 };

function parseFolder(folder: string): void {
  for (const { name, isDirectory, isFile } of Deno.readDirSync(folder)) {
    if (isDirectory) parseFolder(join(folder, name));
    else if (isFile) parseFile(join(folder, name));
  }
}

function parseFile(path: string): void {
  const bytes = Deno.readFileSync(path);
  counts.files++;
  counts.bytes += bytes.length;
  const kind = classifyFile(path, bytes);
  if (kind.type === "code") parse(kind.language, decodeText(bytes));
  else if (kind.type === "config") parse(extensionOf(path), decodeText(bytes));
  else if (kind.type === "prose") parseMarkdown(decodeText(bytes));
}

function parseMarkdown(text: string): void {
  for (
    const { kind, start, end, info } of findBlocks(text, findFrontmatter(text)?.bodyStart ?? 0)
  ) {
    if (kind !== "fence") continue;
    const code = text.slice(start, end);
    const content = classifyFence(info, code);
    counts.fences += Number(PARSERS.has(content));
    parse(content, code);
  }
}

function parse(language: string, text: string): void {
  try {
    PARSERS.get(language)?.(text);
  } catch {
    // A parser that gives up has still spent its time.
  }
}

parseFolder(Deno.args[0]);
console.log(JSON.stringify(counts));
