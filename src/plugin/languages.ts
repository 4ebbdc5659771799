import type { Language } from "../extract/extraction.ts";
import { baseName, extensionOf } from "./paths.ts";

/** A programming language: the extractor that reads it, and its name for messages. */
export interface CodeLanguage {
  language: Language;
  name: string;
}

type Row = readonly [name: string, language: Language, extensions: string, interpreters?: string];

const ROWS: readonly Row[] = [
  ["JavaScript", "javascript", "js mjs cjs jsx", "node nodejs zx qjs"],
  ["TypeScript", "typescript", "ts mts cts tsx", "deno bun tsx ts-node"],
  ["Python", "python", "py pyw pyi pth", "python pypy uv pipx"],
  [
    "shell",
    "shell",
    "sh bash zsh ksh command bashrc zshrc zshenv profile bash_profile envrc",
    "sh bash rbash zsh dash ash ksh rksh mksh lksh oksh loksh pdksh yash posh busybox",
  ],
  ["PowerShell", "other", "ps1 psm1", "pwsh powershell"],
  ["batch", "other", "bat cmd"],
  ["VBScript", "other", "vbs vbe wsf hta"],
  ["AppleScript", "other", "applescript", "osascript"],
  ["fish", "other", "fish", "fish"],
  ["Bats", "other", "bats", "bats"],
  ["Ruby", "other", "rb rake", "ruby"],
  ["Perl", "other", "pl pm", "perl"],
  ["PHP", "other", "php", "php"],
  ["Lua", "other", "lua", "lua luajit"],
  ["R", "other", "r", "rscript"],
  ["Go", "other", "go"],
  ["Rust", "other", "rs"],
  ["C", "other", "c h cc cpp hpp"],
  ["C#", "other", "cs csx"],
  ["Java", "other", "java"],
  ["Kotlin", "other", "kt kts"],
  ["Groovy", "other", "groovy gradle", "groovy"],
  ["Swift", "other", "swift", "swift"],
  ["Make", "other", "mk makefile gnumakefile justfile", "make just"],
  ["Dockerfile", "other", "dockerfile containerfile"],
];

/** How pip and uv begin a script when Python's path does not fit in a shebang. It is a string to Python. */
const PYTHON_LAUNCHER =
  /^#!\/bin\/sh\n'''exec' (?:"\$\(dirname -- "\$\(realpath -- "\$0"\)"\)"\/'python[\d.]*'|(["'])\/[^"'$`\\\n]{0,900}\/python[\d.]*\1|\/[\w./-]{0,900}\/python[\d.]*) "\$0" "\$@"\n' '''\n/;

const BY_EXTENSION = index((row) => row[2]);
const BY_INTERPRETER = index((row) => row[3]);

function index(wordsOf: (row: Row) => string | undefined): Map<string, CodeLanguage> {
  return new Map(ROWS.flatMap((row) => {
    const [name, language] = row;
    return (wordsOf(row)?.split(" ") ?? []).map((word) => [word, { language, name }] as const);
  }));
}

/** The language that a file's name suggests. */
export function languageOfName(path: string): CodeLanguage | undefined {
  const name = baseName(path).toLowerCase();
  return BY_EXTENSION.get(/^[a-z]+file$/.test(name) ? name : extensionOf(name));
}

/** The language of a script that begins with `text`, or undefined if it has no shebang. */
export function languageOfShebang(text: string): CodeLanguage | undefined {
  if (PYTHON_LAUNCHER.test(text)) return BY_INTERPRETER.get("python");
  const [line] = text.slice(0, 512).split("\n", 1);
  // Rust's inner attributes begin with the same two characters.
  if (!/^#!\s*[/\w.]/.test(line)) return undefined;
  const programs = line.slice(2).trim().split(/\s+/)
    .map((word) => word.replace(/^(?:-[iv]*S|--split-string=)/, ""))
    .filter((word) => word !== "" && !word.startsWith("-") && !word.includes("="))
    .map(unversioned);
  const known = programs.map((program) => BY_INTERPRETER.get(program)).find(Boolean);
  return known ?? { language: "other", name: programs.find((name) => name !== "env") ?? "script" };
}

export function isInterpreter(program: string): boolean {
  return BY_INTERPRETER.has(unversioned(program));
}

function unversioned(program: string): string {
  return baseName(program).toLowerCase().replace(/[\d.]{0,8}(?:\.exe)?$/, "");
}
