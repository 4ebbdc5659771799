import type { Dialect } from "../flow/dialect.ts";
import type { Program } from "../flow/form.ts";
import type { ParsedLanguage } from "../flow/host.ts";

const LOADERS: Record<ParsedLanguage, () => Promise<Dialect>> = {
  javascript: async () =>
    (await import("../extract/javascript/dialect.ts")).javaScriptDialect("javascript"),
  typescript: async () =>
    (await import("../extract/javascript/dialect.ts")).javaScriptDialect("typescript"),
  python: async () => (await import("../extract/python/dialect.ts")).loadPythonDialect(),
  shell: async () => (await import("../extract/shell/dialect.ts")).loadShellDialect(),
};

const dialects = new Map<ParsedLanguage, Dialect>();

/**
 * Code turned out to hold a language whose parser is not loaded. The engine cannot wait for one,
 * so the scan loads it and starts the plugin again. That happens once a language at most.
 */
export class ParserNeeded extends Error {
  readonly language: ParsedLanguage;

  constructor(language: ParsedLanguage) {
    super(`The ${language} parser is not loaded`);
    this.language = language;
  }
}

export async function loadParser(language: ParsedLanguage): Promise<void> {
  if (!dialects.has(language)) dialects.set(language, await LOADERS[language]());
}

export function dialectOf(language: ParsedLanguage): Dialect {
  const dialect = dialects.get(language);
  if (!dialect) throw new ParserNeeded(language);
  return dialect;
}

/**
 * How much text has its lowered form kept. Plugins of one publisher share many files, but a form
 * is many times the size of its text.
 */
const CACHED_LENGTH = 500_000;
const programs = new Map<string, Program>();
let cachedLength = 0;

export function lowerText(language: ParsedLanguage, text: string, file: string): Program {
  const dialect = dialectOf(language);
  if (text.length > CACHED_LENGTH / 2) return dialect.lower(text, file);
  const key = `${language}\n${file.slice(file.lastIndexOf("."))}\n${text}`;
  // A fence is a slice of its document, which the names in its form would keep alive. The key is not.
  const program = programs.get(key) ?? dialect.lower(key.slice(key.length - text.length), file);
  if (!programs.delete(key)) cachedLength += key.length;
  programs.set(key, program);
  for (const oldest of programs.keys()) {
    if (cachedLength <= CACHED_LENGTH) break;
    programs.delete(oldest);
    cachedLength -= oldest.length;
  }
  return program;
}
