import { groupBy } from "../corpus/metrics.ts";
import { align } from "../corpus/report.ts";
import type { Example } from "./examples.ts";
import { acrossFolds, scoreExample, trainModel } from "./threshold.ts";

/** A sample, and whether a model that never saw its group raises it. */
interface HeldOut extends Example {
  raised: boolean;
}

/** Both the weights and the threshold are chosen without the groups that they are tried on. */
export function validate(examples: readonly Example[]): HeldOut[] {
  return acrossFolds(examples, (seen, unseen) => {
    const model = trainModel(seen);
    return unseen.map((example) => ({
      ...example,
      raised: scoreExample(model, example) >= model.threshold,
    }));
  });
}

/** For each set and label, how many samples are blocked by the rules, and with the scorer. */
export function formatValidation(samples: readonly HeldOut[]): string {
  const rows = [...groupBy(samples, ({ set, label }) => `${set} ${label}`).values()].map((same) => {
    const counts = [
      same,
      same.filter(({ blocked }) => blocked),
      same.filter(({ blocked, raised }) => blocked || raised),
      same.filter(({ raised }) => raised),
    ];
    return [same[0].set, same[0].label, ...counts.map(({ length }) => String(length))];
  });
  const headings = ["set", "label", "samples", "rules alone", "with scorer", "scorer alone"];
  return ["Blocked, in groups that the scorer did not see", ...align([headings, ...rows.sort()])]
    .join("\n");
}
