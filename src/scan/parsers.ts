import { slotOf } from "../cache/cache.ts";
import { packProgram, unpackProgram } from "../cache/packed_form.ts";
import type { Dialect } from "../flow/dialect.ts";
import type { Program } from "../flow/form.ts";
import type { ParsedLanguage } from "../flow/host.ts";
import { PAGE_ENDINGS } from "../plugin/paths.ts";
import { Lazy, type Steps } from "../steps.ts";

const DIALECTS: Record<ParsedLanguage, Lazy<Dialect>> = {
  javascript: new Lazy(async () =>
    (await import("../extract/javascript/dialect.ts")).javaScriptDialect("javascript")
  ),
  typescript: new Lazy(async () =>
    (await import("../extract/javascript/dialect.ts")).javaScriptDialect("typescript")
  ),
  python: new Lazy(async () => (await import("../extract/python/dialect.ts")).loadPythonDialect()),
  shell: new Lazy(async () => (await import("../extract/shell/dialect.ts")).loadShellDialect()),
};

const DOCUMENT = new RegExp(String.raw`\.(?:${PAGE_ENDINGS})$`, "i");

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

export function* loadParser(language: ParsedLanguage): Steps {
  yield* DIALECTS[language].get();
}

export function dialectOf(language: ParsedLanguage): Dialect {
  const dialect = DIALECTS[language].loaded;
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
