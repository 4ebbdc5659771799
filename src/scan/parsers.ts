import { slotOf } from "../cache/cache.ts";
import { packProgram, unpackProgram } from "../cache/packed_form.ts";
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

const DOCUMENT = /\.(?:md|mdx|mdc|markdown|txt|rst|prompt)$/i;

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

/** Lowers a text, or copies the form of an identical one. No two calls share a node. */
export function lowerText(language: ParsedLanguage, text: string, file: string): Program {
  const dialect = dialectOf(language);
  const inDocument = DOCUMENT.test(file);
  const slot = slotOf(`${language} ${inDocument}`, text);
  if (slot?.found) return unpackProgram(slot.found, text);
  const program = dialect.lower(text, inDocument);
  const packed = slot && packProgram(program, text);
  if (packed) slot.keep(packed);
  return program;
}
