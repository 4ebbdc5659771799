import { delimiter, join } from "node:path";
import { permits } from "../../manifest/match.ts";
import { ConfinementError } from "../errors.ts";
import { anchorPath, packagesAround, resolveLinks } from "../paths.ts";
import { type PermissionGuard, VIOLATION_EVENT } from "../permission_guard.ts";
import { listDeclared, mountDeclared } from "../sandbox/declared_paths.ts";
import { layOut } from "../sandbox/layout.ts";
import { proxyVariables, serveProxy } from "../sandbox/proxy.ts";
import { PROXY, Routes } from "../sandbox/routes.ts";
import { hostsFile, Sandbox, scratchFolder } from "../sandbox/sandbox.ts";
import { View } from "../sandbox/view.ts";
import { findBubblewrap } from "../support.ts";
import type { PluginCommand, ProgramCommand, ScriptCommand } from "./command_line.ts";
import { prepareDeno, requireDeno } from "./deno_launch.ts";
import { enforcingJudge } from "./enforcing_judge.ts";
import { listModules } from "./module_graph.ts";
import { type Start, startDirectly, supervise } from "./plugin_process.ts";
import { RunFolder } from "./run_folder.ts";
import { locateRuntime, type Runtime } from "./runtime.ts";
import { SignalRelay } from "./signal_relay.ts";
import { WorkingFolders } from "./working_folders.ts";

interface ConfineOptions {
  guard: PermissionGuard;
  /** The Deno that the operator named. */
  deno?: string;
  /** The plugin has been given `$TMP`, or a part of it, so it must see the real one. */
  sharesTmp: boolean;
  /** Told, just before the start, what confines the plugin. */
  announce(engine: string): void;
  warn(message: string): void;
}

interface Run extends ConfineOptions {
  runFolder: RunFolder;
  signals: SignalRelay;
}

/** A sandbox that is ready for its plugin. */
interface Prepared {
  sandbox: Sandbox;
  routes: Routes;
  runtime: Runtime;
  env: Record<string, string>;
}

/**
 * Runs a plugin inside its manifest, and gives its exit code.
 *
 * @throws {PermissionViolationError} once it has been halted.
 * @throws {ConfinementError} if it cannot be confined. Nothing of it has run then.
 */
export async function runConfined(
  command: PluginCommand,
  options: ConfineOptions,
): Promise<number> {
  const { guard } = options;
  const run = { ...options, runFolder: new RunFolder(), signals: new SignalRelay() };
  try {
    const start =
      await (command.engine === "deno" ? setUpDeno(command, run) : setUpOs(command, run));
    const halted = new Promise<never>((_, reject) => {
      guard.once(VIOLATION_EVENT, () => reject(guard.violation));
    });
    const code = await supervise(start, run.signals, halted);
    guard.checkRunning();
    return code;
  } finally {
    await run.runFolder.release();
    run.signals.close();
  }
}

async function setUpOs(command: ProgramCommand, run: Run): Promise<Start> {
  const { path, problem } = await findBubblewrap();
  if (path === undefined) throw new ConfinementError(`Cannot use the os engine: ${problem}`);
  const { sandbox, routes, runtime, env } = await openSandbox(path, command, command.path, run);
  for (const address of run.guard.allowance.permissions.net) await routes.open(address);
  run.announce("engine os (bubblewrap)");
  return () => sandbox.start({ program: runtime.programs[0], args: command.args, env });
}

async function setUpDeno(command: ScriptCommand, run: Run): Promise<Start> {
  const { guard, runFolder, warn } = run;
  const { allowance } = guard;
  const { folders, permissions } = allowance;
  const cache = join(runFolder.path, "cache");
  const [deno, bubblewrap] = await Promise.all([
    checkModules(command, cache, run),
    findBubblewrap(),
  ]);
  const common = { deno, runFolder, allowance, tmp: folders.tmp };
  if (bubblewrap.path !== undefined) {
    const { sandbox, routes, env } = await openSandbox(bubblewrap.path, command, deno, run);
    run.announce("engine deno, inside bubblewrap");
    const launch = prepareDeno(command, {
      ...common,
      env,
      cache: scratchFolder(runFolder),
      judge: enforcingJudge(guard, deno, { routes, scratch: scratchFolder(runFolder) }),
      workingFolders: new WorkingFolders(folders.project, sandbox.processFolder),
    });
    return () => sandbox.start(launch);
  }
  if (permissions.run.length > 0) {
    throw new ConfinementError(
      `Cannot confine the programs that the plugin may run (${permissions.run.join(", ")}): ` +
        `${bubblewrap.problem} Or give a manifest without "run".`,
    );
  }
  // The view goes unused, but the plugin finds the same folders made as in a sandbox.
  const layout = { view: new View(), allowance, runFolder, isBrokered: true, warn };
  mountDeclared(listDeclared(layout), layout);
  run.announce("engine deno, without bubblewrap");
  const launch = prepareDeno(command, {
    ...common,
    env: allowedVariables(guard),
    cache,
    judge: enforcingJudge(guard, deno),
    workingFolders: new WorkingFolders(folders.project, "/proc"),
  });
  return () => startDirectly(launch);
}

/** Halts the plugin if it imports an undeclared file. Gives the Deno that will run it. */
async function checkModules(command: ScriptCommand, cache: string, run: Run): Promise<string> {
  const deno = await requireDeno(run.deno);
  for (const file of await listModules(deno, resolveLinks(command.path), cache)) {
    run.guard.checkFs(file, "read");
  }
  return deno;
}

async function openSandbox(
  bubblewrap: string,
  command: PluginCommand,
  program: string,
  { guard, runFolder, signals, sharesTmp, warn }: Run,
): Promise<Prepared> {
  const { allowance } = guard;
  const { folders, permissions } = allowance;
  const runtime = await locateRuntime([program, ...permissions.run], folders.plugin, folders.home);
  const packages = runtime.programs.flatMap((path) => packagesAround(resolveLinks(path)) ?? []);
  const view = new View();
  const isBrokered = command.engine === "deno" && permissions.run.length === 0;
  // From here on there are placeholders in the user's folders, which Ctrl-C must not leave behind.
  signals.open();
  layOut({ view, allowance, runFolder, isBrokered, warn }, [...runtime.paths, ...packages]);
  for (const word of command.args) {
    if (word.includes("/")) view.addLinksTo(anchorPath(word, folders.project));
  }

  const check = (value: string): void => guard.check({ kind: "net", value });
  const proxy = runFolder.listen(join(runFolder.shared, "proxy"));
  runFolder.serve(proxy, (client) => serveProxy(client, { check }));
  const sandbox = await Sandbox.open(bubblewrap, view, runFolder);
  await sandbox.listen(PROXY.hostname, PROXY.port);

  const { NO_PROXY: _upper, no_proxy: _lower, ...env } = allowedVariables(guard);
  if (!isBrokered && !sharesTmp) env.TMPDIR = scratchFolder(runFolder);
  if (runtime.searchFirst.length > 0) env.PATH = [...runtime.searchFirst, env.PATH].join(delimiter);
  const routes = new Routes(sandbox, hostsFile(runFolder));
  return { sandbox, routes, runtime, env: { ...env, ...proxyVariables(PROXY) } };
}

function allowedVariables({ allowance }: PermissionGuard): Record<string, string> {
  const isAllowed = ([value]: [string, string]): boolean =>
    permits(allowance.permissions, { kind: "env", value });
  return Object.fromEntries(Object.entries(Deno.env.toObject()).filter(isAllowed));
}
