// Measures how well the scanner tells a corpus's malicious samples from its benign ones.
import { appendFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import process from "node:process";
import { Command } from "commander";
import { type Outcome, scanSamples } from "./corpus/outcomes.ts";
import { formatReport } from "./corpus/report.ts";
import {
  CorpusError,
  readSamples,
  type Sample,
  selectSamples,
  withCorpusErrors,
} from "./corpus/samples.ts";

interface Options {
  set: string[];
  id: string[];
  verbose?: boolean;
  save?: string;
  load?: string;
}

function collect(names: string, earlier: string[]): string[] {
  return [...earlier, ...names.split(",")];
}

async function scan(corpus: string, samples: Sample[], save?: string): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  if (save) writeFileSync(save, "");
  for await (const outcome of scanSamples(corpus, samples)) {
    outcomes.push(outcome);
    if (save) appendFileSync(save, `${JSON.stringify(outcome)}\n`);
    if (process.stderr.isTTY) process.stderr.write(`${outcomes.length}/${samples.length}\r`);
  }
  return outcomes;
}

function load(file: string, samples: Sample[]): Outcome[] {
  if (!existsSync(file)) throw new CorpusError(`${file} does not exist: make it with --save`);
  const ids = new Set(samples.map(({ id }) => id));
  return readFileSync(file, "utf8").split("\n").filter((line) => line !== "")
    .map((line): Outcome => JSON.parse(line)).filter(({ id }) => ids.has(id));
}

async function evaluate(corpus: string, options: Options): Promise<void> {
  const samples = selectSamples(readSamples(corpus), options.set, options.id);
  const outcomes = options.load
    ? load(options.load, samples)
    : await scan(corpus, samples, options.save);
  console.log(formatReport(outcomes, options.verbose ?? false));
}

await withCorpusErrors(() =>
  new Command("eval")
    .argument("<corpus>", "a folder with labels.csv and samples/")
    .option("--set <names>", "only these sets, separated by commas", collect, [])
    .option("--id <ids>", "only these samples, separated by commas", collect, [])
    .option("--verbose", "show each listed sample's findings, and list the catches too")
    .option("--save <file>", "write every result as JSON lines, one sample a line")
    .option("--load <file>", "report on a saved run, without scanning")
    .action(evaluate)
    .parseAsync(process.argv)
);
