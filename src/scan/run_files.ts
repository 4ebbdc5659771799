import type { Language } from "../extract/extraction.ts";
import type { Fact } from "../facts/fact.ts";
import { type Source, type Span, wholeFile } from "../facts/source.ts";
import type { Code, ParsedLanguage } from "../flow/host.ts";
import type { FileKind } from "../plugin/file_kind.ts";
import { languageOfName, languageOfShebang } from "../plugin/languages.ts";
import { baseName, extensionOf } from "../plugin/paths.ts";
import type { Analysis } from "./analysis.ts";
import { isAlike, isArchive, isJsonTo, isUnlabelled, mayBeAsset, mayBeModule } from "./assets.ts";
import type { ReadFile, Reading } from "./reader.ts";
import type { Skipped } from "./result.ts";
import { expandGlob, fixesEnding } from "./wildcards.ts";

const NO_PARSER = "it is run in a language that has no parser";
const NO_SHEBANG = "it is started with no shebang, so a shell would run it: give it one";
const MAY_RUN = "it may be run in another language, in which only threats are looked for";
const NO_MAIN = "Python is given this archive, but no __main__.py was read from it";
const MAY_MATCH = "a wildcard may run it, and as code it was only searched for threats";

/** Finds the code in a file that is run or imported. A runtime does not care what it is called. */
export class RunFiles {
  readonly #analysis: Analysis;
  readonly #parses: (code: Code) => boolean;
  readonly #modules = new Map<Source, boolean>();
  readonly #handedOn = new Set<Source>();
  readonly #guessed = new Set<Source>();
  readonly #matched = new Map<string, boolean>();
  /** By name, the files that stand in a command's place with no shebang and are not shell. */
  readonly #unmarked = new Map<string, Set<Source>>();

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
    if (isJsonTo(language, path) || (source.text === "" && kind.type !== "media")) return undefined;
    if (language === "python" && isArchive(kind)) return void this.#runsArchive(source);
    const reading = this.#analysis.reader.readAsCode(path, language);
    const code = { language, source: reading.source };
    if (mayBeAsset(code, kind) && !this.#isModule(code)) return undefined;
    this.#handOn(file, language, reading);
    return code;
  }

  runs(path: string, language: Language | undefined): void {
    if (language !== undefined && language !== "other") return void this.codeIn(path, language);
    const file = this.#analysis.reader.read(path);
    if (!file) return;
    // A shell runs a file that names no interpreter as a script of its own.
    const isBare = isUnlabelled(file.kind) && extensionOf(path) === "";
    const runner = language ?? languageOfShebang(file.source.text)?.language;
    if (runner === "other") this.#runsUnparsed(file);
    else if (runner || isBare) this.codeIn(path, runner ?? "shell");
    else if (isForeignToShell(file.kind)) {
      const name = baseName(path);
      this.#unmarked.set(name, (this.#unmarked.get(name) ?? new Set()).add(file.source));
    }
  }

  /** A launcher that picks an interpreter and a script seems to give each script to each. */
  mayRun(path: string, language: Language): void {
    const file = this.#analysis.reader.read(path);
    if (file?.kind.type !== "code" || isAlike(file.kind.language, language)) {
      return this.runs(path, language);
    }
    this.#guess(path, language, MAY_RUN, "partial");
  }

  /** The wildcard stands in the reach graph for its files, however many commands have it. */
  runsMatches(glob: string, language: Language | undefined, span: Span): boolean {
    const { plugin, reach } = this.#analysis;
    const name = `${language}\0${glob}`;
    if (!this.#matched.has(name)) {
      const files = expandGlob(glob, plugin.files);
      this.#matched.set(name, files.length > 0);
      for (const file of files) {
        if (fixesEnding(glob)) this.runs(file, language);
        else if (!this.#runsAmongOthers(file, language)) continue;
        reach.addReference(wholeFile(name), file);
      }
    }
    reach.addReference(span, name);
    return this.#matched.get(name)!;
  }

  /** Names the files that a shell would run as its own, though they were read as something else. */
  reportUnmarked(facts: Iterable<{ fact: Fact }>): void {
    if (this.#unmarked.size === 0) return;
    for (const { fact } of facts) {
      if (fact.kind !== "launch" || this.#analysis.reach.of(fact.span) === "dormant") continue;
      if (!startsByPath(fact.argv, fact.span.source)) continue;
      for (const source of this.#unmarked.get(fact.program) ?? []) {
        this.#analysis.gap(source.span(), NO_SHEBANG, "partial", "unparsed");
      }
    }
  }

  /** Reads a file that a runtime for `language` may load, if it is valid in that language. */
  mayLoad(path: string, language: ParsedLanguage): void {
    const { reader } = this.#analysis;
    const kind = reader.read(path)?.kind;
    if (!kind || kind.type === "opaque" || isArchive(kind) || isJsonTo(language, path)) return;
    if (kind.type === "code" && isAlike(kind.language, language)) return;
    const { source } = reader.readAsCode(path, language);
    if (this.#isModule({ language, source })) this.codeIn(path, language);
  }

  /** Node and Python skip a shebang, so a module is one whatever that says. */
  mayLoadByName(path: string): void {
    const language = languageOfName(path)?.language;
    if (language && language !== "other" && language !== "shell") this.mayLoad(path, language);
  }

  /** A loop over a whole folder mostly tests each file, so data may well not be run. */
  #runsAmongOthers(path: string, language: Language | undefined): boolean {
    const file = this.#analysis.reader.read(path);
    if (!file || file.kind.type === "prose" || file.kind.type === "media") return false;
    // Code is read in its own language in any case.
    if (file.kind.type === "code" || file.kind.type === "opaque") return true;
    if (file.source.text === "" || (!language && extensionOf(path) !== "")) return false;
    this.#guess(path, language ?? "shell", MAY_MATCH, "note");
    return true;
  }

  #guess(path: string, language: Language, reason: string, effect: Skipped["effect"]): void {
    const { source } = this.#analysis.reader.readAsCode(path, language);
    if (this.#guessed.has(source)) return;
    this.#guessed.add(source);
    this.#analysis.gap(source.span(), reason, effect, "unparsed");
    // As an example, it answers to the threat rules but not to the manifest.
    this.#analysis.code(language, source.slice(0, source.text.length, { inProse: true }));
  }

  #runsArchive(source: Source): void {
    if (this.#analysis.isFirstParty(`${source.file}!/__main__.py`)) return;
    this.#analysis.gap(source.span(), NO_MAIN, "partial", "unparsed");
  }

  #runsUnparsed(file: ReadFile): void {
    const { kind, source } = file;
    if (kind.type === "opaque" || (kind.type === "code" && kind.language === "other")) return;
    this.#analysis.gap(source.span(), NO_PARSER, "partial", "unparsed");
    // The members of an archive, such as a PHP one, are read as files of their own.
    if (isArchive(kind)) return;
    this.#handOn(file, "other", this.#analysis.reader.readAsCode(source.file, "other"));
  }

  #handOn(file: ReadFile, language: Language, reading: Reading): void {
    const { source } = reading;
    if (this.#handedOn.has(source)) return;
    this.#handedOn.add(source);
    if (file.kind.type === "data") this.#analysis.reach.addScript(source.file);
    if (file.kind.type === "media") this.#analysis.analyzed.set(source.file, { isCode: true });
    this.#analysis.program(language, reading);
  }

  /** Node runs no part of a file that it cannot parse whole. */
  #isModule(code: Code): boolean {
    let isModule = this.#modules.get(code.source);
    isModule ??= mayBeModule(code.source) && this.#parses(code);
    this.#modules.set(code.source, isModule);
    return isModule;
  }
}

/** Prose is searched for commands, and what has no parser is named as unread in any case. */
function isForeignToShell(kind: FileKind): boolean {
  if (kind.type === "code") return kind.language !== "shell" && kind.language !== "other";
  return kind.type !== "opaque" && kind.type !== "prose";
}

/** Prose often leaves out the interpreter, and a path alone in a code span only names a file. */
function startsByPath([path, ...args]: readonly string[], { traits, host }: Source): boolean {
  if (!traits.inProse) return path.includes("/");
  const isCodeSpan = host?.source.text[host.start - 1] === "`";
  return path.startsWith("./") && (args.length > 0 || !isCodeSpan);
}
