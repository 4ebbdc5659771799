import { posix } from "node:path";
import { getNodeValue } from "jsonc-parser";
import * as v from "valibot";
import { ExitCode, UsageError } from "../errors.ts";
import { readDocument } from "../manifest/document.ts";
import type { Limits } from "../plugin/limits.ts";
import { GRADES } from "../scan/result.ts";
import { type SealKey, verifyDocument } from "../seal/key.ts";
import { type Inventory, takeInventory } from "./inventory.ts";
import { pathsWithin } from "./places.ts";
import { RECEIPT_KIND } from "./receipt.ts";
import { type Override, type Verdict, verdictOf } from "./verdict.ts";

const Grade = v.nullable(v.picklist(GRADES));

const Target = v.object({
  status: v.picklist(["scanned", "incomplete", "unscanned"]),
  grade: Grade,
  digest: v.string(),
  files: v.array(v.object({ path: v.string(), sha256: v.string() })),
  records: v.array(v.string()),
  unhashed: v.optional(v.array(v.string()), []),
  results: v.array(v.object({
    root: v.string(),
    grade: Grade,
    complete: v.boolean(),
    hidden: v.number(),
    coverage: v.object({ skipped: v.array(v.object({ file: v.string(), effect: v.string() })) }),
  })),
});
type Target = v.InferOutput<typeof Target>;

const Receipt = v.object({
  schemaVersion: v.literal(1),
  kind: v.literal(RECEIPT_KIND),
  version: v.string(),
  override: v.nullable(
    v.object({ flag: v.picklist(["force-publish", "skip-scan"]), reason: v.optional(v.string()) }),
  ),
  options: v.fallback(v.object({ localOnly: v.boolean() }), { localOnly: false }),
  targets: v.pipe(v.array(Target), v.nonEmpty()),
});

const Seal = v.object({ keyId: v.string(), tag: v.string() });

/** `unchecked` is a seal for which no key was given, and `missing` the other way round. */
export type SealState = "valid" | "invalid" | "other-key" | "missing" | "unchecked" | "none";

interface Differences {
  changed: string[];
  added: string[];
  missing: string[];
  /** What stands in the place of recorded files, and was not read: they may be as they were. */
  unchecked: { file: string; reason: string }[];
}

/** What a receipt says, and whether the files and the seal bear it out. */
export interface ReceiptCheck extends Differences {
  schemaVersion: 1;
  passed: boolean;
  exitCode: number;
  seal: SealState;
  /** Absent if the seal failed, since nothing in the receipt can then be believed. */
  recorded?: Verdict & {
    version: string;
    digest: string;
    files: number;
    hidden: number;
    override: Override | null;
    /** Whether remote entries of a marketplace, if it had any, were left out of the grade. */
    localOnly: boolean;
  };
}

/**
 * Checks a receipt against a folder or archive, offline. Of a receipt for several targets, the
 * one that is most like these files is used. Throws `UsageError` if the file is no receipt.
 */
export async function checkReceipt(
  target: string,
  receiptFile: string,
  { key, limits }: { key?: SealKey; limits?: Partial<Limits> } = {},
): Promise<ReceiptCheck> {
  const { seal: written, ...body } = readDocument(receiptFile, "receipt", getNodeValue);
  const seal = checkSeal(body, written, key);
  if (key && seal !== "valid") {
    const nothing = { changed: [], added: [], missing: [], unchecked: [] };
    return { schemaVersion: 1, passed: false, exitCode: ExitCode.failed, seal, ...nothing };
  }
  const { version, override, options: { localOnly }, targets } = parseReceipt(receiptFile, body);
  const inventory = await takeInventory(
    target,
    { limits },
    (roots) =>
      targets.flatMap((recorded) =>
        recorded.files.map(({ path }) => rebase(recorded, roots, path))
      ),
  );
  const own = pathsWithin(target, [receiptFile]);
  const [{ recorded, differences }] = targets
    .map((recorded) => ({ recorded, differences: compare(recorded, inventory, own) }))
    .sort((left, right) =>
      countOf(left.differences) - countOf(right.differences) ||
      left.differences.unchecked.length - right.differences.unchecked.length
    );

  const verdict = verdictIn(recorded);
  const exitCode = exitCodeOf(verdict, differences);
  const hidden = recorded.results.reduce((sum, result) => sum + result.hidden, 0);
  const { digest, files } = recorded;
  return {
    schemaVersion: 1,
    passed: exitCode === ExitCode.passed,
    exitCode,
    seal,
    ...differences,
    recorded: { ...verdict, version, digest, files: files.length, hidden, override, localOnly },
  };
}

function checkSeal(body: object, seal: unknown, key: SealKey | undefined): SealState {
  if (seal === null || seal === undefined) return key ? "missing" : "none";
  if (!key) return "unchecked";
  if (!v.is(Seal, seal)) return "invalid";
  if (seal.keyId !== key.id) return "other-key";
  return verifyDocument(key, "receipt", JSON.stringify(body), seal.tag) ? "valid" : "invalid";
}

function parseReceipt(path: string, body: object): v.InferOutput<typeof Receipt> {
  const parsed = v.safeParse(Receipt, body, { abortEarly: true });
  if (parsed.success) return parsed.output;
  throw new UsageError(
    `Cannot use ${path}: it is not a version 1 receipt (see its field ${
      v.getDotPath(parsed.issues[0])
    }). ` +
      "Make one with `plugfence scan DIR --receipt FILE`.",
  );
}

/** The summary cannot be better than the results that it sums up. */
function verdictIn({ status, grade, results }: Target): Verdict {
  if (status === "unscanned") return { status, grade: null };
  return results.length === 0
    ? verdictOf([])
    : verdictOf([...results, { grade, complete: status === "scanned" }]);
}

function exitCodeOf({ status, grade }: Verdict, differences: Differences): number {
  if (countOf(differences) > 0 || grade === "FAIL") return ExitCode.failed;
  return status === "scanned" && differences.unchecked.length === 0
    ? ExitCode.passed
    : ExitCode.noAnswer;
}

function compare(recorded: Target, now: Inventory, own: string[]): Differences {
  const place = (path: string): string => rebase(recorded, now.roots, path);
  const ignored = new Set([...own, ...recorded.records.map(place)]);
  const expected = new Map(recorded.files.map(({ path, sha256 }) => [place(path), sha256]));
  const wasUnreadable = new Set([
    ...recorded.unhashed,
    ...recorded.results.flatMap(({ root, coverage }) =>
      coverage.skipped.filter(({ effect }) => effect === "incomplete")
        .map(({ file }) => posix.join(root, file))
    ),
  ].map(place));
  const unchecked = findUnchecked(now, [...expected.keys()]);
  const isChecked = (path: string): boolean =>
    now.hashes.has(path) || !withHolders(path).some((holder) => unchecked.has(holder));
  const present = new Set([
    ...now.hashes.keys(),
    ...now.unreadable.map(({ file }) => file).filter((path) => !wasUnreadable.has(path)),
  ]);
  const list = (paths: Iterable<string>, test: (path: string) => boolean): string[] =>
    [...paths].filter((path) => !ignored.has(path) && test(path) && isChecked(path)).sort();
  return {
    changed: list(
      present,
      (path) => expected.has(path) && expected.get(path) !== now.hashes.get(path),
    ),
    added: list(present, (path) => !expected.has(path)),
    missing: list(expected.keys(), (path) => !present.has(path)),
    unchecked: [...unchecked].map(([file, reason]) => ({ file, reason })),
  };
}

/**
 * Where a limit or a lack of rights kept recorded files from being hashed, and why. A link or a
 * pipe in a file's place is not among these, since that is a change.
 */
function findUnchecked(now: Inventory, recorded: string[]): Map<string, string> {
  const unhashed = new Set(recorded.filter((path) => !now.hashes.has(path)).flatMap(withHolders));
  return new Map(
    now.unreadable
      .filter(({ cause, reason }) =>
        cause === "limit" || /^(?:the folder )?cannot be read/.test(reason)
      )
      .filter(({ file }) => unhashed.has(file) || now.roots.includes(file))
      .map(({ file, reason }) => [file, reason]),
  );
}

/** A path, and the folders and archives that it lies in. */
function withHolders(path: string): string[] {
  return [".", ...Array.from(path.matchAll(/!?\//g), ({ index }) => path.slice(0, index)), path];
}

/** An archive wraps a plugin in a folder, so one plugin's receipt also fits it once unpacked. */
function rebase({ results }: Target, roots: string[], path: string): string {
  if (results.length !== 1 || roots.length !== 1 || results[0].root === roots[0]) return path;
  return posix.join(roots[0], posix.relative(`/top/${results[0].root}`, `/top/${path}`));
}

function countOf({ changed, added, missing }: Differences): number {
  return changed.length + added.length + missing.length;
}
