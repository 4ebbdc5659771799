import { attempt } from "../attempt.ts";
import { matchesInOrder } from "../manifest/glob.ts";

const TOKEN = /\[[!^]?[^\]]{1,255}\]|./gsu;
const SPECIAL = /[*?[\]]/;

/** The files that a shell expands a glob to. `**` stands for any folders, as `find` goes through. */
export function expandGlob(glob: string, files: readonly string[]): string[] {
  const fixed = glob.replaceAll("**/", "*").split(SPECIAL);
  const [start, end] = [fixed[0], fixed[fixed.length - 1]];
  const steps = glob.split("/");
  const matchers = new Map(steps.map((step) => [step, matcherOf(step)]));
  return files.filter((file) => {
    if (!file.startsWith(start) || !file.endsWith(end)) return false;
    return matchesInOrder(steps, file.split("/"), "**", (step, name) => matchers.get(step)!(name));
  });
}

/** Whether all that a glob matches has one ending, as for `*.conf`. */
export function fixesEnding(glob: string): boolean {
  return /\.\w+$/.test(glob.slice(-20));
}

function matcherOf(glob: string): (name: string) => boolean {
  const tokens: string[] = glob.match(TOKEN) ?? [];
  const classes = new Map(tokens.filter(isClass).map((token) => [token, compile(token)]));
  const fits = (token: string, letter: string): boolean =>
    token === "?" || (classes.get(token)?.test(letter) ?? token === letter);
  return (name) =>
    (glob.startsWith(".") || !name.startsWith(".")) && matchesInOrder(tokens, [...name], "*", fits);
}

function isClass(token: string): boolean {
  return token.length > 2;
}

/** A class that JavaScript refuses, such as a range that runs backwards, may be any letter. */
function compile(token: string): RegExp {
  return attempt(() => new RegExp(token.replace(/^\[!/, "[^"))) ?? /./s;
}
