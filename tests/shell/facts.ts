import assert from "node:assert/strict";
import { display } from "../../src/flow/text.ts";
import { loadPlugin } from "../../src/plugin/load.ts";
import { analyse } from "../../src/scan/analysis.ts";
import { runSteps } from "../../src/steps.ts";
import { makeFolder } from "../support/cli.ts";

/** A fact in a few words, alone and with each kind of taint: `request a.example <credential`. */
function describe(fact) {
  const subject = fact.address ?? fact.path ?? fact.program ?? fact.name;
  const kind = fact.operation ?? fact.kind.replace("env-read", "env");
  const head = subject === undefined ? kind : `${kind} ${display(subject)}`;
  return [kind, head, ...(fact.taints ?? []).map(({ origin }) => `${head} <${origin.kind}`)];
}

/** Tests rows of a name, the code of `file`, and the facts that it gives or ("!") does not. */
export function testFacts(file, rows, otherFiles = {}) {
  for (const [name, code, expected] of rows) {
    Deno.test(`${file}: ${name}`, async () => {
      const target = makeFolder({ ...otherFiles, [file]: code });
      const analysis = await runSteps(analyse(await loadPlugin({ target, root: "." }, {}), {}));
      const facts = [...analysis.facts, ...analysis.flowFacts.map(({ fact }) => fact)];
      const found = [...new Set(facts.flatMap(describe))];
      assert.deepEqual(
        analysis.gaps.filter(({ cause }) => cause === "crash").map(({ reason }) => reason),
        [],
      );
      for (const fact of expected) {
        const message = `${fact} among: ${found.join("; ")}`;
        assert.equal(found.includes(fact.replace(/^!/, "")), !fact.startsWith("!"), message);
      }
    });
  }
}
