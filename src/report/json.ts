import type { ScanReport, ScanResult } from "../scan/result.ts";
import { toSafeJson } from "./safe_text.ts";

/** Gathers results into the report that `--format json` prints. No result is no pass. */
export function buildReport(results: ScanResult[], remoteSkipped: number): ScanReport {
  const passed = results.length > 0 && results.every((result) => result.passed);
  return { schemaVersion: 1, passed, results, remoteSkipped };
}

/** The report as indented JSON. */
export function renderJson(report: ScanReport): string {
  return `${toSafeJson(report, 2)}\n`;
}

/** One result as one line of `--format jsonl`. */
export function renderJsonLine(result: ScanResult): string {
  return `${toSafeJson({ schemaVersion: 1, ...result })}\n`;
}
