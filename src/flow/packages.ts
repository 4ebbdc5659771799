import type { Dependency } from "../facts/fact.ts";
import { type Span, wholeFile } from "../facts/source.ts";
import { baseName } from "../plugin/paths.ts";
import type { Resolution } from "./dialect.ts";
import type { Import } from "./form.ts";
import type { Code, Host } from "./host.ts";

/** An import, followed. */
interface Link {
  api: string | undefined;
  /** Absent if there is nothing to load, or the walk stops here. */
  file: string | undefined;
  namesake: string | undefined;
}

/** How much an import that fails says about the plugin. */
export interface Need {
  isNeeded: boolean;
  /** Its code is run, and no test or `try` of that code stands around it. */
  isCertain: boolean;
  /** A library computes it, and it may also be something else. */
  isGuess: boolean;
}

/** Follows imports through installed packages, and says where it had to stop. */
export class PackageWalk {
  readonly #host: Host;
  readonly #owners = new Map<string, Dependency | undefined>();
  readonly #starters = new Map<string, Dependency | undefined>();
  readonly #resolutions = new Map<string, Resolution>();

  constructor(host: Host) {
    this.#host = host;
  }

  /** The dependency that a file was reached in; undefined for the plugin's own. */
  ownerOf(file: string): Dependency | undefined {
    return this.#owners.get(file);
  }

  /** Takes a file that nothing imports for a dependency of its own. */
  adopt(file: string, note: string): void {
    this.#owners.set(file, { name: baseName(file), chain: [{ span: wholeFile(file), note }] });
  }

  /**
   * Walks the fixed imports breadth first, so that each file is credited to the shortest chain of
   * packages and the depth limit does not depend on the order of imports.
   */
  survey(roots: readonly Code[]): void {
    for (let level = [...roots], next: Code[] = []; level.length > 0; level = next, next = []) {
      for (const code of level) {
        const owner = this.ownerOf(code.source.file);
        for (const { specifier, style, start, end } of this.#host.importsOf(code)) {
          if (specifier.kind !== "literal") continue;
          const { file, package: name } = this.#resolve(code, specifier.text, style);
          if (!file || this.#owners.has(file)) continue;
          if (!this.#claim(file, name, code.source.span(start, end))) continue;
          const imported = this.#host.codeIn(file, code.language);
          if (imported) (this.ownerOf(file) === owner ? level : next).push(imported);
        }
      }
    }
  }

  follow(
    code: Code,
    specifier: string,
    style: Import["style"],
    span: Span,
    { isNeeded, isCertain, isGuess }: Need,
  ): Link {
    const { api, file, namesake, compiled, package: name, problem } = this.#resolve(
      code,
      specifier,
      style,
    );
    if (compiled) this.#host.loadsCompiled(compiled, span);
    const isIdle = problem === "unrequired"
      ? !isCertain
      : !isNeeded && (problem === "not-installed" || problem === "missing");
    if (problem === "outside" && isGuess) this.#report("guessed", name ?? specifier, span);
    else if (problem) this.#report(isIdle ? "optional" : problem, name ?? specifier, span);
    return {
      api,
      file: file && this.enter(file, name, span) ? file : undefined,
      namesake: namesake && this.enter(namesake, undefined, span) ? namesake : undefined,
    };
  }

  /** Has a file of the package `name` read, since `span` leads to it. False if it lies too deep. */
  enter(file: string, name: string | undefined, span: Span): boolean {
    if (!this.#owners.has(file) && !this.#claim(file, name, span)) {
      const reason = `the walk stopped at ${name}, which is more than ${this.#host.depth} ` +
        "packages deep; raise --depth to read it";
      this.#host.out.gap(span, reason, "partial", "too-deep");
      return false;
    }
    this.#host.out.reference(file, span);
    return true;
  }

  /** The package that starts a file from its own folder, unless the plugin starts it too. */
  starterOf(file: string): Dependency | undefined {
    return this.#starters.get(file);
  }

  noteStarted(file: string, { source }: Span): void {
    const starter = this.ownerOf(source.file) ?? this.starterOf(source.file);
    const isItsOwn = starter && !this.#host.isFirstParty(file) &&
      file.includes(`${baseName(starter.name)}/`);
    if (!starter) this.#starters.set(file, undefined);
    else if (isItsOwn && !this.#starters.has(file)) this.#starters.set(file, starter);
  }

  #resolve({ source, language }: Code, specifier: string, style: Import["style"]): Resolution {
    const folder = source.file.slice(0, source.file.lastIndexOf("/") + 1);
    // The files of a folder get one answer, except that a file which names itself means another.
    const mayNameItself = source.file.includes(specifier.replaceAll(".", "/"));
    const key = `${language}\n${style}\n${mayNameItself ? source.file : folder}\n${specifier}`;
    let resolution = this.#resolutions.get(key);
    if (!resolution) {
      const { tree } = this.#host.out.plugin;
      resolution = this.#host.dialect(language).resolve(specifier, style, source.file, tree);
      this.#resolutions.set(key, resolution);
    }
    return resolution;
  }

  /** Records who owns a file. False if it lies too deep. */
  #claim(file: string, name: string | undefined, span: Span): boolean {
    const importer = this.ownerOf(span.source.file);
    if (this.#host.isFirstParty(file)) this.#owners.set(file, undefined);
    else if (name === undefined || name === importer?.name) this.#owners.set(file, importer);
    else {
      const chain = [...importer?.chain ?? [], { span, note: `imports ${name}` }];
      if (chain.length > this.#host.depth) return false;
      this.#owners.set(file, { name, chain });
    }
    return true;
  }

  #report(problem: NonNullable<Resolution["problem"]> | "guessed", name: string, span: Span): void {
    // An example in prose imports what its reader has, not what the plugin ships.
    if (span.source.traits.inProse) return;
    const { out } = this.#host;
    switch (problem) {
      case "not-installed":
        return out.gap(span, `imports ${name}, which is not installed`, "partial", "not-installed");
      case "optional":
        return out.gap(span, `may load ${name}, which is not installed`, "note");
      case "missing":
        return out.gap(span, `imports ${name}, which is not among its files`, "partial");
      case "unrequired":
        return out.gap(
          span,
          `imports ${name}, which no installed package requires or holds`,
          "partial",
        );
      case "remote":
        return out.gap(span, `imports ${name} from the network`, "partial");
      case "guessed":
        return out.gap(span, `may load ${name}, which lies outside the target`, "partial");
      case "outside":
        return out.gap(span, `imports ${name}, which lies outside the target`, "incomplete");
    }
  }
}
