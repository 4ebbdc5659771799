import { attempt } from "../../attempt.ts";
import { describeCause } from "../../errors.ts";
import { killGroup, spawnGroup } from "../../exec/process_group.ts";
import { ConfinementError } from "../errors.ts";
import { isForGroup } from "../sandbox/bridge.ts";
import type { SignalRelay } from "./signal_relay.ts";

/** A program to start, with all of its environment. */
export interface Launch {
  program: string;
  args: string[];
  env: Record<string, string>;
}

/** A plugin that is running, in a sandbox or not. */
export interface PluginProcess {
  /** Its exit code, or 128 plus the signal that ended it. */
  readonly finished: Promise<number>;
  signal(signal: Deno.Signal): void;
  /** Kills what is left of it, and waits until that is gone. */
  stop(): Promise<void>;
}

/** How long output may pause after the exit, since a daemon can hold the pipe for ever. */
const DRAIN_MILLISECONDS = 1000;

/** Starts a program outside any sandbox. With `stdout`, its output goes there and not to ours. */
export function startDirectly(
  { program, args, env }: Launch,
  stdout?: WritableStream<Uint8Array>,
): PluginProcess {
  let child: Deno.ChildProcess;
  try {
    const streams = { stdin: "inherit", stdout: stdout ? "piped" : "inherit" } as const;
    // In our own group it would get Ctrl-C twice: from the terminal, and from us.
    child = spawnGroup(program, args, { env, ...streams, clearEnv: true });
  } catch (cause) {
    throw new ConfinementError(`Cannot start ${program}: ${describeCause(cause)}.`, { cause });
  }
  const copied = stdout && copyOutput(child, stdout);
  const ended = child.status.finally(() => killGroup(child));
  return {
    finished: Promise.all([ended, copied]).then(([{ code }]) => code),
    signal(signal: Deno.Signal): void {
      const toLeader = (): void => attempt(() => child.kill(signal));
      if (!isForGroup(signal)) return toLeader();
      try {
        Deno.kill(-child.pid, signal);
      } catch {
        // The group is not made yet.
        toLeader();
      }
    },
    async stop(): Promise<void> {
      attempt(() => child.kill("SIGKILL"));
      await ended;
    },
  };
}

async function copyOutput(child: Deno.ChildProcess, to: WritableStream<Uint8Array>): Promise<void> {
  const [reader, writer] = [child.stdout.getReader(), to.getWriter()];
  let [hasEnded, isReading] = [false, false];
  let timer: ReturnType<typeof setTimeout> | undefined;
  // Only a wait for the pipe counts, so that a slow reader of ours loses nothing.
  const limitWait = (): void => {
    if (hasEnded && isReading) timer = setTimeout(() => reader.cancel(), DRAIN_MILLISECONDS);
  };
  const read = async (): Promise<Uint8Array | undefined> => {
    isReading = true;
    limitWait();
    const { value } = await reader.read();
    isReading = false;
    clearTimeout(timer);
    return value;
  };
  child.status.then(() => {
    hasEnded = true;
    limitWait();
  });
  try {
    for (let chunk = await read(); chunk; chunk = await read()) await writer.write(chunk);
  } catch {
    // Our reader has gone, and the plugin learns that as it would without us.
    await reader.cancel();
  }
}

/** Starts a plugin for which everything is prepared. */
export type Start = () => PluginProcess;

/** Passes our signals on until the plugin ends or `halted` rejects, and leaves none of it running. */
export async function supervise(
  start: Start,
  signals: SignalRelay,
  halted?: Promise<never>,
): Promise<number> {
  // We listen first, or a signal that answers the plugin's first output could still end us.
  signals.open();
  const plugin = start();
  try {
    signals.connect((signal) => plugin.signal(signal));
    return await (halted ? Promise.race([halted, plugin.finished]) : plugin.finished);
  } finally {
    await plugin.stop();
  }
}
