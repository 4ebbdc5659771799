import { describeCause } from "../../errors.ts";
import { ConfinementError } from "../errors.ts";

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

const FORWARDED: readonly Deno.Signal[] = [
  "SIGHUP",
  "SIGINT",
  "SIGQUIT",
  "SIGTERM",
  "SIGUSR1",
  "SIGUSR2",
  "SIGWINCH",
];

/** Starts a program outside any sandbox. With `stdout`, its output goes there and not to ours. */
export function startDirectly(
  { program, ...options }: Launch,
  stdout?: WritableStream<Uint8Array>,
): PluginProcess {
  let child: Deno.ChildProcess;
  try {
    const streams = { stdin: "inherit", stdout: stdout ? "piped" : "inherit" } as const;
    child = new Deno.Command(program, { ...options, ...streams, clearEnv: true }).spawn();
  } catch (cause) {
    throw new ConfinementError(`Cannot start ${program}: ${describeCause(cause)}.`, { cause });
  }
  const copied = stdout && child.stdout.pipeTo(stdout, { preventClose: true }).catch(() => {});
  const finished = Promise.all([child.status, copied]).then(([{ code }]) => code);
  const signal = (name: Deno.Signal): void => {
    try {
      child.kill(name);
    } catch {
      // It has ended already.
    }
  };
  return {
    finished,
    signal,
    async stop(): Promise<void> {
      signal("SIGKILL");
      await child.status;
    },
  };
}

/** Starts a plugin for which everything is prepared. */
export type Start = () => PluginProcess;

/** Passes our signals on until the plugin ends or `halted` rejects, and leaves none of it running. */
export async function supervise(start: Start, halted?: Promise<never>): Promise<number> {
  let plugin: PluginProcess | undefined;
  // We listen first, or a signal that answers the plugin's first output could still end us.
  const listeners = FORWARDED.map((signal) => [signal, () => plugin?.signal(signal)] as const);
  for (const [signal, listener] of listeners) Deno.addSignalListener(signal, listener);
  try {
    plugin = start();
    return await (halted ? Promise.race([halted, plugin.finished]) : plugin.finished);
  } finally {
    await plugin?.stop();
    for (const [signal, listener] of listeners) Deno.removeSignalListener(signal, listener);
  }
}
