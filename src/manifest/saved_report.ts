import { posix } from "node:path";
import { createScanner, getNodeValue } from "jsonc-parser";
import * as v from "valibot";
import { attempt } from "../attempt.ts";
import { UsageError } from "../errors.ts";
import { isNamedAsArchive } from "../plugin/archive/format.ts";
import { languageOfName } from "../plugin/languages.ts";
import { GRADES, REACHES, type ScanResult, SEVERITIES } from "../scan/result.ts";
import type { Snapshot } from "./diff.ts";
import { parseShallowDocument, readText } from "./document.ts";
import { FS_MODES, PERMISSION_KINDS } from "./permissions.ts";

const Texts = v.array(v.string());

const Result = v.object({
  id: v.string(),
  root: v.string(),
  grade: v.nullable(v.picklist(GRADES)),
  complete: v.boolean(),
  hidden: v.number(),
  findings: v.array(v.object({
    rule: v.string(),
    severity: v.picklist(SEVERITIES),
    message: v.string(),
    file: v.string(),
    line: v.number(),
    fingerprint: v.string(),
    package: v.optional(v.string()),
  })),
  capabilityUses: v.array(v.object({
    kind: v.picklist(PERMISSION_KINDS),
    value: v.string(),
    mode: v.optional(v.picklist(FS_MODES)),
    alias: v.optional(v.string()),
    file: v.string(),
    line: v.number(),
    reach: v.picklist(REACHES),
    package: v.optional(v.string()),
    mustDeclare: v.boolean(),
  })),
  manifest: v.nullable(v.object({
    name: v.optional(v.string(), ""),
    source: v.string(),
    permissions: v.object({
      env: Texts,
      net: Texts,
      fs: v.object({ read: Texts, write: Texts }),
      hooks: Texts,
      run: Texts,
    }),
  })),
  coverage: v.object({
    skipped: v.array(v.object({
      file: v.string(),
      reason: v.string(),
      effect: v.picklist(["note", "partial", "incomplete"]),
      cause: v.optional(v.string()),
    })),
  }),
});

const Results = v.object({ results: v.array(Result) });

const ReceiptTarget = v.pipe(
  v.object({
    ...Results.entries,
    files: v.array(v.object({ path: v.string(), sha256: v.string() })),
  }),
  v.transform(({ results, files }) => {
    const hashes = new Map(files.map(({ path, sha256 }) => [path, sha256]));
    return results.map((result) =>
      withHashes(result, (file) => hashes.get(posix.join(result.root, file)))
    );
  }),
);

/** The results in a JSON report, a receipt, or one line of a JSONL report. */
const Saved = v.union([
  v.pipe(Results, v.transform(({ results }) => results)),
  v.pipe(
    v.object({ targets: v.array(ReceiptTarget) }),
    v.transform(({ targets }) => targets.flat()),
  ),
  v.pipe(Result, v.transform((result) => [result])),
]);

/** A result cut down to what a comparison reads, as if it had been saved and read again. */
export function toSnapshot(result: ScanResult): Snapshot {
  const hashes = new Map(Object.entries(result.files ?? {}));
  return withHashes(v.parse(Result, result), (file) => hashes.get(file));
}

/** Only its hash can tell whether code that was not parsed has changed. */
function withHashes(result: Snapshot, hashOf: (file: string) => string | undefined): Snapshot {
  const skipped = result.coverage.skipped.map((part) =>
    part.cause === "unparsed" ? { ...part, sha256: hashOf(part.file) } : part
  );
  return { ...result, coverage: { skipped } };
}

/**
 * The results that a file holds, or undefined for a folder, an archive or source code. A report
 * that is cut short or of another format is a `UsageError`, and is never scanned as a plugin.
 */
export function readSavedResults(path: string): Snapshot[] | undefined {
  const text = readIfReport(path);
  if (text === undefined) return undefined;
  const isJsonl = /^\s*\{[^\n]*\}[ \t\r]*\n\s*\{/.test(text);
  return (isJsonl ? text.trim().split("\n") : [text]).flatMap((document): Snapshot[] => {
    const data = parseJson(document);
    const parsed = v.is(v.object({ schemaVersion: v.literal(1) }), data) &&
      v.safeParse(Saved, data);
    if (parsed && parsed.success) return parsed.output;
    throw new UsageError(
      `Cannot compare ${path}: it is not a whole version 1 report. ` +
        "Save one with `plugfence scan DIR --format json --output FILE`, or name a folder.",
    );
  });
}

function readIfReport(path: string): string | undefined {
  if (isNamedAsArchive(path) || attempt(() => Deno.statSync(path).isDirectory)) return undefined;
  const text = readText(path, "file");
  if (/\.(?:jsonl?|sarif)$/i.test(path) || /^\s*(?:\{|$)/.test(text)) return text;
  // Code, too, may begin with a comment and a brace.
  const scanner = createScanner(text, true);
  scanner.scan();
  return text[scanner.getTokenOffset()] === "{" && !languageOfName(path) ? text : undefined;
}

/** The lenient parser is many times slower, so it gets only what the strict one refuses. */
function parseJson(text: string): unknown {
  return attempt(() => JSON.parse(text)) ??
    attempt(() => getNodeValue(parseShallowDocument(text)));
}
