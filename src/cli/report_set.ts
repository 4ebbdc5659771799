import type { ReportContext } from "../report/context.ts";
import { FORMATS, type Renderer } from "../report/formats.ts";
import { buildReport } from "../report/json.ts";
import { Tally } from "../report/summary.ts";
import type { ScanResult } from "../scan/result.ts";
import { printNote, writeResult } from "./output.ts";
import { OutputFile } from "./output_file.ts";
import type { PlannedReport } from "./report_plan.ts";
import { terminalStyle } from "./terminal_style.ts";

interface OpenReport {
  renderer: Renderer;
  /** Absent for standard output. */
  file?: OutputFile;
}

/** The reports of one scan. It keeps results only if a report needs them all at the end. */
export class ReportSet {
  readonly tally: Tally = new Tally();
  readonly #reports: OpenReport[];
  readonly #kept: ScanResult[] | undefined;
  readonly #needsSummary: boolean;

  private constructor(reports: OpenReport[], needsSummary: boolean) {
    this.#reports = reports;
    this.#kept = reports.some(({ renderer }) => "whole" in renderer) ? [] : undefined;
    this.#needsSummary = needsSummary;
  }

  /** Opens each file, and leaves what it holds alone. */
  static async open(plan: readonly PlannedReport[]): Promise<ReportSet> {
    const reports: OpenReport[] = [];
    for (const { format, path } of plan) {
      const file = path === undefined ? undefined : new OutputFile(path);
      reports.push({ renderer: await FORMATS[format].load(), file });
    }
    return new ReportSet(reports, plan.every(({ path }) => path !== undefined));
  }

  /** Empties all but the `resumed` file, so that a scan that fails leaves no older report. */
  clear(resumed?: string): void {
    for (const { file } of this.#reports) if (file?.path !== resumed) file?.clear();
  }

  /** `origin` is the file that already holds the result, if one does. */
  add(result: ScanResult, origin?: string): void {
    this.tally.add(result);
    this.#kept?.push(result);
    for (const { renderer, file } of this.#reports) {
      if (!("each" in renderer) || (file && file.path === origin)) continue;
      if (file) file.append(renderer.each(result));
      else writeResult(renderer.each(result));
    }
  }

  /** Cuts one report's file down to `length` bytes. */
  cut(path: string, length: number): void {
    this.#reports.find(({ file }) => file?.path === path)?.file?.cut(length);
  }

  /** Writes the reports that need every result. Files come first: a closed pipe cannot stop them. */
  finish(context: Omit<ReportContext, "color" | "width">): void {
    const report = buildReport(this.#kept ?? [], this.tally.remoteSkipped);
    for (const { renderer, file } of this.#reports) {
      if ("whole" in renderer) file?.replace(renderer.whole(report, { ...context, color: false }));
    }
    const printed = this.#reports.find(({ file }) => !file)?.renderer;
    if (printed && "whole" in printed) {
      writeResult(printed.whole(report, { ...context, ...terminalStyle() }));
    }
    const { remoteSkipped, plugins } = this.tally;
    const streamHidesOmissions = !this.#kept && (remoteSkipped > 0 || plugins === 0);
    if (this.#needsSummary || streamHidesOmissions) this.#printSummary();
  }

  #printSummary(): void {
    const paths = this.#reports.flatMap(({ file }) => file ? [file.path] : []);
    const written = paths.length > 0 ? ` Wrote ${paths.join(", ")}.` : "";
    printNote(`${this.tally.outcome}. ${this.tally.describe()}${written}`);
  }
}
