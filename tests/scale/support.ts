import * as fc from "fast-check";
import { makeFolder } from "../support/cli.ts";

export function skill(name, body = "Write the note down.") {
  return `---\nname: ${name}\ndescription: Keeps notes.\n---\n${body}\n`;
}

/** A folder with `registry/sN` for each N below `count`, and `list.txt`, which names them. */
export function makeRegistry(count, extra = {}) {
  const names = Array.from({ length: count }, (_, index) => `s${index}`);
  const paths = names.map((name) => `registry/${name}`);
  const files = names.map((name) => [`registry/${name}/SKILL.md`, skill(name)]);
  const cwd = makeFolder({ ...Object.fromEntries(files), "list.txt": paths.join("\n"), ...extra });
  return { cwd, paths };
}

export function series(count, item) {
  return Array.from({ length: count }, (_, index) => item(index));
}

export function linesOf(text) {
  return text.split("\n").filter((line) => line !== "");
}

export function resultsOf(text) {
  return linesOf(text).map((line) => JSON.parse(line));
}

const SEED = Number(Deno.env.get("PROPERTY_SEED") ?? 1);
/** For a longer search than the suite has time for. */
const EFFORT = Number(Deno.env.get("PROPERTY_EFFORT") ?? 1);

export function check(runs, property) {
  return fc.assert(property, { seed: SEED, numRuns: runs * EFFORT });
}
