import type { Manifest } from "../manifest/permissions.ts";
import type { Policy } from "../manifest/policy.ts";
import type { Limits } from "../plugin/limits.ts";
import type { Baseline } from "./baseline.ts";

export const DEFAULT_TIMEOUT_SECONDS = 60;
/** From 2048 MB on, V8 lets a heap grow to four times what is in use, and below that to twice. */
export const DEFAULT_MEMORY_BYTES = 2000 * 2 ** 20;

/** How to scan. Plain data, so that it can be sent to a worker. */
export interface ScanOptions {
  /** Used in place of the plugin's own manifest. */
  manifest?: Manifest;
  requireManifest?: boolean;
  policy?: Policy;
  baseline?: Baseline;
  /** The best grade that fails the gate. The default is C. */
  failOn?: "B" | "C" | "FAIL";
  /** How many packages deep imports are followed. The default is 5. */
  depth?: number;
  /** Leave out the remote entries of marketplaces. */
  localOnly?: boolean;
  /** Treat an imported dependency that is not installed as incomplete. */
  requireDependencies?: boolean;
  /** Record the hash of every file in the result. */
  hashFiles?: boolean;
  /** Set to false to grade by the rules alone. */
  scorer?: boolean;
  /** The longest that one plugin may take on a worker. The default is 60. */
  timeoutSeconds?: number;
  /** The most memory that one plugin may take on a worker. The default is 2000 MB. */
  memoryBytes?: number;
  limits?: Partial<Limits>;
}
