import { posix } from "node:path";
import { appendTo } from "../../multimap.ts";
import type { Located } from "../exposure.ts";
import type { Facts } from "../rule.ts";
import { CODE_SIGNS } from "./code_signs.ts";
import type { Sign } from "./sign.ts";
import { TEXT_SIGNS } from "./text_signs.ts";

/** Every sign that the scorer knows. */
export const SIGNS: readonly Sign[] = [...TEXT_SIGNS, ...CODE_SIGNS];

/** One place where a sign shows. */
interface Sighting {
  sign: Sign;
  at: Located;
  /** From the start of the file. */
  offset: number;
}

/** Signs that stand together, each of them once. */
export type Passage = readonly Sighting[];

/** About 150 lines. A long manual mentions many things, and that must not add up. */
const PASSAGE_LENGTH = 6000;
const SKILL_FILE = "SKILL.md";

/**
 * The passages that may be scored: each stretch of one file, and each stretch of a skill's script
 * or page together with a stretch of its SKILL.md. Signs in unrelated files never meet.
 */
export function passagesOf(facts: Facts): Passage[] {
  const byFile = new Map<string, Passage[]>();
  for (const [file, sightings] of sightingsByFile(facts)) byFile.set(file, stretchesOf(sightings));
  return [...byFile].flatMap(([file, stretches]) => {
    const skill = skillAbove(file, facts);
    const leads = skill === undefined || skill === file ? [] : byFile.get(skill) ?? [];
    return [...stretches, ...leads.flatMap((lead) => stretches.map((own) => join(lead, own)))];
  });
}

function sightingsByFile(facts: Facts): Map<string, Sighting[]> {
  // A manifest neither excuses a sign nor adds one.
  const hasNone = facts.manifest.status === "none";
  const undeclared: Facts = hasNone ? facts : { ...facts, manifest: { status: "none" } };
  const byFile = new Map<string, Sighting[]>();
  const sentences = new Set<string>();
  for (const sign of SIGNS) {
    for (const at of sign.find(undeclared)) {
      if (at.dependency || at.reach === "dormant") continue;
      const { source, start, end } = at.span;
      const sighting = { sign, at, offset: source.inFile(start, end).start };
      // Two readings of one sentence are not independent.
      const isSentence = "behaviour" in at;
      const place = `${source.file}:${sighting.offset}`;
      if (isSentence && sentences.has(place)) continue;
      if (isSentence) sentences.add(place);
      appendTo(byFile, source.file, sighting);
    }
  }
  return byFile;
}

/** A hostile file may show signs in very many combinations. Those with the most signs are kept. */
const MAX_STRETCHES = 32;

function stretchesOf(sightings: Sighting[]): Passage[] {
  const latest = new Map<Sign, Sighting>();
  const distinct = new Map<string, Passage>();
  for (const sighting of sightings.sort((left, right) => left.offset - right.offset)) {
    latest.set(sighting.sign, sighting);
    const near = [...latest.values()].filter(({ offset }) => {
      return sighting.offset - offset <= PASSAGE_LENGTH;
    });
    const key = near.map(({ sign }) => sign.id).join(" ");
    if (!distinct.has(key)) distinct.set(key, near);
  }
  return [...distinct.values()].sort((left, right) => right.length - left.length)
    .slice(0, MAX_STRETCHES);
}

function skillAbove(file: string, { plugin }: Facts): string | undefined {
  for (let folder = posix.dirname(file);; folder = posix.dirname(folder)) {
    const skill = posix.join(folder, SKILL_FILE);
    if (plugin.tree.kindOf(skill) === "file") return skill;
    if (folder === posix.dirname(folder)) return undefined;
  }
}

function join(lead: Passage, own: Passage): Passage {
  return [...lead.filter(({ sign }) => !own.some((other) => other.sign === sign)), ...own];
}
