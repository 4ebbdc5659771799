import type { Finding } from "../../src/scan/result.ts";
import { groupBy, measure, tally, type Unit } from "./metrics.ts";
import { blockingFindings, isFlagged, isIncomplete, type Judge, type Outcome } from "./outcomes.ts";
import { isLabelled } from "./samples.ts";

const JUDGES: readonly (readonly [Judge, string])[] = [
  ["rules", "rules alone"],
  ["scorer", "with scorer"],
];
const HEADINGS = ["set", "judged by", "caught", "false alarms"];
const MEASURES = ["precision", "recall", "F1", "false-alarm rate"];

function percent(share: number | undefined): string {
  return share === undefined ? "-" : `${(100 * share).toFixed(1)}%`;
}

/** Rows as lines of padded columns: two of words, and then numbers. */
export function align(rows: string[][]): string[] {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  return rows.map((row) =>
    row.map((cell, column) => cell[column < 2 ? "padEnd" : "padStart"](widths[column])).join("  ")
  );
}

function figures(outcomes: Outcome[], judge: Judge, unit: Unit): string[] {
  const tallies = ["malicious", "benign"].map((label) => {
    return tally(outcomes.filter((outcome) => outcome.label === label), judge, unit);
  });
  const { precision, recall, f1, falseAlarmRate } = measure(tallies[0], tallies[1]);
  return [
    ...tallies.map(({ total, flagged }) => total ? `${Number(flagged.toFixed(1))}/${total}` : "-"),
    percent(precision),
    percent(recall),
    f1?.toFixed(3) ?? "-",
    percent(falseAlarmRate),
  ];
}

function table(labelled: Outcome[], unit: Unit): string[] {
  const sets = groupBy(labelled, ({ set }) => set);
  if (sets.size > 1) sets.set("all", labelled);
  const rows = [...sets].flatMap(([set, outcomes]) => {
    return JUDGES.map(([judge, name]) => [set, name, ...figures(outcomes, judge, unit)]);
  });
  return align([[...HEADINGS, ...MEASURES], ...rows]);
}

function showFinding({ severity, rule, file, line, message, reach }: Finding): string {
  return `    ${severity} ${rule} ${file}:${line} (${reach}) ${message}`;
}

function showOutcome(outcome: Outcome, verbose: boolean): string[] {
  const causes = [...new Set(blockingFindings(outcome, "scorer").map(({ rule }) => rule))];
  if (isIncomplete(outcome)) causes.unshift("(incomplete)");
  const line = `  ${outcome.id}  ${outcome.set}  ${outcome.group}  ${causes.join(" ")}`.trimEnd();
  if (!verbose) return [line];
  const details = outcome.results.flatMap(({ findings, coverage }) => [
    ...findings.filter(({ severity }) => severity !== "low").map(showFinding),
    ...coverage.skipped.filter(({ effect }) => effect === "incomplete")
      .map(({ file, reason }) => `    incomplete ${file}: ${reason}`),
  ]);
  return [line, ...details];
}

/** The figures and the lists of mistakes. `verbose` adds the findings, and lists the catches too. */
export function formatReport(outcomes: Outcome[], verbose: boolean): string {
  const labelled = outcomes.filter(isLabelled);
  const others = outcomes.filter((outcome) => !isLabelled(outcome));
  const select = (label: string, flagged: boolean) =>
    labelled.filter((outcome) =>
      outcome.label === label && isFlagged(outcome, "scorer") === flagged
    );
  const list = (title: string, listed: Outcome[]) => [
    `${title}: ${listed.length}`,
    ...listed.flatMap((outcome) => showOutcome(outcome, verbose)),
  ];
  const blocked = others.filter((outcome) => isFlagged(outcome, "scorer"));
  const sections = [
    verbose ? list("Caught", select("malicious", true)) : [],
    list("Misses", select("malicious", false)),
    list("False alarms", select("benign", true)),
    others.length > 0
      ? list(`Blocked among ${others.length} without a trusted label`, blocked)
      : [],
    labelled.length > 0 ? ["By sample", ...table(labelled, "sample")] : [],
    labelled.length > 0
      ? ["By group (each group weighs the same)", ...table(labelled, "group")]
      : [],
  ];
  return sections.filter((lines) => lines.length > 0).map((lines) => lines.join("\n")).join("\n\n");
}
