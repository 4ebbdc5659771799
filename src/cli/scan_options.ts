import { UsageError } from "../errors.ts";
import { DEFAULT_LIMITS, type Limits } from "../plugin/limits.ts";
import {
  DEFAULT_MEMORY_BYTES,
  DEFAULT_TIMEOUT_SECONDS,
  type ScanOptions,
} from "../scan/options.ts";
import type { OptionSpec } from "./command.ts";
import { parseTimeout } from "./timeout.ts";

/** The parsers alone need most of this. */
const LEAST_MEMORY_MB = 256;
const UNITS = ["", "k", "m", "g", "t"];

/** How much is read. Every command that scans takes these. */
export const READING_OPTIONS: readonly OptionSpec[] = [
  { flags: "--depth <packages>", summary: "follow imports this many packages deep (default: 5)" },
  { flags: "--local-only", summary: "skip and count the remote entries of marketplaces" },
  sizeOption("--max-file-size", "one file", DEFAULT_LIMITS.fileBytes),
  sizeOption("--max-total-size", "one plugin", DEFAULT_LIMITS.totalBytes),
  sizeOption("--max-unpacked-size", "a plugin's archives", DEFAULT_LIMITS.unpackedBytes),
  {
    flags: "--max-files <count>",
    summary: `the most files to read of one plugin (default: ${DEFAULT_LIMITS.files})`,
  },
  {
    flags: "--max-archive-depth <count>",
    summary: `open archives nested this deep (default: ${DEFAULT_LIMITS.archiveDepth})`,
  },
  {
    flags: "--timeout <seconds>",
    summary: `the longest to spend on one plugin (default: ${DEFAULT_TIMEOUT_SECONDS})`,
  },
  {
    flags: "--memory <size>",
    summary: `the most memory to spend on one plugin (default: ${
      DEFAULT_MEMORY_BYTES / 2 ** 20
    }MB)`,
  },
];

/** What a plugin is held to. Every command that grades takes these. */
export const GRADING_OPTIONS: readonly OptionSpec[] = [
  { flags: "--manifest <file>", summary: "use this manifest in place of the plugin's own" },
  { flags: "--require-manifest", summary: "make a missing manifest a high finding" },
  { flags: "--policy <file>", summary: "your ceiling on permissions, and severities by rule" },
  { flags: "--no-scorer", summary: "grade by the rules alone" },
];

/** The values of `READING_OPTIONS` and `GRADING_OPTIONS`, as typed. */
export interface ScanFlags {
  depth?: string;
  localOnly?: boolean;
  maxFileSize?: string;
  maxTotalSize?: string;
  maxUnpackedSize?: string;
  maxFiles?: string;
  maxArchiveDepth?: string;
  timeout?: string;
  memory?: string;
  manifest?: string;
  requireManifest?: boolean;
  policy?: string;
  scorer?: boolean;
}

/** Checks the flags and reads the files that they name. Only what was given is set. */
export async function toScanOptions(flags: ScanFlags): Promise<ScanOptions> {
  const options: ScanOptions = toAllowance(flags);
  const limits = toLimits(flags);
  if (Object.keys(limits).length > 0) options.limits = limits;
  if (flags.depth !== undefined) options.depth = parseCount("--depth", flags.depth, 0);
  if (flags.localOnly) options.localOnly = true;
  if (flags.requireManifest) options.requireManifest = true;
  if (flags.scorer === false) options.scorer = false;
  if (flags.manifest !== undefined) {
    const { readManifestFile } = await import("../manifest/parse.ts");
    options.manifest = readManifestFile(flags.manifest);
  }
  if (flags.policy !== undefined) {
    const { readPolicyFile } = await import("../manifest/policy.ts");
    options.policy = readPolicyFile(flags.policy);
  }
  return options;
}

/** The time and memory that the flags allow one plugin. */
export function toAllowance(
  { timeout, memory }: ScanFlags,
): Pick<ScanOptions, "timeoutSeconds" | "memoryBytes"> {
  const memoryBytes = memory === undefined ? undefined : parseSize("--memory", memory);
  if (memoryBytes !== undefined && memoryBytes < LEAST_MEMORY_MB * 2 ** 20) {
    throw new UsageError(`--memory needs ${LEAST_MEMORY_MB}MB or more, got "${memory}".`);
  }
  return {
    ...timeout !== undefined && { timeoutSeconds: parseTimeout(timeout) },
    ...memoryBytes !== undefined && { memoryBytes },
  };
}

/** A flag's value as a whole number of at least `least`. */
export function parseCount(flag: string, text: string, least: number): number {
  if (/^\d{1,15}$/.test(text) && Number(text) >= least) return Number(text);
  throw new UsageError(`${flag} needs a whole number of ${least} or more, got "${text}".`);
}

function toLimits(flags: ScanFlags): Partial<Limits> {
  const { maxFileSize, maxTotalSize, maxUnpackedSize, maxFiles, maxArchiveDepth } = flags;
  const limits: Partial<Limits> = {};
  if (maxFileSize !== undefined) limits.fileBytes = parseSize("--max-file-size", maxFileSize);
  if (maxTotalSize !== undefined) limits.totalBytes = parseSize("--max-total-size", maxTotalSize);
  if (maxUnpackedSize !== undefined) {
    limits.unpackedBytes = parseSize("--max-unpacked-size", maxUnpackedSize);
  }
  if (maxFiles !== undefined) limits.files = parseCount("--max-files", maxFiles, 1);
  if (maxArchiveDepth !== undefined) {
    limits.archiveDepth = parseCount("--max-archive-depth", maxArchiveDepth, 0);
  }
  return limits;
}

function parseSize(flag: string, text: string): number {
  const [, amount, unit = ""] = /^(\d+(?:\.\d+)?) ?(?:([kmgt])i?)?b?$/i.exec(text) ?? [];
  const bytes = Math.floor(Number(amount) * 1024 ** UNITS.indexOf(unit.toLowerCase()));
  if (Number.isSafeInteger(bytes) && bytes > 0) return bytes;
  throw new UsageError(`${flag} needs a size such as 500KB, 64MB or 4GB, got "${text}".`);
}

function sizeOption(flag: string, what: string, bytes: number): OptionSpec {
  const summary = `the most to read of ${what} (default: ${bytes / 1024 ** 2}MB)`;
  return { flags: `${flag} <size>`, summary };
}
