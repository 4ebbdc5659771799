import { discoverPlugins } from "../../src/plugin/discover.ts";
import { loadPlugin } from "../../src/plugin/load.ts";
import { passagesOf, SIGNS } from "../../src/rules/scorer/passages.ts";
import type { Sign } from "../../src/rules/scorer/sign.ts";
import { analyse } from "../../src/scan/analysis.ts";
import { placeFacts } from "../../src/scan/facts.ts";
import { findAll } from "../../src/scan/findings.ts";
import { isBlocking } from "../../src/scan/result.ts";
import { runSteps } from "../../src/steps.ts";
import { folderOf, type Sample } from "../corpus/samples.ts";

/** A sample as the scorer sees it. */
export interface Example extends Sample {
  /** Whether the rules alone block it. */
  blocked: boolean;
  /** The ids of the signs in each distinct passage. */
  passages: string[][];
}

const OPTIONS = { localOnly: true, scorer: false };

export function signsOf(ids: readonly string[]): Sign[] {
  return SIGNS.filter(({ id }) => ids.includes(id));
}

export async function readExample(corpus: string, sample: Sample): Promise<Example> {
  const passages = new Set<string>();
  let blocked = false;
  for await (const ref of discoverPlugins(folderOf(corpus, sample), OPTIONS)) {
    if (ref.remote) continue;
    const analysis = await runSteps(analyse(await loadPlugin(ref, OPTIONS), OPTIONS));
    const facts = placeFacts(analysis, OPTIONS);
    blocked ||= findAll(facts, analysis.reader.hashes).some(({ severity }) => isBlocking(severity));
    for (const passage of passagesOf(facts)) {
      passages.add(passage.map(({ sign }) => sign.id).sort().join(" "));
    }
  }
  return { ...sample, blocked, passages: [...passages].sort().map((ids) => ids.split(" ")) };
}
