import type { Sign } from "./sign.ts";

/** A logistic regression over signs. No weight is negative, so no addition can lower a score. */
export interface Model {
  version: 1;
  bias: number;
  /** The sum of weights from which a passage is reported. */
  threshold: number;
  weights: Readonly<Record<string, number>>;
}

/** However heavy they are: two medium findings often meet in an honest plugin. */
const MIN_SIGNS = 3;
/** A lighter sign is nearly as common in honest plugins, and must not make up the number. */
const MIN_WEIGHT = 0.5;

export function weightOf({ weights }: Pick<Model, "weights">, { id }: Sign): number {
  return weights[id] ?? 0;
}

/** The heaviest sign of each family, heaviest first. */
export function independentSigns(
  model: Pick<Model, "weights">,
  signs: readonly Sign[],
): Sign[] {
  const sorted = signs.toSorted((left, right) => weightOf(model, right) - weightOf(model, left));
  return sorted.filter((sign) => sorted.find(({ family }) => family === sign.family) === sign);
}

/** The signs of a passage that count, heaviest first. None do unless there are enough. */
export function countedSigns(
  model: Pick<Model, "weights">,
  signs: readonly Sign[],
): Sign[] {
  const counted = independentSigns(model, signs)
    .filter((sign) => weightOf(model, sign) >= MIN_WEIGHT);
  return counted.length < MIN_SIGNS ? [] : counted;
}

export function scoreOf(model: Pick<Model, "weights">, signs: readonly Sign[]): number {
  return countedSigns(model, signs).reduce((sum, sign) => sum + weightOf(model, sign), 0);
}
