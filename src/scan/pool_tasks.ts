import { parentPort } from "node:worker_threads";
import { discoverPlugins } from "../plugin/discover.ts";
import { loadPlugin } from "../plugin/load.ts";
import type { PluginRef } from "../plugin/plugin.ts";
import type { Message, News } from "./messages.ts";
import type { ScanOptions } from "./options.ts";
import type { ScanResult } from "./result.ts";
import { scanLoaded } from "./scan.ts";

/** Found plugins are told in batches, so that other workers can start on them. */
const BATCH = 64;

/** What a worker of the pool can be asked to do. */
export const POOL_TASKS = { listPlugins, scanPlugin };

async function listPlugins(target: string, options: ScanOptions): Promise<void> {
  const found: PluginRef[] = [];
  let from = 0;
  for await (const ref of discoverPlugins(target, options)) {
    if (found.push(ref) < BATCH) continue;
    tell({ from, found: found.splice(0) });
    from += BATCH;
  }
  tell({ from, found });
}

async function scanPlugin(ref: PluginRef, options: ScanOptions): Promise<ScanResult> {
  const plugin = await loadPlugin(ref, options);
  tell({ identity: { id: plugin.id, kind: plugin.kind } });
  return scanLoaded(plugin, options);
}

function tell(news: News): void {
  parentPort!.postMessage({ news } satisfies Message);
}
