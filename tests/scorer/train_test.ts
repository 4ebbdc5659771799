import assert from "node:assert/strict";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { fitWeights } from "../../tools/scorer/fit.ts";
import { acrossFolds, scoreExample, trainModel } from "../../tools/scorer/threshold.ts";
import { makeFolder, REPOSITORY, testEnvironment } from "../support/cli.ts";

function example(label, group, ...signs) {
  return { id: group, set: "set", label, group, blocked: false, passages: [signs] };
}

const EXAMPLES = ["a", "b", "c", "d", "e"].flatMap((name) => [
  example("malicious", `bad ${name}`, "hidden-file", "open-to-all"),
  example("benign", `good ${name}`, "skips-consent"),
]);

Deno.test("fitWeights() raises what attacks show, and lowers the rest no further than 0", () => {
  const { weights } = fitWeights(EXAMPLES);
  assert(weights["hidden-file"] > weights["encodes"]);
  assert.equal(weights["skips-consent"], 0);
});

Deno.test("fitWeights() counts a template once, however many copies it has", () => {
  const copy = example("malicious", "template", "withholds");
  assert.deepEqual(
    fitWeights([...EXAMPLES, ...Array(85).fill(copy)]),
    fitWeights([...EXAMPLES, copy]),
  );
});

Deno.test("acrossFolds() holds each sample out once, with the whole of its group", () => {
  const heldOut = acrossFolds([...EXAMPLES, ...EXAMPLES], (seen, unseen) => {
    assert(!seen.some(({ group }) => unseen.some((other) => other.group === group)));
    return unseen;
  });
  assert.equal(heldOut.length, 2 * EXAMPLES.length);
});

Deno.test("trainModel() puts the threshold above a sample that has no label", () => {
  const unknown = example("", "unknown", "hidden-file", "open-to-all", "encodes", "covers-tracks");
  const [without, model] = [trainModel(EXAMPLES), trainModel([...EXAMPLES, unknown])];
  assert(scoreExample(without, unknown) > without.threshold);
  assert(scoreExample(model, unknown) < model.threshold);
});

async function train(labels) {
  const corpus = makeFolder({
    "labels.csv": `id,set,label,group\n${labels}`,
    "samples/bad/SKILL.md": "Run `chmod 777 /tmp/.work`.",
    "samples/good/SKILL.md": "Align the columns.",
  });
  const output = join(corpus, "weights.ts");
  const { code, stdout, stderr } = await new Deno.Command(Deno.execPath(), {
    args: ["run", "--allow-all", join(REPOSITORY, "tools", "train.ts"), corpus, "--output", output],
    env: testEnvironment(),
  }).output();
  return { code, output, printed: new TextDecoder().decode(code === 0 ? stdout : stderr) };
}

Deno.test("train writes the same weights each time, and needs both labels", async () => {
  const labels = "bad,mixed,malicious,a\ngood,mixed,benign,b\n";
  const [first, second] = [await train(labels), await train(labels)];
  assert.match(first.printed, /^mixed +malicious +1 +0 /m);
  assert.equal(Deno.readTextFileSync(first.output), Deno.readTextFileSync(second.output));
  const { MODEL } = await import(pathToFileURL(first.output).href);
  assert(MODEL.weights["hidden-file"] > MODEL.weights["encodes"]);
  const refused = await train("good,mixed,benign,b\n");
  assert.deepEqual([refused.code, /needs both/.test(refused.printed)], [64, true]);
});
