import { planManifestEdit } from "../manifest/edit.ts";
import { checkTarget } from "../plugin/check_target.ts";
import { takeInventory } from "../publish/inventory.ts";
import { buildReport } from "../report/json.ts";
import type { ScanOptions } from "./options.ts";
import type { ScanReport, ScanResult } from "./result.ts";
import { Sweep } from "./sweep.ts";

/** What an isolated worker can be asked to do. Arguments and results are plain data. */
export const TASKS = { scan, takeInventory, planManifestEdit };

/** The scan runs on further workers, since only those can be held to its time and memory. */
async function scan(target: string, options: ScanOptions): Promise<ScanReport> {
  checkTarget(target);
  const sweep = new Sweep(options);
  try {
    const results: ScanResult[] = [];
    for await (const result of sweep.scan([target], options)) results.push(result);
    return buildReport(results, sweep.remoteSkipped);
  } finally {
    sweep.close();
  }
}
