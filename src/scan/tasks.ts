import { planManifestEdit } from "../manifest/edit.ts";
import { takeInventory } from "../publish/inventory.ts";
import { buildReport } from "../report/json.ts";
import type { ScanOptions } from "./options.ts";
import type { ScanReport, ScanResult } from "./result.ts";
import { scanTargets } from "./scan.ts";

/** All that a worker can be asked to do. Arguments and results are plain data. */
export const TASKS = { scan, takeInventory, planManifestEdit };

async function scan(target: string, options: ScanOptions): Promise<ScanReport> {
  const results: ScanResult[] = [];
  let remoteSkipped = 0;
  for await (const result of scanTargets([target], options, () => remoteSkipped++)) {
    results.push(result);
  }
  return buildReport(results, remoteSkipped);
}
