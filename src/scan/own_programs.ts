// Which words of a command go to one of the plugin's own programs.
import type { Launch } from "../facts/code.ts";
import { shippedCandidates } from "../flow/effects/shipped.ts";
import { STARTED_AS } from "../flow/taint.ts";
import { normalizePath, PLUGIN } from "../flow/text.ts";
import { baseName } from "../plugin/paths.ts";
import type { Analysis } from "./analysis.ts";

const PROGRAM_LABEL = /^program (.+)/;
const VERSION = /(?<=.)@[^/]*$/;
const RUNTIME = /^(?:node|bun|deno|tsx|npx|bunx)$/;
const PACKAGE_MANAGER = /^(?:npm|pnpm|yarn|bun)$/;
/** Any other first word of those but npm names a script of the package. */
const MANAGES_PACKAGES = /^(?:-|(?:add|install|i|remove|global|create|dlx|exec|x)$)/;
const ENDINGS = ["", ".js", ".cjs", ".mjs", ".ts", "/index.js"];
const JAVASCRIPT = /\.[cm]?[jt]s$|(?:^|\/)[^/.]+$/;

/** The words that automatic commands give to the plugin's own programs. */
export function* wordsGivenTo(analysis: Analysis): Iterable<string> {
  const { flowFacts, reach, entries, plugin } = analysis;
  const programs = entries.flatMap(({ label }) => PROGRAM_LABEL.exec(label)?.[1] ?? []);
  const names = new Set([plugin.id, ...programs]);
  for (const { fact } of flowFacts) {
    if (fact.kind !== "launch" || reach.of(fact.span) !== "automatic") continue;
    yield* wordsForScript(fact);
    const own = fact.argv.findIndex((word) => names.has(programIn(word)));
    yield* own < 0 ? wordsForFile(fact, analysis) : fact.argv.slice(own + 1);
  }
}

function programIn(word: string): string {
  return word.includes(".bin/") ? baseName(word) : word.replace(VERSION, "");
}

function wordsForScript({ program, argv }: Launch): readonly string[] {
  if (!PACKAGE_MANAGER.test(program)) return [];
  if (argv.includes("--")) return argv.slice(argv.indexOf("--") + 1);
  if (program === "npm" || MANAGES_PACKAGES.test(argv[1] ?? "")) return [];
  return argv.slice(argv[1] === "run" ? 3 : 2);
}

function wordsForFile({ program, argv, taints, span }: Launch, analysis: Analysis): string[] {
  const words = argv.filter((word) => !word.startsWith("-"));
  const startsRoot = RUNTIME.test(program) &&
    [".", PLUGIN].includes(normalizePath(words[1] ?? "-"));
  const startsItself = taints.some(({ origin }) => origin.name === STARTED_AS);
  if (startsRoot || startsItself) return argv.slice(1);
  const installed = new RegExp(`^.*/${baseName(analysis.plugin.id).replace(/\W/g, "\\$&")}/`);
  for (const [at, word] of words.entries()) {
    const path = normalizePath(word);
    const file = [path.replace(installed, ""), ...shippedCandidates(path, span.source.file)]
      .flatMap((candidate) => ENDINGS.map((ending) => candidate + ending))
      .find((candidate) => analysis.isFirstParty(candidate));
    if (file === undefined) continue;
    if (JAVASCRIPT.test(file)) return argv.slice(argv.indexOf(word) + 1);
    // A shell script may hand its first word on. Further words are often another command's.
    return file.endsWith(".sh") ? words.slice(at + 1, at + 2) : [];
  }
  return [];
}
