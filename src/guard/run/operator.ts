import { resolve } from "node:path";
import { UsageError } from "../../errors.ts";
import { readManifestFile } from "../../manifest/parse.ts";
import { listEntries, type Manifest } from "../../manifest/permissions.ts";
import type { Terms } from "../allowance.ts";
import { ConfinementError } from "../errors.ts";
import { parseGrant } from "../grants.ts";
import type { KnownPath } from "../protections.ts";
import { requireFolder, requireManifest } from "../terms.ts";
import type { PluginCommand } from "./command_line.ts";
import { runsFolder } from "./run_folder.ts";

/** What the operator said, as written on the command line. */
export interface OperatorFlags {
  manifest?: string;
  policy?: string;
  grant?: string[];
  log?: string;
}

/** Reads the manifest, the policy and the grants. */
export async function readTerms(folder: string, flags: OperatorFlags): Promise<Terms> {
  requireFolder(folder);
  const grants = (flags.grant ?? []).flatMap(parseGrant);
  // A policy's reader loads every rule, which would slow each start.
  const policy = flags.policy === undefined
    ? undefined
    : (await import("../../manifest/policy.ts")).readPolicyFile(flags.policy);
  const protect: KnownPath[] = [
    { path: `${runsFolder()}/`, label: "the sandboxes' own folder", hidden: true },
  ];
  if (flags.manifest === undefined) {
    return {
      folder,
      manifest: requireManifest(folder),
      policy,
      grants,
      protect,
      logFile: flags.log,
    };
  }
  const path = resolve(flags.manifest);
  protect.push({ path, label: "the plugin's manifest", hidden: false });
  const manifest = { ...readOperatorManifest(flags.manifest), source: path };
  return { folder, manifest, policy, grants, protect, logFile: flags.log };
}

function readOperatorManifest(file: string): Manifest {
  try {
    return readManifestFile(file);
  } catch (cause) {
    throw cause instanceof UsageError ? new ConfinementError(cause.message, { cause }) : cause;
  }
}

/** The files that a command starts from: a script, or a program and the script given to it. */
export function entryPointsOf(command: PluginCommand): string[] {
  const script = command.args.find((word) => !word.startsWith("-"));
  return command.engine === "os" && script ? [command.path, script] : [command.path];
}

export function namesTmp({ manifest, grants = [] }: Terms): boolean {
  return [...listEntries(manifest.permissions), ...grants]
    .some(({ kind, value }) => kind === "fs" && value.startsWith("$TMP"));
}
