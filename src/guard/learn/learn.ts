import { basename, delimiter, join } from "node:path";
import type { Allowance } from "../allowance.ts";
import type { Judge } from "../run/broker.ts";
import type { PluginCommand, ProgramCommand, ScriptCommand } from "../run/command_line.ts";
import { prepareDeno, requireDeno } from "../run/deno_launch.ts";
import { programAccess } from "../run/enforcing_judge.ts";
import { listModules } from "../run/module_graph.ts";
import { type Launch, startDirectly, supervise } from "../run/plugin_process.ts";
import { RunFolder } from "../run/run_folder.ts";
import { readInterpreter } from "../run/runtime.ts";
import { SignalRelay } from "../run/signal_relay.ts";
import { WorkingFolders } from "../run/working_folders.ts";
import { proxyVariables, serveProxy } from "../sandbox/proxy.ts";
import { installPythonTrace, replayPythonTrace } from "./python_trace.ts";
import { type Lesson, Recorder } from "./recorder.ts";

interface LearnOptions {
  /** One that declares nothing. */
  allowance: Allowance;
  /** The Deno that the operator named. */
  deno?: string;
  /** Where the plugin's standard output goes, if not to ours. */
  stdout?: WritableStream<Uint8Array>;
  /** Told just before the start. */
  announce(): void;
}

interface Learnt extends Lesson {
  exitCode: number;
  /** What could not be watched, and so may be missing. */
  blindSpot?: string;
}

interface Session extends LearnOptions {
  runFolder: RunFolder;
  signals: SignalRelay;
}

/** Runs a trusted plugin with nothing in its way, and tells what it needed. */
export async function learn(command: PluginCommand, options: LearnOptions): Promise<Learnt> {
  const session = { ...options, runFolder: new RunFolder(), signals: new SignalRelay() };
  try {
    return await (command.engine === "deno"
      ? watchDeno(command, session)
      : watchOs(command, session));
  } finally {
    await session.runFolder.release();
    session.signals.close();
  }
}

async function watchDeno(command: ScriptCommand, session: Session): Promise<Learnt> {
  const { allowance, runFolder } = session;
  const deno = await requireDeno(session.deno);
  const cache = join(runFolder.path, "cache");
  const judge: Judge = {
    variable: (name) => recorder.variable(name),
    forbidden: (refusal) => recorder.forbidden(refusal),
    access: (access) =>
      recorder.access(access.kind === "run" ? programAccess(access.value, deno) : access),
  };
  const env = Deno.env.toObject();
  const launch = prepareDeno(command, {
    ...{ deno, runFolder, cache, env, judge, tmp: allowance.folders.tmp },
    workingFolders: new WorkingFolders(allowance.folders.project, "/proc"),
  });
  const recorder = createRecorder(allowance, launch);
  for (const value of await listModules(deno, command.path, cache)) {
    recorder.access({ kind: "fs", mode: "read", value });
  }
  const exitCode = await runToEnd(launch, session);
  const lesson = recorder.conclude();
  return { ...lesson, exitCode, blindSpot: blindSpotOf(lesson) };
}

async function watchOs(command: ProgramCommand, session: Session): Promise<Learnt> {
  const { allowance, runFolder } = session;
  const listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  const trace = join(runFolder.path, "python");
  installPythonTrace(trace);
  const { NO_PROXY: _upper, no_proxy: _lower, ...inherited } = Deno.env.toObject();
  const env = {
    ...inherited,
    ...proxyVariables(listener.addr),
    PYTHONPATH: [trace, inherited.PYTHONPATH].filter(Boolean).join(delimiter),
    PYTHONDONTWRITEBYTECODE: "1",
  };
  const launch = { program: command.path, args: command.args, env };
  const recorder = createRecorder(allowance, launch);
  const check = (value: string): void => recorder.access({ kind: "net", value });
  runFolder.serve(listener, (client) => serveProxy(client, { check }));

  const exitCode = await runToEnd(launch, session);
  const isTraced = replayPythonTrace(trace, recorder, `127.0.0.1:${listener.addr.port}`);
  const lesson = recorder.conclude();
  const names = [command.path, readInterpreter(command.path) ?? ""].map((path) => basename(path));
  const blindSpot = isTraced && names.some((name) => name.startsWith("python"))
    ? blindSpotOf(lesson)
    : `the files, variables, programs and direct sockets that ${names[0]} used`;
  return { ...lesson, exitCode, blindSpot };
}

function createRecorder(allowance: Allowance, { env }: Launch): Recorder {
  const names = Object.keys(env);
  return new Recorder(allowance, names, names.filter((name) => env[name] !== Deno.env.get(name)));
}

function runToEnd(launch: Launch, { announce, stdout, signals }: Session): Promise<number> {
  announce();
  return supervise(() => startDirectly(launch, stdout), signals);
}

function blindSpotOf({ permissions: { run } }: Lesson): string | undefined {
  return run.length > 0 ? `what the programs that it started (${run.join(", ")}) used` : undefined;
}
