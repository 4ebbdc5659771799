import { join } from "node:path";
import { ExitCode, PlugfenceError, UsageError } from "../../errors.ts";
import { formatManifest, leastPermissions, spellPermissions } from "../../manifest/infer.ts";
import type { Permissions } from "../../manifest/permissions.ts";
import { explainInference, listDropped } from "../../report/inference.ts";
import { gapsOf, mainReason, pluginPath } from "../../report/summary.ts";
import { type IsolatedWorker, withIsolatedWorker } from "../../scan/isolated.ts";
import type { ScanResult } from "../../scan/result.ts";
import { type CommandSpec, type Invocation, TEXT_OR_JSON } from "../command.ts";
import { printJson, printNote, writeResult } from "../output.ts";
import { replaceFile } from "../../replace_file.ts";
import { READING_OPTIONS, type ScanFlags, toScanOptions } from "../scan_options.ts";

interface Flags extends ScanFlags {
  format: "text" | "json";
  write?: boolean;
}

const EXAMPLES_SHOWN = 3;

function run({ args: [target], options: flags }: Invocation<Flags>): Promise<number> {
  return withIsolatedWorker(async (worker) => {
    const options = { ...await toScanOptions(flags), localOnly: true, scorer: false };
    const result = onlyPlugin(target, (await worker.run("scan", target, options)).results);
    const needs = result.capabilityUses.filter((use) => use.mustDeclare);
    const permissions = leastPermissions(needs);

    if (flags.format === "json") {
      const { id: name, complete } = result;
      const details = { schemaVersion: 1, complete, needs, unread: gapsOf(result) };
      printJson({ name, permissions: spellPermissions(permissions), ...details });
    } else {
      writeResult(formatManifest(result.id, permissions));
    }
    printNote(explainInference(result, permissions));

    if (!result.complete) {
      const outcome = flags.write ? "nothing was written" : "the manifest may lack entries";
      printNote(`error: Not every file could be read, so ${outcome}. Mend what is listed above.`);
      return ExitCode.noAnswer;
    }
    if (flags.write) await save(worker, result, permissions);
    return ExitCode.passed;
  });
}

function onlyPlugin(target: string, all: ScanResult[]): ScanResult {
  // A plugin may be its own marketplace, and list others below it.
  const own = all.filter(({ root, kind }) =>
    root === "." && !/^(?:collection|marketplace)$/.test(kind)
  );
  const results = own.length === 1 ? own : all;
  if (results.length > 1) {
    const examples = results.filter(({ root }) => root !== ".").slice(0, EXAMPLES_SHOWN);
    throw new UsageError(
      `${target} holds several plugins, and each has a manifest of its own. ` +
        `Name one, such as ${examples.map(pluginPath).join(", ")}.`,
    );
  }
  const [result] = results;
  if (result && result.coverage.analyzed > 0) return result;
  const reason = result ? mainReason(result) : "it holds no plugin";
  throw new PlugfenceError(
    `Nothing to infer a manifest from in ${target}: ${reason}.`,
    ExitCode.noAnswer,
  );
}

async function save(
  worker: IsolatedWorker,
  result: ScanResult,
  permissions: Permissions,
): Promise<void> {
  if (!Deno.statSync(result.target).isDirectory) {
    throw new UsageError(`Cannot write into ${result.target}: --write needs the plugin's folder.`);
  }
  const folder = join(result.target, result.root);
  const { path, bytes, lostComments } = await worker.run(
    "planManifestEdit",
    folder,
    result.id,
    permissions,
  );
  replaceFile(path, bytes);
  printNote([`Wrote ${path}.`, ...listDropped(result, permissions)].join("\n"));
  for (const comment of lostComments) printNote(`Dropped with its entry: ${comment}`);
}

export default {
  name: "manifest",
  summary: "Print the least manifest that a plugin's code needs",
  arguments: [{ name: "<dir>", summary: "the plugin's folder or archive" }],
  options: [
    { flags: "--write", summary: "save it in plugin.json, and keep the rest of that file" },
    TEXT_OR_JSON,
    ...READING_OPTIONS,
  ],
  examples: ["plugfence manifest ./weather", "plugfence manifest ./weather --write"],
  run,
} satisfies CommandSpec<Flags>;
