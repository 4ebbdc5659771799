// Measures the scan of a corpus beside its floor, and prints the table of docs/performance.md.
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import process from "node:process";
import { Command } from "commander";
import { parseCount } from "../src/cli/scan_options.ts";
import { copyVaried } from "./bench/copies.ts";
import { measure, median, medianMilliseconds, pinToOneCore, type Run } from "./bench/measure.ts";
import { bundle } from "./build/bundle.ts";
import { BUNDLE_COMMAND } from "./build/compile.ts";
import { BuildError, ROOT, runTool, withScratch } from "./build/project.ts";

interface Options {
  binary?: string;
  v8Flags?: string;
  every: string;
  rounds: string;
  sweeps: string;
}

interface Bench {
  /** The words that start Deno, and those that start plugfence. */
  deno: string[];
  plugfence: string[];
  scratch: string;
}

/** A measure, its goal, what was measured, and whether that meets the goal. */
type Row = [string, string, string, boolean];

const COPIES = 10;
const FLOOR = join(ROOT, "tools/bench/floor.ts");
const SKILL = join(ROOT, "fixtures/bench/skill");
const PLUGIN = join(ROOT, "fixtures/bench/plugin");

async function scan(
  bench: Bench,
  targets: string[],
  jobs: number,
): Promise<Run & { hash: string }> {
  console.error(`Scanning ${targets.length} samples with --jobs ${jobs}`);
  const [list, output] = ["list.txt", "out.jsonl"].map((name) => join(bench.scratch, name));
  Deno.writeTextFileSync(list, targets.join("\n"));
  const flags = ["--targets-from", list, "--local-only", "--jobs", `${jobs}`, "--output", output];
  const run = await measure([...bench.plugfence, "scan", ...flags]);
  console.error(`That took ${seconds(run)} and ${megabytes(run)}`);
  const lines = Deno.readFileSync(output);
  if (lines.length === 0) throw new BuildError("The scan gave no result.");
  return { ...run, hash: createHash("sha256").update(lines).digest("hex") };
}

/** The floor and each way to sweep the corpus, run one after another. */
interface Round {
  floor: Run;
  one: Run;
  two: Run;
  /** One job with no second core for V8's own threads. Absent where there is no `taskset`. */
  pinned?: Run;
}

function runFloor({ deno }: Bench, folder: string): Promise<Run> {
  return measure([...deno, "--config", join(ROOT, "deno.json"), FLOOR, folder]);
}

async function runRound(bench: Bench, folder: string, samples: string[]): Promise<Round> {
  const floor = await runFloor(bench, folder);
  if (floor.stdout === "") throw new BuildError(`The floor could not read ${folder}.`);
  console.error(`The floor parsed ${floor.stdout.trim()} in ${seconds(floor)}`);
  const [one, two] = [await scan(bench, samples, 1), await scan(bench, samples, 2)];
  if (one.hash !== two.hash) throw new BuildError("One job and two gave different results.");
  const onOneCore = pinToOneCore(bench.plugfence);
  const pinned = onOneCore && await scan({ ...bench, plugfence: onOneCore }, samples, 1);
  return { floor, one, two, pinned };
}

/** A shared machine's speed drifts, so ratios are taken within a round, and then their median. */
function corpusRows(rounds: Round[], count: number): Row[] {
  const time = (name: keyof Round): string =>
    `${median(rounds.map((round) => round[name]!.seconds)).toFixed(1)} s`;
  const ratio = (over: keyof Round, under: keyof Round): number =>
    median(rounds.map((round) => round[over]!.seconds / round[under]!.seconds));
  const [memoryOfOne, memoryOfTwo] = (["one", "two"] as const).map((name) =>
    rounds.map((round) => round[name]).sort((left, right) => right.megabytes - left.megabytes)[0]
  );
  const gainRow = (name: string, slower: keyof Round): Row => [
    `\`--jobs 2\` beside ${name}`,
    "1.6 times faster or more",
    `${time("two")}, ${time(slower)}: ${times(ratio(slower, "two"))}`,
    ratio(slower, "two") >= 1.6,
  ];
  const rate = count / median(rounds.map(({ two }) => two.seconds));
  return [
    [
      `${count} samples, \`--jobs 1\``,
      "at most 2.5 times the floor",
      `${time("one")}, floor ${time("floor")}: ${times(ratio("one", "floor"))}`,
      ratio("one", "floor") <= 2.5,
    ],
    gainRow("`--jobs 1`", "one"),
    ...rounds[0].pinned ? [gainRow("one core", "pinned")] : [],
    ["Samples a second, `--jobs 2`", "100 or more", rate.toFixed(0), rate >= 100],
    [
      "Peak memory",
      "under 600 MB",
      `${megabytes(memoryOfOne)} with one job, ${megabytes(memoryOfTwo)} with two`,
      Math.max(memoryOfOne.megabytes, memoryOfTwo.megabytes) < 600,
    ],
  ];
}

async function coldRows({ plugfence, scratch }: Bench, rounds: number): Promise<Row[]> {
  console.error("Measuring cold starts");
  const program = join(scratch, "empty.js");
  Deno.writeTextFileSync(program, "");
  const [empty, skill, plugin] = await medianMilliseconds([
    [Deno.execPath(), "run", "--no-config", program],
    [...plugfence, "scan", SKILL],
    [...plugfence, "scan", PLUGIN],
  ], rounds);
  return [[
    "One Markdown skill, cold",
    "at most 10 times an empty program",
    `${skill.toFixed(0)} ms, empty ${empty.toFixed(0)} ms: ${times(skill / empty)}`,
    skill <= 10 * empty,
  ], ["One JavaScript plugin, cold", "under 1 s", `${plugin.toFixed(0)} ms`, plugin < 1000]];
}

async function growthRows(bench: Bench, samples: string[]): Promise<Row[]> {
  console.error(`Making ${COPIES} varied copies of ${samples.length} samples`);
  const copies = Array.from({ length: COPIES }, (_, variant) =>
    samples.map((sample, index) => {
      const copy = join(bench.scratch, `${variant}`, `${index}`);
      copyVaried(sample, copy, variant);
      return copy;
    }));
  const [few, many] = [await scan(bench, copies[0], 2), await scan(bench, copies.flat(), 2)];
  const [time, memory] = [many.seconds / few.seconds, many.megabytes / few.megabytes];
  const name = `${samples.length * COPIES} samples beside ${samples.length}`;
  return [[
    `${name}, time`,
    "at most 11 times",
    `${seconds(many)}, ${seconds(few)}: ${times(time)}`,
    time <= 11,
  ], [
    `${name}, memory`,
    "at most 1.3 times",
    `${megabytes(many)}, ${megabytes(few)}: ${times(memory)}`,
    memory <= 1.3,
  ]];
}

function seconds(run: Run): string {
  return `${run.seconds.toFixed(1)} s`;
}

function megabytes(run: Run): string {
  return Number.isNaN(run.megabytes) ? "not measured" : `${run.megabytes.toFixed(0)} MB`;
}

function times(ratio: number): string {
  return `${ratio.toFixed(2)} times`;
}

/** A Markdown table, padded as `deno fmt` would pad it. */
function formatTable(rows: Row[]): string {
  const cells = [
    ["Measure", "Goal", "Measured", "Met"],
    ...rows.map(([name, goal, measured, isMet]) => [name, goal, measured, isMet ? "yes" : "no"]),
  ];
  const widths = cells[0].map((_, column) => Math.max(...cells.map((row) => row[column].length)));
  return cells.toSpliced(1, 0, widths.map((width) => "-".repeat(width)))
    .map((row) => `| ${row.map((cell, column) => cell.padEnd(widths[column])).join(" | ")} |`)
    .join("\n");
}

function listSamples(folder: string): string[] {
  const entries = existsSync(folder) ? [...Deno.readDirSync(folder)] : [];
  const samples = entries.filter((entry) => entry.isDirectory).map(({ name }) =>
    join(folder, name)
  );
  if (samples.length > 0) return samples.sort();
  throw new BuildError(`${folder} holds no samples. Give a corpus, or a folder of plugins.`);
}

async function benchmark(corpus: string, options: Options): Promise<void> {
  const folder = existsSync(join(corpus, "samples")) ? join(corpus, "samples") : corpus;
  const samples = listSamples(folder);
  const every = parseCount("--every", options.every, 1);
  const rounds = parseCount("--rounds", options.rounds, 1);
  const sweeps = parseCount("--sweeps", options.sweeps, 1);
  const v8Flags = options.v8Flags ? [`--v8-flags=${options.v8Flags.replace(/\s+/g, ",")}`] : [];
  const deno = [Deno.execPath(), "run", "--allow-read", "--allow-env", "--allow-sys", ...v8Flags];
  const plugfence = options.binary ? [options.binary] : BUNDLE_COMMAND.toSpliced(2, 0, ...v8Flags);
  if (!options.binary) await bundle();
  const rows = await withScratch(async (scratch) => {
    // Deno's cache of compiled code holds for one set of V8 flags, and is not renewed for another.
    Deno.env.set("DENO_DIR", join(scratch, "cache"));
    const bench = { deno, plugfence, scratch };
    const cold = await coldRows(bench, rounds);
    // The scan's code is compiled by now, and the floor must not be charged for its own.
    await runFloor(bench, PLUGIN);
    const swept: Round[] = [];
    while (swept.length < sweeps) swept.push(await runRound(bench, folder, samples));
    return [
      ...cold,
      ...corpusRows(swept, samples.length),
      ...await growthRows(bench, samples.filter((_, index) => index % every === 0)),
    ];
  });
  const build = (await measure([...plugfence, "--version"])).stdout.trim();
  const machine = `${navigator.hardwareConcurrency} cores of ${cpus()[0]?.model}`;
  console.log(`${build}, on ${machine}:\n\n${formatTable(rows)}`);
}

await runTool(async () => {
  await new Command("bench")
    .argument("<corpus>", "a folder with samples/, or a folder of plugins")
    .option("--binary <file>", "measure this build, in place of a fresh bundle")
    .option("--v8-flags <flags>", "V8's flags for the bundle and the floor, as a build has them")
    .option("--every <count>", "copy one sample in this many for the tenfold run", "10")
    .option("--rounds <count>", "how often to start each cold command", "21")
    .option("--sweeps <count>", "how often to scan the corpus in each way", "3")
    .action(benchmark)
    .parseAsync(process.argv);
});
