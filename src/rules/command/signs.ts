import { canonicalProgram } from "../../catalog/commands/mod.ts";
import type { Placed } from "../../facts/fact.ts";
import { display } from "../../flow/text.ts";
import { graded, type Grading } from "../exposure.ts";
import type { Facts, Hit } from "../rule.ts";

/** A pattern, what a match means (to follow a subject in a message), and how it is graded. */
export type Sign = readonly [pattern: RegExp, meaning: string, grades: Grading];

const MAX_LINE_LENGTH = 4000;

const LINES = new WeakMap<Placed<"launch">, string>();

/** A launch as one line that begins with the program's canonical name. */
export function lineOf(launch: Placed<"launch">): string {
  let line = LINES.get(launch);
  if (line === undefined) {
    const words = [canonicalProgram(launch.program), ...launch.argv.slice(1)];
    LINES.set(launch, line = words.join(" ").slice(0, MAX_LINE_LENGTH));
  }
  return line;
}

/** The launches whose command line shows a sign. The first sign that matches counts. */
export function* launchesShowing(facts: Facts, signs: readonly Sign[]): Iterable<Hit> {
  for (const launch of facts.of("launch")) {
    const line = lineOf(launch);
    const sign = signs.find((one) => one[0].test(line));
    if (sign) yield* graded(launch, sign[2], `\`${display(line, 70)}\` ${sign[1]}`);
  }
}

/** The variables that are set to show a sign, matched as `NAME=value`. */
export function* variablesShowing(facts: Facts, signs: readonly Sign[]): Iterable<Hit> {
  for (const write of facts.of("env-write")) {
    const pair = `${write.name}=${write.value}`.slice(0, MAX_LINE_LENGTH);
    const sign = signs.find(([pattern]) => pattern.test(pair));
    if (sign) yield* graded(write, sign[2], `\`${display(pair, 70)}\` ${sign[1]}`);
  }
}

/** The facts that put content in a file. Making an empty folder or file is not among them. */
export function writesOf(facts: Facts): Placed<"file-access">[] {
  return facts.of("file-access").filter(({ operation, content }) => {
    return (operation === "write" || operation === "append") && content !== "";
  });
}
