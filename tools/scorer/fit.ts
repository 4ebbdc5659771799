import { independentSigns, type Model, weightOf } from "../../src/rules/scorer/model.ts";
import { SIGNS } from "../../src/rules/scorer/passages.ts";
import type { Sign } from "../../src/rules/scorer/sign.ts";
import { groupBy } from "../corpus/metrics.ts";
import { type Example, signsOf } from "./examples.ts";

export type Fit = Pick<Model, "bias" | "weights">;

const STEPS = 1000;
const LEARNING_RATE = 4;
/** Pulls each weight towards PRIOR, so that a sign seen in one group is neither ignored nor trusted. */
const PULL = 0.002;
const PRIOR = 1;

/** Samples that look the same to the scorer, with the weight that they have together. */
interface Case {
  passages: Sign[][];
  isMalicious: boolean;
  share: number;
}

/** Each label weighs a half, and each group the same within its label, however many copies it has. */
function toCases(examples: readonly Example[]): Case[] {
  const cases = new Map<string, Case>();
  for (const [label, labelled] of groupBy(examples, ({ label }) => label)) {
    const groups = groupBy(labelled, ({ group }) => group);
    for (const members of groups.values()) {
      for (const { passages } of members) {
        const key = JSON.stringify([label, passages]);
        const share = (cases.get(key)?.share ?? 0) + 0.5 / groups.size / members.length;
        cases.set(key, {
          passages: passages.map(signsOf),
          isMalicious: label === "malicious",
          share,
        });
      }
    }
  }
  return [...cases.values()];
}

/** A sample is as bad as its worst passage, so that is the one that it is judged and learnt by. */
function worstPassage(fit: Fit, passages: Sign[][]): { signs: Sign[]; sum: number } {
  let worst = { signs: [] as Sign[], sum: 0 };
  for (const passage of passages) {
    const signs = independentSigns(fit, passage);
    const sum = signs.reduce((total, sign) => total + weightOf(fit, sign), 0);
    if (sum >= worst.sum) worst = { signs, sum };
  }
  return worst;
}

export function rounded(value: number): number {
  return Math.round(100 * value) / 100;
}

/** Fits a logistic regression by plain gradient descent. Nothing is random, so it repeats exactly. */
export function fitWeights(examples: readonly Example[]): Fit {
  const cases = toCases(examples);
  const weights = Object.fromEntries(SIGNS.map(({ id }) => [id, PRIOR]));
  let bias = 0;
  for (let step = 0; step < STEPS; step++) {
    const slopes = Object.fromEntries(SIGNS.map(({ id }) => [id, PULL * (weights[id] - PRIOR)]));
    let biasSlope = 0;
    for (const { passages, isMalicious, share } of cases) {
      const { signs, sum } = worstPassage({ bias, weights }, passages);
      const error = share * (1 / (1 + Math.exp(-bias - sum)) - Number(isMalicious));
      biasSlope += error;
      for (const { id } of signs) slopes[id] += error;
    }
    bias -= LEARNING_RATE * biasSlope;
    for (const { id } of SIGNS) weights[id] = Math.max(0, weights[id] - LEARNING_RATE * slopes[id]);
  }
  return {
    bias: rounded(bias),
    weights: Object.fromEntries(SIGNS.map(({ id }) => [id, rounded(weights[id])])),
  };
}
