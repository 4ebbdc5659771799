import type { Language } from "../extract/extraction.ts";
import type { Source } from "../facts/source.ts";
import type { Code, ParsedLanguage } from "../flow/host.ts";
import { extensionOf } from "../plugin/paths.ts";
import type { Analysis } from "./analysis.ts";
import { isAlike, isUnlabelled, mayBeAsset, mayBeModule } from "./assets.ts";
import type { ReadFile } from "./reader.ts";

const NO_PARSER = "it is run in a language that has no parser";

/** Finds the code in a file that is run or imported. A runtime does not care what it is called. */
export class RunFiles {
  readonly #analysis: Analysis;
  readonly #parses: (code: Code) => boolean;
  readonly #modules = new Map<Source, boolean>();
  readonly #handedOn = new Set<Source>();

  constructor(analysis: Analysis, parses: (code: Code) => boolean) {
    this.#analysis = analysis;
    this.#parses = parses;
  }

  codeIn(path: string, language: ParsedLanguage): Code | undefined {
    const file = this.#analysis.reader.read(path);
    if (!file) return undefined;
    const { kind, source } = file;
    if (kind.type === "code" && kind.language !== "other" && isAlike(kind.language, language)) {
      return { language: kind.language, source };
    }
    if (source.text === "" && !isBinary(file)) return undefined;
    const code = { language, source: this.#analysis.reader.readAsCode(path, language) };
    if (mayBeAsset(code, kind) && !this.#isModule(code)) return undefined;
    this.#handOn(file, language, code.source);
    return code;
  }

  runs(path: string, language: Language | undefined): void {
    if (language !== undefined && language !== "other") return void this.codeIn(path, language);
    const file = this.#analysis.reader.read(path);
    if (file && language === "other") this.#runsUnparsed(file);
    // A shell runs a file that names no interpreter as a script of its own.
    else if (file && isUnlabelled(file.kind) && extensionOf(path) === "") {
      this.codeIn(path, "shell");
    }
  }

  #runsUnparsed(file: ReadFile): void {
    const { kind, source, second } = file;
    if (kind.type === "opaque" || (kind.type === "code" && kind.language === "other")) return;
    this.#analysis.gap(source.span(), NO_PARSER, "partial", "unparsed");
    const text = isBinary(file) ? this.#analysis.reader.readAsCode(source.file, "other") : source;
    this.#handOn(file, "other", text);
    if (second) this.#handOn(file, "other", second);
  }

  #handOn(file: ReadFile, language: Language, source: Source): void {
    if (this.#handedOn.has(source)) return;
    this.#handedOn.add(source);
    if (file.kind.type === "data") this.#analysis.reach.addScript(source.file);
    if (isBinary(file)) this.#analysis.analyzed.set(source.file, { isCode: true });
    this.#analysis.code(language, source);
  }

  /** Node runs no part of a file that it cannot parse whole. */
  #isModule(code: Code): boolean {
    let isModule = this.#modules.get(code.source);
    isModule ??= mayBeModule(code.source) && this.#parses(code);
    this.#modules.set(code.source, isModule);
    return isModule;
  }
}

function isBinary({ kind }: ReadFile): boolean {
  return kind.type === "media" && isUnlabelled(kind);
}
