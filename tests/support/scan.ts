import { scanPlugin } from "../../src/scan/scan.ts";
import { makeFolder } from "./cli.ts";

/** Writes `files` to a temporary folder and scans it in this process. */
export function scanFiles(files, options = {}) {
  return scanPlugin(makeFolder(files), options);
}

/** The findings of one rule. */
export function findingsOf(result, rule) {
  return result.findings.filter((finding) => finding.rule === rule);
}

/** Findings as `severity rule`, for comparing a whole result. */
export function summarize(result) {
  return result.findings.map((finding) => `${finding.severity} ${finding.rule}`);
}

/** Why parts of a plugin were not read, where that caps its grade. */
export function unreadIn({ coverage }) {
  return coverage.skipped.filter(({ effect }) => effect === "partial").map(({ reason }) => reason);
}
