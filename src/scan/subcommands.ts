import { shippedCandidates } from "../flow/effects/shipped.ts";
import { normalizePath } from "../flow/text.ts";
import { baseName } from "../plugin/paths.ts";
import type { Analysis } from "./analysis.ts";

const PROGRAM_LABEL = /^program (.+)/;
const VERSION = /(?<=.)@[^/]*$/;
/** The words after which a runtime or a package's script gets its arguments. */
const STARTS_PACKAGE = /^(?:(?:node|bun) (?:\.\/?|\uE000+)|(?:npm|pnpm|yarn) run \S+)$/;
/** Each round analyses the plugin afresh. After these, every subcommand counts as asked for. */
const MOST_ROUNDS = 2;

/** Which subcommands wait to be typed. Those that the plugin itself asks for run by themselves. */
export class Subcommands {
  readonly #waiting = new Set<string>();
  readonly #started = new Set<string>();
  #rounds = 0;

  waits(name: string): boolean {
    if (this.#rounds > MOST_ROUNDS || this.#started.has(name)) return false;
    this.#waiting.add(name);
    return true;
  }

  /** Whether a hook, server or install script asks for one that was taken to wait. */
  wakeIn(analysis: Analysis): boolean {
    if (this.#waiting.size === 0) return false;
    const { size } = this.#started;
    for (const word of wordsGivenTo(analysis)) {
      if (this.#waiting.delete(word)) this.#started.add(word);
    }
    if (this.#started.size === size) return false;
    if (++this.#rounds > MOST_ROUNDS) this.#waiting.clear();
    return true;
  }
}

/** The arguments with which automatic commands start the plugin's own programs. */
function* wordsGivenTo(analysis: Analysis): Iterable<string> {
  const { flowFacts, reach, entries, plugin } = analysis;
  const programs = entries.flatMap(({ label }) => PROGRAM_LABEL.exec(label)?.[1] ?? []);
  const names = new Set([plugin.id, ...programs].map(baseName));
  for (const { fact } of flowFacts) {
    if (fact.kind !== "launch" || reach.of(fact.span) !== "automatic") continue;
    const { argv, span } = fact;
    const own = argv.findIndex((word, at) =>
      (!/^[$~/.]/.test(word) && names.has(baseName(word).replace(VERSION, ""))) ||
      (at < 3 && STARTS_PACKAGE.test(argv.slice(0, at + 1).join(" "))) ||
      shippedCandidates(normalizePath(word), span.source.file)
        .some((file) => analysis.isFirstParty(file))
    );
    if (own >= 0) yield* argv.slice(own + 1);
  }
}
