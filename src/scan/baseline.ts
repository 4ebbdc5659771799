import type { Node } from "jsonc-parser";
import { DocumentError, fieldsOf, readDocument } from "../manifest/document.ts";
import { appendTo } from "../multimap.ts";
import { type Finding, type ScanResult, SEVERITIES, type Severity } from "./result.ts";

/** One finding that the operator has accepted. */
export interface AcceptedFinding {
  /** The plugin's id. */
  plugin: string;
  /** The plugin's folder in the scanned target. */
  root: string;
  rule: string;
  severity: Severity;
  file: string;
  /** For the reader only. */
  message: string;
  fingerprint: string;
  reason: string;
}

/** Findings that no longer count, for as long as their code stays the same. */
export interface Baseline {
  /** The file, as the operator gave it. */
  source: string;
  accepted: AcceptedFinding[];
}

type PluginName = Pick<ScanResult, "id" | "root">;

const DEFAULT_REASON = "Present when the baseline was written; not reviewed";

/** Reads a baseline. Throws `UsageError`, also for an entry without a reason. */
export function readBaselineFile(path: string): Baseline {
  return readDocument(path, "baseline", (root) => {
    const fields = fieldsOf(root, "the baseline");
    const accepted = fields.get("accepted");
    if (fields.get("schemaVersion")?.value !== 1 || accepted?.type !== "array") {
      throw new DocumentError(
        'it needs "schemaVersion": 1 and a list "accepted". --write-baseline makes one',
        root,
      );
    }
    return { source: path, accepted: (accepted.children ?? []).map(readAccepted) };
  });
}

/** Leaves out the accepted findings of one plugin, and counts them. */
export function applyBaseline(
  findings: Finding[],
  baseline: Baseline | undefined,
  plugin: PluginName,
): { findings: Finding[]; hidden: number } {
  const take = matcherFor(baseline, plugin);
  const shown = findings.filter((finding) => !take(finding));
  return { findings: shown, hidden: findings.length - shown.length };
}

/**
 * The text of a baseline that accepts every finding of these results, which must come from a scan
 * without one. A finding that `earlier` accepts keeps its reason; the others get `reason`.
 */
export function formatBaseline(
  results: readonly Pick<ScanResult, "id" | "root" | "findings">[],
  { reason = DEFAULT_REASON, earlier }: { reason?: string; earlier?: Baseline } = {},
): string {
  const accepted = results.flatMap((result) => {
    const take = matcherFor(earlier, result);
    return result.findings.map((finding): AcceptedFinding => {
      const { rule, severity, file, message, fingerprint } = finding;
      const { id: plugin, root } = result;
      const why = take(finding)?.reason ?? reason;
      return { plugin, root, rule, severity, file, message, fingerprint, reason: why };
    });
  });
  return `${JSON.stringify({ schemaVersion: 1, accepted }, null, 2)}\n`;
}

/** An entry is used up by one finding, so a second copy of accepted code is still reported. */
function matcherFor(
  baseline: Baseline | undefined,
  plugin: PluginName,
): (finding: Finding) => AcceptedFinding | undefined {
  const unused = new Map<string, AcceptedFinding[]>();
  for (const entry of baseline?.accepted ?? []) {
    if (!isAbout(entry, plugin)) continue;
    const key = `${entry.rule} ${entry.fingerprint}`;
    appendTo(unused, key, entry);
  }
  return ({ rule, fingerprint, severity }) => {
    const entries = unused.get(`${rule} ${fingerprint}`) ?? [];
    const rank = SEVERITIES.indexOf(severity);
    const at = entries.findIndex((entry) => SEVERITIES.indexOf(entry.severity) >= rank);
    return at < 0 ? undefined : entries.splice(at, 1)[0];
  };
}

/** One baseline serves a scan of a whole marketplace, and a scan of one of its plugins. */
function isAbout(entry: AcceptedFinding, { id, root }: PluginName): boolean {
  return entry.plugin === id && (entry.root === root || entry.root === "." || root === ".");
}

function readAccepted(node: Node): AcceptedFinding {
  const fields = fieldsOf(node, "an accepted finding");
  const text = (key: string, fallback?: string): string => {
    const value: unknown = fields.get(key)?.value;
    if (typeof value === "string" && value.trim() !== "") return value;
    if (fallback !== undefined) return fallback;
    throw new DocumentError(`every accepted finding needs a "${key}"`, fields.get(key) ?? node);
  };
  const severity = SEVERITIES.find((name) => name === text("severity"));
  if (!severity) throw new DocumentError(`severity must be one of ${SEVERITIES.join(", ")}`, node);
  return {
    plugin: text("plugin"),
    root: text("root", "."),
    rule: text("rule"),
    severity,
    file: text("file", ""),
    message: text("message", ""),
    fingerprint: text("fingerprint"),
    reason: text("reason"),
  };
}
