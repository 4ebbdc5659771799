import { entryCovers, permits } from "../manifest/match.ts";
import {
  type Access,
  describeAccess,
  INPUT,
  listEntries,
  type Permissions,
} from "../manifest/permissions.ts";
import type { CapabilityUse, ScanResult } from "../scan/result.ts";
import { escapeControls } from "../text/escape.ts";
import { describePlace } from "./diff.ts";
import { defuseWorkflowCommands } from "./safe_text.ts";
import { describeSkipped, gapsOf } from "./summary.ts";

const WIDEST_COLUMN = 48;

/** What needs each entry of an inferred manifest, what could not be worked out, and what is left. */
export function explainInference(result: ScanResult, permissions: Permissions): string {
  const needs = result.capabilityUses.filter((use) => use.mustDeclare);
  const entries = listEntries(permissions).map((entry) => needOf(entry, needs));
  const unknown = needs.filter((use) => use.value === INPUT);
  const leftOut = result.capabilityUses
    .filter((use) => !use.mustDeclare && use.package && !permits(permissions, use));
  const threats = result.findings.filter(({ rule, severity }) =>
    /^(?:high|critical)$/.test(severity) && !/^undeclared-|-manifest$|^declared-/.test(rule)
  );
  const sections = [
    section("What needs each entry:", table(entries)),
    section("Could not be worked out, so declared as $INPUT (grade B at best):", table(unknown)),
    section("Not read, so what it needs is missing:", gapsOf(result).map(describeSkipped)),
    section("Left out, as only a dependency's own business:", byPackage(leftOut)),
    section(
      "No manifest excuses these findings (`plugfence scan` shows them):",
      threats.map(({ severity, rule, file, line }) => `${severity}[${rule}]  ${file}:${line}`),
    ),
  ].flat();
  if (entries.length === 0) sections.unshift("The code that was read needs no permission.");
  return defuseWorkflowCommands(sections.map(escapeControls).join("\n"));
}

/** Names the entries of the old manifest that are gone, so that none is lost unseen. */
export function listDropped({ manifest }: ScanResult, permissions: Permissions): string[] {
  const dropped = (manifest ? listEntries(manifest.permissions) : [])
    .filter((entry) => !permits(permissions, entry));
  return section(
    `${manifest?.source} granted more than the code was seen to need:`,
    dropped.map(describeAccess),
  );
}

function needOf(entry: Access, needs: CapabilityUse[]): CapabilityUse {
  const covered = needs.filter((use) =>
    use.kind === entry.kind && use.mode === entry.mode && entryCovers(entry.value, use)
  );
  return covered.find((use) => use.value === entry.value) ?? { ...covered[0], ...entry };
}

function section(title: string, lines: string[]): string[] {
  return lines.length === 0 ? [] : [title, ...lines.map((line) => `  ${line}`)];
}

function table(uses: CapabilityUse[]): string[] {
  const widest = uses.reduce((most, use) => Math.max(most, describeAccess(use).length), 0);
  const width = Math.min(widest, WIDEST_COLUMN);
  return uses.map((use) => `${describeAccess(use).padEnd(width)}  ${describePlace(use)}`);
}

function byPackage(uses: CapabilityUse[]): string[] {
  const packages = new Map<string | undefined, string[]>();
  for (const use of uses) {
    packages.set(use.package, [...packages.get(use.package) ?? [], describeAccess(use)]);
  }
  return [...packages].map(([name, accesses]) => `${name}: ${accesses.join(", ")}`);
}
