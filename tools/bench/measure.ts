import { attempt } from "../../src/attempt.ts";
import { resolveExecutable } from "../../src/exec/resolve.ts";
import { BuildError } from "../build/project.ts";

/** One run of a program, from its launch to its end. */
export interface Run {
  seconds: number;
  /** The most resident memory. Not a number where there is no /proc. */
  megabytes: number;
  stdout: string;
}

const POLL_MILLISECONDS = 100;
/** Passed, blocked and incomplete are all answers. */
const HIGHEST_ANSWER = 2;

export async function measure([program, ...args]: string[]): Promise<Run> {
  const start = performance.now();
  const child = new Deno.Command(program, { args, stdin: "null", stdout: "piped", stderr: "piped" })
    .spawn();
  let megabytes = NaN;
  const timer = setInterval(() => megabytes = peakOf(child.pid) ?? megabytes, POLL_MILLISECONDS);
  const { code, stdout, stderr } = await child.output();
  const seconds = (performance.now() - start) / 1000;
  clearInterval(timer);
  const decoder = new TextDecoder();
  if (code <= HIGHEST_ANSWER) return { seconds, megabytes, stdout: decoder.decode(stdout) };
  throw new BuildError(
    `${[program, ...args].join(" ")} exited ${code}:\n${decoder.decode(stderr)}`,
  );
}

/** The median times of some commands in milliseconds. They take turns, so noise hits all alike. */
export async function medianMilliseconds(commands: string[][], rounds: number): Promise<number[]> {
  const times = commands.map((): number[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, command] of commands.entries()) {
      times[index].push(1000 * (await measure(command)).seconds);
    }
  }
  return times.map(median);
}

export function median(values: number[]): number {
  return values.toSorted((left, right) => left - right)[values.length >> 1];
}

/** The words that run a command on one core, or undefined if this system cannot. */
export function pinToOneCore(command: string[]): string[] | undefined {
  return attempt(() => {
    const core =
      /^Cpus_allowed_list:\s*(\d+)/m.exec(Deno.readTextFileSync("/proc/self/status"))![1];
    return [resolveExecutable("taskset"), "--cpu-list", core, ...command];
  });
}

function peakOf(pid: number): number | undefined {
  try {
    const kilobytes = /^VmHWM:\s*(\d+)/m.exec(Deno.readTextFileSync(`/proc/${pid}/status`))?.[1];
    return kilobytes === undefined ? undefined : Number(kilobytes) / 1024;
  } catch {
    return undefined;
  }
}
