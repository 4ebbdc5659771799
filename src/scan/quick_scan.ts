import process from "node:process";
import { setInterrupter } from "../deadline.ts";
import { discoverPlugins } from "../plugin/discover.ts";
import { loadPlugin } from "../plugin/load.ts";
import type { PluginRef } from "../plugin/plugin.ts";
import { interruptAfter } from "./interrupter.ts";
import type { ScanOptions } from "./options.ts";
import type { ScanResult } from "./result.ts";
import { scanLoaded } from "./scan.ts";

/** Too short to fill the heap, which on this thread would end the process. */
const MOST_SECONDS = 0.75;

/**
 * Scans a small target on this thread, since a worker takes longer to start than the scan takes.
 * Gives nothing unless it is one plugin, and all goes well at once. A worker then starts afresh, and
 * says what is wrong.
 */
export async function scanQuickly(
  target: string,
  options: ScanOptions,
): Promise<{ ref: PluginRef; result: ScanResult } | undefined> {
  setInterrupter(interruptAfter(Math.min(MOST_SECONDS, options.timeoutSeconds ?? Infinity)));
  // As on a worker: parsers look up variables, and need none of them.
  const { env } = process;
  process.env = {};
  try {
    const [ref, ...others] = await Array.fromAsync(discoverPlugins(target, options));
    if (others.length > 0 || ref.absent !== undefined) return undefined;
    const result = await scanLoaded(await loadPlugin(ref, options), options);
    return result.complete ? { ref, result } : undefined;
  } catch {
    return undefined;
  } finally {
    process.env = env;
    setInterrupter(undefined);
  }
}
