import { combinedSigns } from "../../src/rules/scorer/combined_signs.ts";
import { type Finding, isBlocking, type ScanResult } from "../../src/scan/result.ts";
import { Sweep } from "../../src/scan/sweep.ts";
import { folderOf, type Sample } from "./samples.ts";

/** A sample with all that the scan said of it. One line of a saved run. */
export interface Outcome extends Sample {
  version: 1;
  results: ScanResult[];
}

/** Whether the scorer's finding counts. */
export type Judge = "rules" | "scorer";

/** The findings that give a grade of C or FAIL. */
export function blockingFindings(outcome: Outcome, judge: Judge): Finding[] {
  return outcome.results.flatMap(({ findings }) => findings).filter(({ rule, severity }) => {
    return isBlocking(severity) && (judge === "scorer" || rule !== combinedSigns.id);
  });
}

export function isIncomplete(outcome: Outcome): boolean {
  return outcome.results.length === 0 || outcome.results.some(({ complete }) => !complete);
}

/** An incomplete scan counts against us: a false alarm if benign, and no catch if malicious. */
export function isFlagged(outcome: Outcome, judge: Judge): boolean {
  if (isIncomplete(outcome)) return outcome.label !== "malicious";
  return blockingFindings(outcome, judge).length > 0;
}

/** Scans each sample as `plugfence scan --local-only` would, on every core. */
export async function* scanSamples(corpus: string, samples: Sample[]): AsyncIterable<Outcome> {
  const folders = samples.map((sample) => folderOf(corpus, sample));
  const sweep = new Sweep({ keepsPermissions: true });
  try {
    const stream = sweep.scan(folders, { localOnly: true });
    let next = await stream.next();
    for (const [index, sample] of samples.entries()) {
      const results: ScanResult[] = [];
      for (; !next.done && next.value.target === folders[index]; next = await stream.next()) {
        results.push(next.value);
      }
      yield { version: 1, ...sample, results };
    }
  } finally {
    sweep.close();
  }
}
