import { type Enforcement, type EngineStatus, SETUPS } from "../../guard/support.ts";
import { type Cell, joinBlocks, type Layout } from "../../report/terminal/layout.ts";
import type { Needs, Permission } from "../permissions.ts";
import type { Check } from "./checks.ts";

/** What `doctor` found. */
export interface Diagnosis {
  schemaVersion: 1;
  passed: boolean;
  version: string;
  runtime: string;
  rules: number;
  checks: Check[];
  /** What this process held while it scanned the samples. */
  held: Permission[];
  permissions: Record<string, Needs>;
  engines: EngineStatus[];
  enforcement: readonly Enforcement[];
}

/** The diagnosis for a terminal. `title` names this copy. */
export function renderDiagnosis(diagnosis: Diagnosis, title: string, layout: Layout): string {
  const { passed, checks, held, permissions, engines, enforcement } = diagnosis;
  const section = (heading: string, rows: Cell[][]): string[] => [
    ...layout.hang("", ["bold", heading]),
    ...layout.table(rows, "  ", "wrap"),
  ];
  const lines = joinBlocks([
    layout.hang("", `${title}, ${diagnosis.rules} rules`),
    section(`Self-test, holding only: ${held.join(", ")}`, checks.map(toCheckRow)),
    section("Permissions that each command keeps", Object.entries(permissions).map(toNeedsRow)),
    section("Engines of `run` on this machine", engines.map(toEngineRow)),
    section("What `run` does about an undeclared access", toEnforcementRows(enforcement)),
    passed
      ? layout.hang(["A", "Passed: "], "this copy works.")
      : layout.hang(["FAIL", "Failed: "], "do not trust this copy. Install it again."),
  ]);
  return lines.join("\n");
}

function toCheckRow({ name, passed, detail }: Check): Cell[] {
  return [passed ? ["A", "ok"] : ["FAIL", "FAILED"], `${name} (${detail})`];
}

function toNeedsRow([command, { start, confined }]: [string, Needs]): Cell[] {
  const later = confined ? `; then only ${confined.join(", ")}` : "";
  return [command, (start.join(", ") || "none") + later];
}

function toEngineRow({ engine, works, setup, detail }: EngineStatus): Cell[] {
  return works
    ? [engine, ["A", "works"], `as ${setup}: ${detail}`]
    : [engine, ["B", "unavailable"], detail];
}

function toEnforcementRows(enforcement: readonly Enforcement[]): Cell[][] {
  return [
    ["Access", ...SETUPS.map(({ id }) => id)].map((title): Cell => ["dim", title]),
    ...enforcement.map(({ access, outcomes }) => [access, ...SETUPS.map(({ id }) => outcomes[id])]),
  ];
}
