import type { ScanReport, ScanResult } from "../scan/result.ts";
import type { ReportContext } from "./context.ts";

/** A format renders either the whole report at the end, or each result as it arrives. */
export type Renderer =
  | { whole(report: ScanReport, context: ReportContext): string }
  | { each(result: ScanResult): string };

interface Format {
  /** File names that end like this choose the format. */
  endings: readonly string[];
  load(): Promise<Renderer>;
}

/** Every report format. Only those that a scan writes are loaded. */
export const FORMATS = {
  text: {
    endings: [".txt", ".log"],
    load: async () => ({ whole: (await import("./terminal.ts")).renderTerminal }),
  },
  json: {
    endings: [".json"],
    load: async () => ({ whole: (await import("./json.ts")).renderJson }),
  },
  jsonl: {
    endings: [".jsonl", ".ndjson"],
    load: async () => ({ each: (await import("./json.ts")).renderJsonLine }),
  },
  sarif: {
    endings: [".sarif", ".sarif.json"],
    load: async () => ({ whole: (await import("./sarif.ts")).renderSarif }),
  },
  github: {
    endings: [],
    load: async () => ({ whole: (await import("./github.ts")).renderGithub }),
  },
  gitlab: {
    endings: ["gl-sast-report.json"],
    load: async () => ({ whole: (await import("./gitlab.ts")).renderGitlab }),
  },
  markdown: {
    endings: [".md", ".markdown"],
    load: async () => ({ whole: (await import("./markdown.ts")).renderMarkdown }),
  },
  html: {
    endings: [".html", ".htm"],
    load: async () => ({ whole: (await import("./html.ts")).renderHtml }),
  },
} satisfies Record<string, Format>;

export type FormatName = keyof typeof FORMATS;

export const FORMAT_NAMES = Object.keys(FORMATS) as FormatName[];

export function isFormatName(name: string): name is FormatName {
  return Object.hasOwn(FORMATS, name);
}

/** The format that a file's name suggests. The more special formats come later in the table. */
export function formatOfFile(path: string): FormatName | undefined {
  return FORMAT_NAMES.findLast((name) =>
    FORMATS[name].endings.some((ending: string) => path.toLowerCase().endsWith(ending))
  );
}
