import { parentPort } from "node:worker_threads";
import { pluginsIn } from "../plugin/discover.ts";
import { resolveLimits } from "../plugin/limits.ts";
import { loadPlugin } from "../plugin/load.ts";
import type { PluginRef } from "../plugin/plugin.ts";
import { openTarget, type Target } from "../plugin/target.ts";
import type { Batch, Message, News } from "./messages.ts";
import type { ScanOptions } from "./options.ts";
import { scanLoaded } from "./scan.ts";

/** Found plugins are told in batches, so that other workers can start on them. */
const BATCH = 64;

/** The folders that were listed last and are one plugin each, whose scan mostly follows here. */
const justListed = new Map<string, Target>();
const MOST_JUST_LISTED = 4;

/** What a worker of the pool can be asked to do. */
export const POOL_TASKS = { listPlugins, scanPlugin };

/** Gives the last batch, which for most targets is the only one. */
async function listPlugins(target: string, options: ScanOptions): Promise<Batch> {
  const opened = await openTarget(target, resolveLimits(options.limits));
  const found: PluginRef[] = [];
  let from = 0;
  for (const ref of pluginsIn(opened, target)) {
    if (found.push(ref) < BATCH) continue;
    tell({ from, found: found.splice(0) });
    from += BATCH;
  }
  if (from + found.length === 1 && !opened.archive) keepOpen(target, opened);
  return { from, found };
}

function keepOpen(target: string, opened: Target): void {
  justListed.set(target, opened);
  const [oldest] = justListed.keys();
  if (justListed.size > MOST_JUST_LISTED) justListed.delete(oldest);
}

/** Gives the result as JSON, which crosses to another thread far sooner than its objects would. */
async function scanPlugin(ref: PluginRef, options: ScanOptions): Promise<string> {
  const opened = justListed.get(ref.target);
  justListed.delete(ref.target);
  const plugin = await loadPlugin(ref, options, opened);
  tell({ identity: { id: plugin.id, kind: plugin.kind } });
  return JSON.stringify(await scanLoaded(plugin, options));
}

function tell(news: News): void {
  parentPort!.postMessage({ news } satisfies Message);
}
