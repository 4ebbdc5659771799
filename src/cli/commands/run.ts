import { basename, join } from "node:path";
import { describeCause, UsageError } from "../../errors.ts";
import { realPathOf } from "../../file_system.ts";
import { Allowance } from "../../guard/allowance.ts";
import { openLog } from "../../guard/event_log.ts";
import { learn } from "../../guard/learn/learn.ts";
import { PermissionGuard } from "../../guard/permission_guard.ts";
import { readCommand } from "../../guard/run/command_line.ts";
import { runConfined } from "../../guard/run/confine.ts";
import {
  entryPointsOf,
  namesTmp,
  type OperatorFlags,
  readTerms,
} from "../../guard/run/operator.ts";
import { BRIDGE_VARIABLE, runBridge } from "../../guard/sandbox/bridge.ts";
import { type Engine, ENGINES, isCompiled } from "../../guard/support.ts";
import { requireFolder } from "../../guard/terms.ts";
import { formatManifest } from "../../manifest/infer.ts";
import { locateManifestIn } from "../../manifest/locate.ts";
import { describeAccess, noPermissions } from "../../manifest/permissions.ts";
import { isSealKeyFile } from "../../seal/key.ts";
import { escapeControls } from "../../text/escape.ts";
import type { CommandSpec } from "../command.ts";
import { prepareLearntFile } from "../learnt_file.ts";
import { warnOfLossyWords } from "../lossy_words.ts";
import { printNote, writeResult } from "../output.ts";

interface Options extends OperatorFlags {
  engine?: Engine;
  deno?: string;
  learn?: boolean;
  output?: string;
}

const run: CommandSpec<Options> = {
  name: "run",
  summary: "Run a plugin inside its manifest",
  arguments: [{ name: "<dir>", summary: "the plugin's folder" }],
  trailing: "-- <command...>",
  options: [
    { flags: "--manifest <file>", summary: "enforce this manifest in place of the plugin's own" },
    { flags: "--policy <file>", summary: "the most that the plugin may have" },
    {
      flags: "--grant <kind=value>",
      summary: "allow one more env, net, fs, fs.read, fs.write or run (repeatable)",
      repeatable: true,
    },
    {
      flags: "--engine <engine>",
      summary: "the default is deno for JavaScript and TypeScript, and os for the rest",
      choices: ENGINES,
    },
    { flags: "--deno <path>", summary: "the Deno to launch, 2.9 or later" },
    { flags: "--log <file>", summary: "the log (default: ~/.claude/security-events.jsonl)" },
    { flags: "--learn", summary: "run a trusted plugin unconfined; print the manifest it needed" },
    { flags: "--output <file>", summary: "with --learn, save the manifest here" },
  ],
  examples: [
    "plugfence run ./weather -- node ./weather/server.js",
    "plugfence run ./notes --grant fs=~/notes -- python3 ./notes/server.py",
    "plugfence run ./weather --learn -- node ./weather/server.js",
  ],
  run({ args: [folder], options, trailing }) {
    const bridgeFolder = Deno.env.get(BRIDGE_VARIABLE);
    if (bridgeFolder && isCompiled() && !trailing) return runBridge(bridgeFolder);
    if (!trailing?.[0]) {
      throw new UsageError("Give the command after --, as in: plugfence run DIR -- node server.js");
    }
    warnOfLossyWords(trailing);
    return (options.learn ? learnManifest : enforceManifest)(folder, trailing, options);
  },
};
export default run;

async function enforceManifest(folder: string, words: string[], options: Options): Promise<number> {
  if (options.output !== undefined) throw new UsageError("--output goes only with --learn.");
  if (options.log === "") throw new UsageError("Cannot use an empty --log. Name a file.");
  const terms = await readTerms(folder, options);
  const command = readCommand(words, options.engine);
  const guard = new PermissionGuard({ ...terms, entryPoints: entryPointsOf(command) });
  if (options.log !== undefined) {
    const manifest = options.manifest ?? join(folder, terms.manifest.source);
    checkLog(options.log, [manifest, options.policy ?? [], entryPointsOf(command)].flat());
  }
  const { withheld } = guard.allowance;
  if (withheld.length > 0) {
    warn(`the policy withholds all or part of: ${withheld.map(describeAccess).join(", ")}.`);
  }
  return await runConfined(command, {
    guard,
    deno: options.deno,
    sharesTmp: namesTmp(terms),
    announce: (engine) => tell(`running ${guard.pluginId} under ${engine}`),
    warn,
  });
}

/** The operator should hear of a mistyped path now, and not at the first violation. */
function checkLog(logFile: string, inputs: string[]): void {
  if (isSealKeyFile(logFile) || inputs.some((input) => isSameFile(input, logFile))) {
    throw new UsageError(
      `Cannot log to ${logFile}: it is a seal key or a file that this run starts from, ` +
        "and an event would spoil it. Name another file.",
    );
  }
  try {
    openLog(logFile).close();
  } catch (error) {
    warn(`cannot write the log ${logFile}: ${describeCause(error)}. A violation will still halt.`);
  }
}

async function learnManifest(folder: string, words: string[], options: Options): Promise<number> {
  const limit = (["manifest", "policy", "grant"] as const).find((flag) => flag in options);
  if (limit) {
    throw new UsageError(`--learn enforces nothing, so it cannot be used with --${limit}.`);
  }
  requireFolder(folder);
  const command = readCommand(words, options.engine);
  const { output, log } = options;
  if (output && log && isSameFile(output, log)) {
    throw new UsageError(`Cannot write to ${output}: it is the log. Name another file.`);
  }
  const save = output === undefined ? writeResult : prepareLearntFile(output);
  const allowance = new Allowance({
    folder,
    manifest: { name: undefined, source: "", permissions: noPermissions() },
    entryPoints: entryPointsOf(command),
    logFile: options.log,
  });
  const lookup = locateManifestIn(folder);
  const name = (lookup.status === "found" && lookup.manifest.name) ||
    basename(allowance.folders.plugin);
  const diverted = output ? "" : ". Its standard output goes to standard error";
  const { permissions, obstacles, blindSpot, exitCode } = await learn(command, {
    allowance,
    deno: options.deno,
    stdout: output ? undefined : Deno.stderr.writable,
    announce: () =>
      tell(`learning from ${name} under engine ${command.engine}, unconfined${diverted}`),
  });

  const manifest = formatManifest(name, permissions);
  try {
    save(manifest);
  } catch (error) {
    // It may have taken a long session to learn.
    if (output) printNote(`plugfence: this manifest could not be saved:\n${manifest.trimEnd()}`);
    throw error;
  }
  obstacles.forEach(warn);
  if (blindSpot) {
    warn(
      `the manifest may be incomplete, as ${blindSpot} could not be watched. ` +
        `Compare it with "plugfence manifest ${folder}".`,
    );
  }
  if (exitCode !== 0) warn(`the plugin ended with ${exitCode}, so it may need more than this.`);
  return exitCode;
}

function isSameFile(left: string, right: string): boolean {
  return realPathOf(left) === realPathOf(right) && realPathOf(left) !== "/dev/null";
}

function tell(message: string): void {
  printNote(`plugfence: ${escapeControls(message)}`);
}

function warn(message: string): void {
  tell(`warning: ${message}`);
}
