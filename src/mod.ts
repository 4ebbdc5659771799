/**
 * plugfence as a library: the scanner, manifests, the guard, seals, witnesses, the executable
 * resolver and the entrypoint classifier. docs/library.md has an example of each.
 *
 * Importing this module does nothing, and no function in it drops a permission, prints or exits.
 *
 * ```ts
 * import { scanPlugin } from "@plugfence/plugfence";
 *
 * const { passed, grade, findings } = await scanPlugin("./plugins/weather");
 * console.log(passed, grade, findings.length); // true A 0
 * ```
 *
 * @module
 */

export { ExitCode, PlugfenceError, UsageError } from "./errors.ts";
export { VERSION } from "./version.ts";

export { DEFAULT_LIMITS, type Limits } from "./plugin/limits.ts";
export { buildReport } from "./report/json.ts";
export { type AcceptedFinding, type Baseline, readBaselineFile } from "./scan/baseline.ts";
export type { ScanOptions } from "./scan/options.ts";
export {
  type CapabilityUse,
  type Confidence,
  type EntryPoint,
  type Finding,
  type Grade,
  GRADES,
  type Place,
  type Reach,
  type ScanReport,
  type ScanResult,
  SEVERITIES,
  type Severity,
  type Skipped,
  type Snippet,
  type TraceStep,
} from "./scan/result.ts";
export { scanPlugin, scanTargets } from "./scan/scan.ts";

export { type Diff, diffResults, type PluginDiff } from "./manifest/diff.ts";
export { formatManifest, leastPermissions } from "./manifest/infer.ts";
export { permits } from "./manifest/match.ts";
export { readManifestFile } from "./manifest/parse.ts";
export type { Access, Manifest, PermissionKind, Permissions } from "./manifest/permissions.ts";
export { type Policy, readPolicyFile } from "./manifest/policy.ts";

export { ConfinementError } from "./guard/errors.ts";
export { type EventLog, readEventLog, type SecurityEvent } from "./guard/event_log.ts";
export { parseGrant } from "./guard/grants.ts";
export { type GuardOptions, PermissionGuard, VIOLATION_EVENT } from "./guard/permission_guard.ts";
export { PermissionViolationError } from "./guard/violation.ts";

export { LedgerError, SealError, type SealFailure } from "./seal/errors.ts";
export { createSession } from "./seal/session.ts";
export {
  type KeyValueStore,
  SealedStore,
  type SealedStoreOptions,
  SHARED_NAMESPACES,
} from "./seal/store.ts";
export { stampWitness, verifyWitness, type Witness, type WitnessCheck } from "./seal/witness.ts";

export {
  type Classification,
  classifyEntrypointResult,
  type ClassifyOptions,
  type EntrypointResult,
  type Verdict,
} from "./exec/classify.ts";
export {
  type Candidate,
  type Resolution,
  ResolveError,
  resolveExecutable,
  type ResolveFailure,
  type ResolveOptions,
  traceExecutable,
} from "./exec/resolve.ts";
export { runEntrypoint, type RunOptions } from "./exec/run.ts";
export {
  ProbeError,
  probeExecutable,
  verifyEntrypoint,
  type VerifyOptions,
} from "./exec/verify.ts";
