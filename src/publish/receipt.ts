import { posix } from "node:path";
import { toSafeJson } from "../report/safe_text.ts";
import { RULES } from "../rules/registry.ts";
import type { ScanOptions } from "../scan/options.ts";
import type { Grade, ScanResult, Skipped } from "../scan/result.ts";
import { type SealKey, signDocument } from "../seal/key.ts";
import { sha256Hex } from "../sha256.ts";
import { compareText } from "../text/order.ts";
import { VERSION } from "../version.ts";
import { pathsWithin } from "./places.ts";
import { type Override, type Verdict, verdictOf } from "./verdict.ts";

export const RECEIPT_KIND = "plugfence-receipt";

/** One file, by its path in the target. */
interface FileHash {
  path: string;
  sha256: string;
}

/** What a receipt says about one folder or archive. Its place on this machine is left out. */
export interface ReceiptTarget {
  /** `unscanned` and `incomplete` are never a grade. */
  status: Verdict["status"];
  grade: Grade | null;
  passed: boolean;
  digest: string;
  files: FileHash[];
  /** Files in the target that the gate itself wrote afterwards, and that have no hash. */
  records: string[];
  /** What an unscanned target holds that could not be hashed. Absent if there is nothing. */
  unhashed?: string[];
  results: Omit<ScanResult, "target" | "files">[];
}

/**
 * The text of a receipt for results that were scanned with `hashFiles`. It holds no time and no
 * path of this machine, so the same files and options give the same bytes anywhere. `outputs` are
 * the files that the scan writes: those inside a target get no hash.
 */
export function formatReceipt(
  results: readonly ScanResult[],
  options: ScanOptions,
  key?: SealKey,
  outputs: readonly string[] = [],
): string {
  const targets = [...new Set(results.map((result) => result.target))]
    .map((target) =>
      describeTarget(
        results.filter((result) => result.target === target),
        pathsWithin(target, outputs),
      )
    );
  return formatTargets(targets, options, { key });
}

/** Like {@link formatReceipt}, for the gate, which may have been forced or have skipped the scan. */
export function formatTargets(
  targets: ReceiptTarget[],
  options: ScanOptions,
  { key, override }: { key?: SealKey; override?: Override },
): string {
  const scanned = targets.some((target) => target.status !== "unscanned");
  const body = {
    schemaVersion: 1,
    kind: RECEIPT_KIND,
    version: VERSION,
    override: override ?? null,
    options: describeOptions(options),
    rules: scanned ? RULES.map((rule) => rule.id) : [],
    targets,
  };
  const seal = key && { keyId: key.id, tag: signDocument(key, "receipt", JSON.stringify(body)) };
  return `${toSafeJson({ ...body, seal: seal ?? null }, 2)}\n`;
}

/** Gathers the results of one target. */
export function describeTarget(
  results: readonly ScanResult[],
  records: string[] = [],
): ReceiptTarget {
  const hashes = new Map<string, string>();
  for (const { root, files } of results) {
    for (const [file, hash] of Object.entries(files ?? {})) {
      hashes.set(posix.join(root, file), hash);
    }
  }
  return {
    ...verdictOf(results),
    passed: results.length > 0 && results.every((result) => result.passed),
    ...listHashes(hashes, records),
    results: results.map(({ target: _target, files: _files, ...result }) => {
      // The operator's manifest is named by a path of this machine.
      const source = result.manifest &&
        posix.basename(result.manifest.source.replaceAll("\\", "/"));
      return { ...result, manifest: result.manifest && { ...result.manifest, source: source! } };
    }),
  };
}

/** A target whose files were hashed and nothing more. */
export function describeUnscanned(
  hashes: Map<string, string>,
  records: string[],
  unhashed: readonly Skipped[] = [],
): ReceiptTarget {
  return {
    status: "unscanned",
    grade: null,
    passed: false,
    ...listHashes(hashes, records),
    ...unhashed.length > 0 && { unhashed: [...new Set(unhashed.map(({ file }) => file))] },
    results: [],
  };
}

/** Sorted hashes, and their digest: the SHA-256 of the lines that `sha256sum` would print. */
function listHashes(
  hashes: Map<string, string>,
  records: string[],
): Pick<ReceiptTarget, "digest" | "files" | "records"> {
  const files = [...hashes].filter(([path]) => !records.includes(path)).map(([path, sha256]) => ({
    path,
    sha256,
  }))
    .sort((left, right) => compareText(left.path, right.path));
  const lines = files.map((file) => `${file.sha256}  ${file.path.replaceAll("\n", "\\n")}\n`);
  return {
    digest: `sha256:${sha256Hex(lines.join(""))}`,
    files,
    records,
  };
}

/** Files that the operator named are recorded by their content. */
function describeOptions(options: ScanOptions): object {
  const { manifest, policy, baseline, limits, hashFiles: _hashFiles, ...plain } = options;
  const described = {
    ...plain,
    manifest: manifest?.permissions,
    policy: policy && { permissions: policy.permissions, severities: policy.severities },
    baseline: baseline?.accepted,
    limits: Object.values(limits ?? {}).some((limit) => limit !== undefined) ? limits : undefined,
  };
  return Object.fromEntries(
    Object.entries(described).sort(([left], [right]) => compareText(left, right)),
  );
}
