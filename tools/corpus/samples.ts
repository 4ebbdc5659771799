import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";

/** One row of a corpus's labels.csv. Its files are in samples/ID. */
export interface Sample {
  id: string;
  set: string;
  /** `malicious`, `benign`, or anything else for a sample without a label. */
  label: string;
  /** The publisher or the family of attacks. */
  group: string;
}

/** The corpus, or what was asked of it, cannot be used. */
export class CorpusError extends Error {
  override name = "CorpusError";
}

const USAGE_ERROR = 64;

/** Runs a tool, and ends it with one line if the corpus cannot be used. */
export async function withCorpusErrors(run: () => Promise<unknown>): Promise<void> {
  try {
    await run();
  } catch (error) {
    if (!(error instanceof CorpusError)) throw error;
    console.error(`error: ${error.message}`);
    process.exit(USAGE_ERROR);
  }
}

const COLUMNS = ["id", "set", "label", "group"];

/** Doubtful labels are left out of every figure. */
export function isLabelled({ set, label }: Sample): boolean {
  return set !== "disputed" && (label === "malicious" || label === "benign");
}

export function folderOf(corpus: string, sample: Sample): string {
  const folder = join(corpus, "samples", sample.id);
  if (!existsSync(folder)) throw new CorpusError(`${folder} is in labels.csv but does not exist`);
  return folder;
}

/** Reads the labels of a corpus. */
export function readSamples(corpus: string): Sample[] {
  const file = join(corpus, "labels.csv");
  if (!existsSync(file)) {
    throw new CorpusError(`${file} does not exist: give a folder with labels.csv and samples/`);
  }
  const [header, ...rows] = readFileSync(file, "utf8").trim().split(/\r?\n/);
  if (header !== COLUMNS.join(",")) {
    throw new CorpusError(`${file} must begin with the line ${COLUMNS.join(",")}`);
  }
  return rows.filter((row) => row !== "").map((row) => {
    const [id, set = "", label = "", ...group] = row.split(",");
    return { id, set, label, group: group.join(",").replace(/^"(.*)"$/, "$1") };
  });
}

/** The samples of some sets, or with some ids. An empty list leaves out nothing. */
export function selectSamples(samples: Sample[], sets: string[], ids: string[]): Sample[] {
  const known = new Set(samples.flatMap(({ id, set }) => [id, set]));
  const unknown = [...sets, ...ids].find((name) => !known.has(name));
  if (unknown !== undefined) {
    const names = [...new Set(samples.map(({ set }) => set))].join(", ");
    throw new CorpusError(`the corpus has no set or sample "${unknown}"; its sets are ${names}`);
  }
  const allows = (names: string[], name: string) => names.length === 0 || names.includes(name);
  return samples.filter(({ id, set }) => allows(sets, set) && allows(ids, id));
}
