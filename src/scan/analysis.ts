import { loadDomains } from "../catalog/domains.ts";
import { describeCause } from "../errors.ts";
import { extractEntryPoints, extractFrontmatter } from "../extract/config/mod.ts";
import type { Extraction, Language } from "../extract/extraction.ts";
import { handOnMislabelled } from "../extract/markdown/hand_on.ts";
import { extractMarkdown } from "../extract/markdown/mod.ts";
import { extractOtherCode } from "../extract/other/mod.ts";
import type { Fact } from "../facts/fact.ts";
import { MAX_EMBEDDING, type Source, type Span, wholeFile } from "../facts/source.ts";
import type { Dialect } from "../flow/dialect.ts";
import { followFlows } from "../flow/engine.ts";
import type { Entry } from "../flow/fact_log.ts";
import type { Import, Program } from "../flow/form.ts";
import type { Code, Host, Installed, ParsedLanguage } from "../flow/host.ts";
import { PackageWalk } from "../flow/packages.ts";
import { baseName } from "../plugin/paths.ts";
import type { Plugin } from "../plugin/plugin.ts";
import type { Steps } from "../steps.ts";
import { extractFile } from "./extract_file.ts";
import { InstalledPrograms } from "./installed_programs.ts";
import type { ScanOptions } from "./options.ts";
import { dialectOf, loadParser, lowerText, ParserNeeded } from "./parsers.ts";
import { ReachGraph } from "./reach.ts";
import { Reader, type Reading } from "./reader.ts";
import type { Reach, Skipped } from "./result.ts";
import { RunFiles } from "./run_files.ts";
import { visitStartUpFiles } from "./start_up_files.ts";
import { Subcommands } from "./subcommands.ts";

const DEFAULT_DEPTH = 5;
const EMPTY_PROGRAM: Program = { body: [], locals: [], imports: [] };

export type Gap = Omit<Skipped, "file"> & { span: Span };

/** Visits the files of a plugin, and gathers all that their extractors and the engine find. */
export class Analysis implements Extraction, Host {
  readonly plugin: Plugin;
  readonly depth: number;
  readonly reader: Reader;
  readonly reach = new ReachGraph();
  readonly packages: PackageWalk = new PackageWalk(this);
  readonly runFiles: RunFiles = new RunFiles(this, (code) => !this.#lowerAfresh(code).error);
  readonly facts: Fact[] = [];
  readonly gaps: Gap[] = [];
  readonly entries: { label: string; span: Span; reach: Reach }[] = [];
  /** The files that were analysed, and which of them are code. */
  readonly analyzed = new Map<string, { isCode: boolean }>();
  /** Why each file that is neither text nor code is passed over, unless something runs it. */
  readonly media = new Map<string, string>();
  flowFacts: Entry[] = [];
  readonly #subcommands: Subcommands;
  readonly #ownFiles: ReadonlySet<string>;
  readonly #visited = new Set<string>();
  readonly #folderReferences = new Set<string>();
  readonly #programs = new Map<Source, Program>();
  readonly #installed = new InstalledPrograms(this);
  readonly #waitingFiles: string[] = [];
  readonly #waitingCode: Code[] = [];
  readonly #waitingWork: Steps[] = [];

  constructor(plugin: Plugin, options: ScanOptions, subcommands: Subcommands) {
    this.#subcommands = subcommands;
    this.plugin = plugin;
    this.depth = options.depth ?? DEFAULT_DEPTH;
    this.reader = new Reader(plugin, options.hashFiles ?? false);
    this.#ownFiles = new Set(plugin.files);
  }

  get out(): Extraction {
    return this;
  }

  *run(): Steps {
    for (const file of this.plugin.files) this.#visit(file);
    extractEntryPoints(this);
    visitStartUpFiles(this);
    try {
      this.flowFacts = yield* followFlows(this, () => this.#nextCode());
    } catch (error) {
      this.#recordCrash(this.plugin.files[0] ?? ".", "following its code", error);
    }
    this.runFiles.reportUnmarked(this.flowFacts);
    const sends = this.facts.some(isRequest) || this.flowFacts.some(({ fact }) => isRequest(fact));
    if (sends) yield* loadDomains();
  }

  fact(fact: Fact): void {
    this.facts.push(fact);
  }

  code(language: Language, source: Source): void {
    if (!this.#isShallow(source)) return;
    if (language === "other") extractOtherCode(source, this);
    else this.#waitingCode.push({ language, source });
  }

  /** Analyses a whole file as code. */
  program(language: Language, { source, second, problem }: Reading): void {
    if (problem) this.gap(source.span(), problem, "partial", "unparsed");
    if (second) this.code(language, second);
    this.code(language, source);
  }

  prose(source: Source): void {
    if (this.#isShallow(source)) extractMarkdown(source, this);
  }

  frontmatter(data: unknown, source: Source): void {
    this.#waitingWork.push(this.#guarded(source.file, extractFrontmatter(data, source, this)));
  }

  reference(path: string, span: Span): void {
    if (this.#ownFiles.has(path) || this.plugin.tree.kindOf(path) === "file") {
      this.#visit(path);
      return this.reach.addReference(span, path);
    }
    // A folder stands in the graph for its files, however many places name it.
    this.reach.addReference(span, `${path}/`);
    if (this.#folderReferences.has(path)) return;
    this.#folderReferences.add(path);
    const inside = path === "." ? "" : `${path}/`;
    for (const file of this.plugin.files) {
      if (file.startsWith(inside)) this.reach.addReference(wholeFile(`${path}/`), file);
    }
  }

  entry(label: string, span: Span, reach: Reach, path?: string): void {
    this.entries.push({ label, span, reach });
    if (path === undefined) return;
    this.#visit(path);
    this.reach.addEntry(path, reach);
    if (reach !== "automatic") return;
    this.runs(path, undefined);
    if (baseName(span.source.file) === "package.json") this.runFiles.mayLoad(path, "javascript");
  }

  gap(span: Span, reason: string, effect: Skipped["effect"], cause?: Skipped["cause"]): void {
    this.gaps.push({ span, reason, effect, cause });
  }

  dialect(language: ParsedLanguage): Dialect {
    return dialectOf(language);
  }

  importsOf(code: Code): readonly Import[] {
    // A shell's imports are never fixed, and code runs faster straight after it is lowered.
    return code.language === "shell" && code.source.host ? [] : this.#lowerOnce(code).imports;
  }

  lower(code: Code): Program {
    const { source } = code;
    if (!source.host) return this.#lowerOnce(code);
    // Embedded code runs only once.
    const program = this.#programs.get(source) ?? this.#lowerAfresh(code);
    this.#programs.delete(source);
    handOnMislabelled(code, !program.error, this);
    return program;
  }

  codeIn(path: string, language: ParsedLanguage): Code | undefined {
    return this.runFiles.codeIn(path, language);
  }

  runs(path: string, language: Language | undefined, isChoice = false): void {
    if (isChoice && language) this.runFiles.mayRun(path, language);
    else this.runFiles.runs(path, language);
  }

  runsMatches(glob: string, language: Language | undefined, span: Span): boolean {
    return this.runFiles.runsMatches(glob, language, span);
  }

  mayRunInstalled(installed: Installed, span: Span): void {
    this.#installed.note(installed, span);
  }

  loadsCompiled(path: string, span: Span): void {
    if (this.isFirstParty(path)) return this.reference(path, span);
    // A library's is not opened: it may well be over the limit on a file's size.
    this.reach.addReference(span, path);
    this.gap(wholeFile(path), "compiled code cannot be read", "partial", "unparsed");
  }

  dataIn(path: string): unknown {
    try {
      return JSON.parse(this.reader.read(path)?.source.text ?? "");
    } catch {
      return undefined;
    }
  }

  isFirstParty(path: string): boolean {
    return this.#ownFiles.has(path);
  }

  waitsToBeTyped(subcommand: string): boolean {
    return this.#subcommands.waits(subcommand);
  }

  #lowerOnce(code: Code): Program {
    let program = this.#programs.get(code.source);
    if (!program) this.#programs.set(code.source, program = this.#lowerAfresh(code));
    return program;
  }

  #lowerAfresh({ language, source }: Code): Program {
    try {
      return lowerText(language, source.text, source.file);
    } catch (error) {
      this.#recordCrash(source.file, "parsing it", error);
      return EMPTY_PROGRAM;
    }
  }

  #visit(path: string): void {
    if (this.#visited.has(path)) return;
    this.#visited.add(path);
    this.#waitingFiles.push(path);
  }

  *#nextCode(): Steps<Code[]> {
    this.#installed.enterReached();
    while (this.#waitingFiles.length + this.#waitingWork.length > 0) {
      for (const path of this.#waitingFiles.splice(0)) {
        yield* this.#guarded(path, extractFile(path, this));
      }
      for (const work of this.#waitingWork.splice(0)) yield* work;
    }
    const batch = this.#waitingCode.splice(0);
    for (const language of new Set(batch.map((code) => code.language))) yield* loadParser(language);
    // Nearly every program of any size starts a shell somewhere, and starting again costs more.
    if (batch.some(({ source }) => !source.host)) yield* loadParser("shell");
    return batch;
  }

  #isShallow(source: Source): boolean {
    if (source.depth <= MAX_EMBEDDING) return true;
    this.gap(
      source.span(),
      "text is nested in other text too deeply to follow",
      "incomplete",
      "limit",
    );
    return false;
  }

  *#guarded(file: string, extraction: Steps): Steps {
    try {
      yield* extraction;
    } catch (error) {
      this.#recordCrash(file, "reading it", error);
    }
  }

  /** One file that defeats a parser costs the plugin its grade, and does not end the scan. */
  #recordCrash(file: string, activity: string, error: unknown): void {
    if (error instanceof ParserNeeded) throw error;
    const cause = error instanceof RangeError ? "it is nested too deeply" : describeCause(error);
    this.gap(
      wholeFile(file),
      `plugfence failed while ${activity}: ${cause}`,
      "incomplete",
      "crash",
    );
  }
}

function isRequest({ kind }: Fact): boolean {
  return kind === "request";
}

/** Analyses a plugin, and starts again if its code turns out to need a parser or type a subcommand. */
export function* analyse(plugin: Plugin, options: ScanOptions): Steps<Analysis> {
  const subcommands = new Subcommands();
  while (true) {
    const analysis = new Analysis(plugin, options, subcommands);
    try {
      yield* analysis.run();
      if (!subcommands.wakeIn(analysis)) return analysis;
    } catch (error) {
      if (!(error instanceof ParserNeeded)) throw error;
      yield* loadParser(error.language);
    }
  }
}
