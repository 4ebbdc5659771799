import { toSafeLine } from "../report/safe_text.ts";
import { printLine } from "./output.ts";

/** Prints rows as aligned columns, one line each whatever the cells hold. */
export function printColumns(rows: readonly string[][]): void {
  const escaped = rows.map((row) => row.map(toSafeLine));
  const widths: number[] = [];
  for (const row of escaped) {
    row.forEach((cell, column) => widths[column] = Math.max(widths[column] ?? 0, cell.length));
  }
  for (const row of escaped) {
    printLine(row.map((cell, column) => cell.padEnd(widths[column])).join("  ").trimEnd());
  }
}
