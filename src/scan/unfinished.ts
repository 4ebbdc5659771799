import { basename, resolve } from "node:path";
import type { Identity } from "../plugin/identity.ts";
import type { PluginRef } from "../plugin/plugin.ts";
import { escapeControls } from "../text/escape.ts";
import { maskSecrets } from "../text/mask.ts";
import { DEFAULT_MEMORY_BYTES, DEFAULT_TIMEOUT_SECONDS, type ScanOptions } from "./options.ts";
import type { Ending } from "./pool_worker.ts";
import type { ScanResult, Skipped } from "./result.ts";

const LONGEST_MESSAGE = 300;

type Stop = Extract<Ending, { stopped: string }>;

/** The result of a plugin whose scan did not finish. It never has a grade. */
export function unfinishedResult(
  ref: PluginRef,
  identity: Identity | undefined,
  stop: Stop,
  options: ScanOptions,
): ScanResult {
  const { target, root } = ref;
  const { reason, cause } = explain(stop, options);
  const shown = escapeControls(maskSecrets(reason).slice(0, LONGEST_MESSAGE));
  return {
    target,
    root,
    id: identity?.id ?? fallbackId(ref),
    kind: identity?.kind ?? (stop.stopped === "refused" ? "missing" : "unknown"),
    passed: false,
    grade: null,
    complete: false,
    findings: [],
    capabilities: { env: [], net: [], fs: [], hooks: [], run: [] },
    capabilityUses: [],
    entryPoints: [],
    manifest: null,
    coverage: { analyzed: 0, skipped: [{ file: ".", reason: shown, effect: "incomplete", cause }] },
    hidden: 0,
  };
}

/** What a plugin is called before any of its files is read. */
export function fallbackId({ target, root, name }: PluginRef): string {
  return name ?? basename(resolve(target, root));
}

function explain(stop: Stop, options: ScanOptions): Pick<Skipped, "reason" | "cause"> {
  const { timeoutSeconds = DEFAULT_TIMEOUT_SECONDS, memoryBytes = DEFAULT_MEMORY_BYTES } = options;
  switch (stop.stopped) {
    case "timeout":
      return {
        reason: `timed out: over the limit of ${timeoutSeconds} s a plugin; raise --timeout`,
        cause: "timeout",
      };
    case "memory":
      return {
        reason: `over the limit of ${Math.ceil(memoryBytes / 2 ** 20)} MB of memory a plugin; ` +
          "raise --memory",
        cause: "limit",
      };
    case "crash":
      return { reason: `plugfence failed while scanning it: ${stop.message}`, cause: "crash" };
    case "refused":
      return { reason: stop.message };
  }
}
