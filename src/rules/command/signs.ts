import { canonicalProgram } from "../../catalog/commands/mod.ts";
import type { Placed } from "../../facts/fact.ts";
import { display } from "../../flow/text.ts";
import { asOneLine } from "../../text/blanks.ts";
import { graded, type Grading } from "../exposure.ts";
import type { Facts, Hit } from "../rule.ts";

/**
 * A pattern, what a match means (to follow a subject in a message), and how it is graded. A line
 * may have any length, so a pattern begins with `^` and has no `.*` after another. Use a lookahead.
 */
export type Sign = readonly [pattern: RegExp, meaning: string, grades: Grading];

interface LaunchLine {
  launch: Placed<"launch">;
  line: string;
}

const LINES = new WeakMap<readonly Placed<"launch">[], LaunchLine[]>();

/** A launch as one line that begins with the program's canonical name. */
export function lineOf({ program, argv }: Placed<"launch">): string {
  const words = argv.map(asOneLine);
  words[0] = canonicalProgram(program);
  return words.join(" ");
}

/** Each launch with its line. */
export function launchLines(facts: Facts): readonly LaunchLine[] {
  const launches = facts.of("launch");
  if (launches.length === 0) return [];
  let lines = LINES.get(launches);
  if (!lines) {
    LINES.set(launches, lines = launches.map((launch) => ({ launch, line: lineOf(launch) })));
  }
  return lines;
}

/** The launches whose command line shows a sign. The first sign that matches counts. */
export function launchesShowing(facts: Facts, signs: readonly Sign[]): Hit[] {
  const hits: Hit[] = [];
  for (const { launch, line } of launchLines(facts)) {
    const sign = signShownBy(line, signs);
    if (sign) hits.push(...graded(launch, sign[2], `\`${display(line, 70)}\` ${sign[1]}`));
  }
  return hits;
}

function signShownBy(text: string, signs: readonly Sign[]): Sign | undefined {
  for (const sign of signs) if (sign[0].test(text)) return sign;
  return undefined;
}

/** The variables that are set to show a sign, matched as `NAME=value`. */
export function* variablesShowing(facts: Facts, signs: readonly Sign[]): Iterable<Hit> {
  for (const write of facts.of("env-write")) {
    const pair = `${write.name}=${write.value}`;
    const sign = signShownBy(pair, signs);
    if (sign) yield* graded(write, sign[2], `\`${display(pair, 70)}\` ${sign[1]}`);
  }
}

/** The facts that put content in a file. Making an empty folder or file is not among them. */
export function writesOf(facts: Facts): Placed<"file-access">[] {
  return facts.of("file-access").filter(({ operation, content }) => {
    return (operation === "write" || operation === "append") && content !== "";
  });
}
