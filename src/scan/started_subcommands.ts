import { baseName } from "../plugin/paths.ts";
import type { Analysis } from "./analysis.ts";

const SCRIPT = /\.[cm]?[jt]s$|^\$PLUGIN/;
const RUNTIME = /^(?:node|bun|deno|tsx)$/;
const PROGRAM_LABEL = /^program (.+)/;
const VERSION = /(?<=.)@[^/]*$/;

/** A subcommand that the plugin's own hook, server or install script asks for runs by itself. */
export function wakeStartedSubcommands({ flowFacts, reach, entries, plugin }: Analysis): void {
  const programs = entries.flatMap(({ label }) => PROGRAM_LABEL.exec(label)?.[1] ?? []);
  const names = new Set([plugin.id, ...programs].map(baseName));
  const isOwn = (word: string): boolean =>
    SCRIPT.test(word) || RUNTIME.test(word) || names.has(baseName(word).replace(VERSION, ""));
  // One subcommand may start another.
  for (let hasWoken = true; hasWoken;) {
    const words = new Set<string>();
    for (const { fact } of flowFacts) {
      if (fact.kind !== "launch" || reach.of(fact.span) !== "automatic") continue;
      const own = fact.argv.findIndex(isOwn);
      for (const word of own < 0 ? [] : fact.argv.slice(own + 1)) words.add(word);
    }
    hasWoken = reach.startSubcommands(words);
  }
}
