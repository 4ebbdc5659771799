import type { Access, Manifest, PermissionKind } from "../manifest/permissions.ts";

/** The harm that a finding stands for, least first. */
export const SEVERITIES = ["low", "medium", "high", "critical"] as const;
export type Severity = typeof SEVERITIES[number];

/** Whether a finding of this severity gives a grade of C or FAIL. */
export function isBlocking(severity: Severity): boolean {
  return severity === "high" || severity === "critical";
}

/** How sure we are that a finding is real. */
export type Confidence = "low" | "medium" | "high";

/** Grades, best first. */
export const GRADES = ["A", "B", "C", "FAIL"] as const;
export type Grade = typeof GRADES[number];

/** Reaches, the surest to run first. */
export const REACHES = ["automatic", "instructed", "dormant"] as const;

/** Whether something runs by itself, because text says so, or not at all. */
export type Reach = typeof REACHES[number];

/** A place in a file. Lines and columns count from 1, and `endColumn` is exclusive. */
export interface Place {
  /** Relative to the plugin's root, with forward slashes. */
  file: string;
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
}

/** The first line of a place, masked, escaped and cut to a readable length. */
export interface Snippet {
  text: string;
  /** The part of `text` to underline, as offsets. */
  start: number;
  end: number;
}

/** One step on the way to a finding: an import, a source, a hop or a sink. */
export interface TraceStep extends Place {
  note: string;
  snippet?: Snippet;
}

/** A threat, or a capability that the manifest does not declare. */
export interface Finding extends Place {
  rule: string;
  severity: Severity;
  confidence: Confidence;
  message: string;
  reach: Reach;
  /** Follows the content: it survives moved lines and changes with the code. */
  fingerprint: string;
  snippet?: Snippet;
  trace: TraceStep[];
  /** The dependency that holds the code, if it is not the plugin's own. */
  package?: string;
}

/** Where a capability is first used. */
export interface CapabilityUse extends Access {
  file: string;
  line: number;
  reach: Reach;
  package?: string;
  /** False for what is only listed, such as a library's own use of `$INPUT`. */
  mustDeclare: boolean;
}

/** Something that the host or a package manager loads or starts. */
export interface EntryPoint {
  /** For example `hook PreToolUse`, `MCP server db` or `postinstall script`. */
  label: string;
  file: string;
  line: number;
  reach: Reach;
}

/** Something that was not fully analysed. */
export interface Skipped {
  file: string;
  reason: string;
  /** A `note` costs nothing, `partial` caps the grade at B, and `incomplete` withholds it. */
  effect: "note" | "partial" | "incomplete";
  /** Set where a caller acts on the cause. */
  cause?:
    | "not-installed"
    | "too-deep"
    | "unparsed"
    | "remote"
    | "limit"
    | "timeout"
    | "crash"
    | "empty";
}

/** The verdict on one plugin. */
export interface ScanResult {
  /** As given on the command line. */
  target: string;
  /** The plugin's folder, relative to the target. */
  root: string;
  id: string;
  kind: string;
  passed: boolean;
  /** Null when the scan is incomplete and found nothing that blocks. */
  grade: Grade | null;
  complete: boolean;
  findings: Finding[];
  capabilities: Record<PermissionKind, string[]>;
  capabilityUses: CapabilityUse[];
  entryPoints: EntryPoint[];
  manifest: Manifest | null;
  coverage: { analyzed: number; skipped: Skipped[] };
  /** How many findings a baseline hid. */
  hidden: number;
  /** SHA-256 of each file as it was read, when `hashFiles` asks for it. */
  files?: Record<string, string>;
}

/** What `--format json` prints. */
export interface ScanReport {
  schemaVersion: 1;
  passed: boolean;
  results: ScanResult[];
  /** Remote marketplace entries that `--local-only` left out. */
  remoteSkipped: number;
}
