// Times the real filesystem MCP server with and without `run`, through the official client.

import { cpus } from "node:os";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client";
// @ts-types="@modelcontextprotocol/sdk/client/stdio"
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { resolveExecutable } from "../src/exec/resolve.ts";
import { ROOT } from "./build/project.ts";

const ROUNDS = 11;
const WARM_UP_CALLS = 50;
const TIMED_CALLS = 200;

const SERVER = join(ROOT, "node_modules/@modelcontextprotocol/server-filesystem");

interface Timing {
  startUp: number;
  call: number;
}

function plugfenceCommand(): string[] {
  const build = Deno.env.get("PLUGFENCE_UNDER_TEST");
  const deno = [Deno.execPath(), "run", "--allow-all", "--cached-only"];
  if (build === undefined) return [...deno, join(ROOT, "main.ts")];
  return build.endsWith(".js") ? [...deno, "--no-config", build] : [build];
}

function median(values: number[]): number {
  return values.toSorted((left, right) => left - right)[values.length >> 1];
}

async function time(action: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await action();
  return performance.now() - start;
}

/** From the launch to the end of the handshake, and the median time to read a small file. */
async function measure([command, ...args]: string[], folder: string): Promise<Timing> {
  const env = { HOME: folder, DENO_DIR: join(ROOT, ".tools/cache") };
  const transport = new StdioClientTransport({ command, args, env, stderr: "ignore" });
  const client = new Client({ name: "bench", version: "1" });
  const read = async (): Promise<void> => {
    const path = join(folder, "data/note.txt");
    const result = await client.callTool({ name: "read_text_file", arguments: { path } });
    if (result.isError) throw new Error(`A call failed: ${JSON.stringify(result.content)}`);
  };
  const startUp = await time(() => client.connect(transport));
  const calls: number[] = [];
  while (calls.length < WARM_UP_CALLS + TIMED_CALLS) calls.push(await time(read));
  await client.close();
  return { startUp, call: median(calls.slice(WARM_UP_CALLS)) };
}

function listSetups(folder: string): Map<string, string[]> {
  const manifest = join(folder, "manifest.json");
  Deno.mkdirSync(join(folder, "data"));
  Deno.writeTextFileSync(join(folder, "data/note.txt"), "x".repeat(1024));
  Deno.writeTextFileSync(manifest, JSON.stringify({ permissions: { fs: ["~/data/**"] } }));
  const server = [resolveExecutable("node"), join(SERVER, "dist/index.js"), join(folder, "data")];
  const run = [...plugfenceCommand(), "run", SERVER, "--manifest", manifest];
  return new Map([
    ["node alone", server],
    ["engine deno", [...run, "--", ...server]],
    ["engine os", [...run, "--engine", "os", "--", ...server]],
  ]);
}

const folder = Deno.realPathSync(Deno.makeTempDirSync());
try {
  const setups = [...listSetups(folder)];
  const rounds: Timing[][] = setups.map(() => []);
  // Taking turns spreads any other load evenly.
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, [, words]] of setups.entries()) {
      rounds[index].push(await measure(words, folder));
    }
  }
  const medians = rounds.map((timings) => ({
    startUp: median(timings.map(({ startUp }) => startUp)),
    call: median(timings.map(({ call }) => call)),
  }));
  console.log(`${cpus().length} x ${cpus()[0].model}; medians of ${ROUNDS} rounds, in ms\n`);
  console.log("| Set-up | Start-up | Added (goal: under 300) | Call | Added (goal: under 2) |");
  console.log("|-|-|-|-|-|");
  for (const [index, { startUp, call }] of medians.entries()) {
    const starts = [startUp, startUp - medians[0].startUp].map((value) => value.toFixed(0));
    const calls = [call, call - medians[0].call].map((value) => value.toFixed(2));
    console.log(`| ${[setups[index][0], ...starts, ...calls].join(" | ")} |`);
  }
} finally {
  Deno.removeSync(folder, { recursive: true });
}
