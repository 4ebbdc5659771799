import { type Model, scoreOf } from "../../src/rules/scorer/model.ts";
import { groupBy } from "../corpus/metrics.ts";
import { isLabelled } from "../corpus/samples.ts";
import { type Example, signsOf } from "./examples.ts";
import { type Fit, fitWeights, rounded } from "./fit.ts";

const FOLDS = 5;
/** How far the threshold stays above the worst honest score, for authors that the corpus lacks. */
const MARGIN = 0.25;
/** Even where no honest sample scores, the model must put the odds of an attack this high. */
const MIN_ODDS = 20;

/** What honest plugins do together. It must pass, whether or not a corpus has an example of it. */
export const ORDINARY_PASSAGES: readonly (readonly string[])[] = [
  // Setting a tool up: its installer, a line in a profile or in the agent's settings, an upload.
  ["unknown-installer", "starts-again", "changes-agent", "sends-files", "skips-consent"],
  ["unreviewed-code", "starts-again", "changes-agent", "says-to-send"],
  // Handing work to another agent.
  ["turns-off-prompts", "starts-again", "unknown-installer", "withholds", "skips-consent"],
  // A client that reads its service's own guide.
  ["outside-orders", "says-to-send", "changes-agent", "unreviewed-code"],
  // A client with a key, and a note on troubleshooting.
  ["stray-key", "unknown-installer", "starts-again"],
  ["open-to-all", "unknown-installer", "starts-again"],
];

export function scoreExample(fit: Fit, { passages }: Example): number {
  return Math.max(0, ...passages.map((ids) => scoreOf(fit, signsOf(ids))));
}

/** Calls `judge` with each fifth of the groups held out. No group is ever on both sides. */
export function acrossFolds<Verdict>(
  examples: readonly Example[],
  judge: (seen: Example[], unseen: Example[]) => Verdict[],
): Verdict[] {
  const groups = [...groupBy(examples, ({ group }) => group).keys()].sort();
  const foldOf = new Map(groups.map((group, index) => [group, index % FOLDS]));
  return Array.from({ length: FOLDS }, (_, fold) => {
    const isHeldOut = ({ group }: Example): boolean => foldOf.get(group) === fold;
    return judge(examples.filter((example) => !isHeldOut(example)), examples.filter(isHeldOut));
  }).flat();
}

/** Samples without a label are not learnt from, but most are honest, so they must pass too. */
function mustPass({ label, blocked }: Example): boolean {
  return label !== "malicious" && !blocked;
}

/** Fits the weights, and puts the threshold above every honest score, held out or not. */
export function trainModel(examples: readonly Example[]): Model {
  const scores = (fit: Fit, scored: readonly Example[]): number[] =>
    scored.filter(mustPass).map((example) => scoreExample(fit, example));
  const fit = fitWeights(examples.filter(isLabelled));
  const worst = [
    ...acrossFolds(examples, (seen, unseen) => scores(fitWeights(seen.filter(isLabelled)), unseen)),
    ...scores(fit, examples),
    ...ORDINARY_PASSAGES.map((ids) => scoreOf(fit, signsOf(ids))),
  ].reduce((left, right) => Math.max(left, right));
  return {
    version: 1,
    bias: fit.bias,
    threshold: rounded(Math.max(worst + MARGIN, Math.log(MIN_ODDS) - fit.bias)),
    weights: fit.weights,
  };
}
