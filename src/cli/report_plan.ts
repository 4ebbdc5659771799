import { UsageError } from "../errors.ts";
import { FORMAT_NAMES, type FormatName, formatOfFile, isFormatName } from "../report/formats.ts";
import type { OptionSpec } from "./command.ts";

/** The flags that choose reports and where they go. */
export const REPORT_OPTIONS: readonly OptionSpec[] = [
  {
    flags: "-f, --format <format>",
    summary: `${FORMAT_NAMES.join(", ")} (default: text)`,
    choices: FORMAT_NAMES,
    repeatable: true,
  },
  {
    flags: "-o, --output <file>",
    summary: "write a report to FILE or FORMAT=FILE; repeat it for several",
    repeatable: true,
  },
  { flags: "-v, --verbose", summary: "show every finding, capability and skipped file in full" },
];

export interface ReportFlags {
  format?: string[];
  output?: string[];
  verbose?: boolean;
}

/** One report to write. Without a path it goes to standard output. */
export interface PlannedReport {
  format: FormatName;
  path?: string;
}

/**
 * Pairs each `--format` with the `--output` of the same rank. A format left over goes to standard
 * output, and a file left over takes the format that its name suggests.
 */
export function planReports({ format = [], output = [] }: ReportFlags): PlannedReport[] {
  const formats = format.map(checkFormat);
  const plan = output.map((text): PlannedReport => {
    const [, prefix = "", rest] = /^([a-z]+)=(.*)$/s.exec(text) ?? [];
    const path = prefix ? rest : text;
    if (path === "") throw new UsageError("--output needs a file name, or - for standard output.");
    return {
      format: prefix ? checkFormat(prefix) : formats.shift() ?? formatOfFile(path) ?? "text",
      path: path === "-" || path === "/dev/stdout" ? undefined : path,
    };
  });
  plan.push(...formats.map((format) => ({ format })));
  const printed = plan.filter(({ path }) => path === undefined).map(({ format }) => format);
  if (printed.length > 1) {
    throw new UsageError(
      `Only one report can go to standard output, got ${printed.join(" and ")}. ` +
        `Give the others a file, as in --output ${printed[1]}=FILE.`,
    );
  }
  return plan.length > 0 ? plan : [{ format: "text" }];
}

function checkFormat(name: string): FormatName {
  if (isFormatName(name)) return name;
  throw new UsageError(`There is no format "${name}". Choose from ${FORMAT_NAMES.join(", ")}.`);
}
