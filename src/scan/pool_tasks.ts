import { parentPort } from "node:worker_threads";
import { discoverPlugins } from "../plugin/discover.ts";
import { loadPlugin } from "../plugin/load.ts";
import type { PluginRef } from "../plugin/plugin.ts";
import type { Batch, Message, News } from "./messages.ts";
import type { ScanOptions } from "./options.ts";
import { scanLoaded } from "./scan.ts";

/** Found plugins are told in batches, so that other workers can start on them. */
const BATCH = 64;

/** What a worker of the pool can be asked to do. */
export const POOL_TASKS = { listPlugins, scanPlugin };

/** Gives the last batch, which for most targets is the only one. */
async function listPlugins(target: string, options: ScanOptions): Promise<Batch> {
  const found: PluginRef[] = [];
  let from = 0;
  for await (const ref of discoverPlugins(target, options)) {
    if (found.push(ref) < BATCH) continue;
    tell({ from, found: found.splice(0) });
    from += BATCH;
  }
  return { from, found };
}

/** Gives the result as JSON, which crosses to another thread far sooner than its objects would. */
async function scanPlugin(ref: PluginRef, options: ScanOptions): Promise<string> {
  const plugin = await loadPlugin(ref, options);
  tell({ identity: { id: plugin.id, kind: plugin.kind } });
  return JSON.stringify(await scanLoaded(plugin, options));
}

function tell(news: News): void {
  parentPort!.postMessage({ news } satisfies Message);
}
