import process from "node:process";
import { UsageError } from "../errors.ts";
import { ResolveError, resolveExecutable } from "../exec/resolve.ts";
import { capture } from "./run/capture.ts";

export const ENGINES = ["deno", "os"] as const;
export type Engine = typeof ENGINES[number];

/** What becomes of an undeclared access. Whatever is logged also halts the plugin. */
type Outcome = "blocked, logged" | "blocked" | "neither" | "refuses to start";

/** The ways in which `run` confines a plugin, and where each is used. */
export const SETUPS = [
  { id: "deno+os", engine: "deno", platform: "Linux with bubblewrap" },
  { id: "deno", engine: "deno", platform: "macOS, or Linux without bubblewrap" },
  { id: "os", engine: "os", platform: "Linux with bubblewrap" },
] as const;
type SetupId = typeof SETUPS[number]["id"];

export interface Enforcement {
  access: string;
  outcomes: Record<SetupId, Outcome>;
}

const LOGGED = "blocked, logged";
const REFUSED = "refuses to start";

function row(access: string, both: Outcome, deno: Outcome, os: Outcome): Enforcement {
  return { access, outcomes: { "deno+os": both, deno, os } };
}

/** What is blocked, what is also logged and what is neither. docs/run.md shows the same table. */
export const ENFORCEMENT: readonly Enforcement[] = [
  row("A variable that looks secret", LOGGED, LOGGED, "blocked"),
  row("Any other variable", "blocked", "blocked", "blocked"),
  row("A file, or a protected path", LOGGED, LOGGED, "blocked"),
  row("A new protected name deep in a folder", LOGGED, LOGGED, "neither"),
  row("An import of a file", LOGGED, LOGGED, "blocked"),
  row("Reading a system folder", LOGGED, LOGGED, "neither"),
  row("Reading a write-only path", LOGGED, LOGGED, "neither"),
  row("A host, by HTTP or HTTPS", LOGGED, LOGGED, LOGGED),
  row("A host, by a direct socket", LOGGED, LOGGED, "blocked"),
  row("A proxy that the plugin sets", "blocked", "neither", "blocked"),
  row("A link swapped after the check", "blocked", "neither", "blocked"),
  row("Starting a program", LOGGED, LOGGED, "neither"),
  row("Loading a native library", LOGGED, LOGGED, "neither"),
  row("A file, by a declared program", "blocked", REFUSED, "blocked"),
  row("A host, by a declared program", LOGGED, REFUSED, LOGGED),
  row("Registering a hook", "neither", "neither", "neither"),
  row("System details, CPU, memory", "neither", "neither", "neither"),
];

/** A tool that an engine needs: where it is, or what is wrong and how to mend it. */
type Tool = { path: string; problem?: undefined } | { path?: undefined; problem: string };

/** Whether an engine works on this machine. */
export interface EngineStatus {
  engine: Engine;
  works: boolean;
  /** The column of {@link ENFORCEMENT} that applies here, if it works. */
  setup?: SetupId;
  /** What it runs on, or the problem and its remedy. */
  detail: string;
}

/** Tries each engine's tools. It needs the `read`, `run`, `env` and `sys` permissions. */
export async function probeEngines(): Promise<EngineStatus[]> {
  const [deno, bubblewrap] = await Promise.all([findDeno(), findBubblewrap()]);
  const beneath = bubblewrap.path ? "inside bubblewrap" : "without bubblewrap";
  return [
    statusOf("deno", deno, bubblewrap.path ? "deno+os" : "deno", `${deno.path}, ${beneath}`),
    statusOf("os", bubblewrap, "os", `${bubblewrap.path}`),
  ];
}

function statusOf(engine: Engine, { problem }: Tool, setup: SetupId, detail: string): EngineStatus {
  return problem
    ? { engine, works: false, detail: problem }
    : { engine, works: true, setup, detail };
}

/** Whether this is a compiled binary, which has no permission broker and runs no scripts. */
export function isCompiled(): boolean {
  // Deno 1 has no such flag, and only its compiled form is supported.
  return Deno.build.standalone ?? true;
}

/** Finds a Deno with a permission broker: `given`, the one that runs us, or the one on PATH. */
export async function findDeno(given?: string): Promise<Tool> {
  if (Deno.build.os === "windows") return { problem: "run does not work on Windows. Use WSL 2." };
  if (given === undefined && !isCompiled() && hasBroker(Deno.version.deno)) {
    return { path: Deno.execPath() };
  }
  const remedy = "Install Deno 2.9 or later, or name it with --deno PATH.";
  let path: string;
  try {
    path = resolveExecutable("deno", { path: given });
  } catch (cause) {
    if (!(cause instanceof ResolveError)) throw cause;
    if (given !== undefined) throw new UsageError(cause.message, { cause });
    return { problem: `there is no deno on PATH. ${remedy}` };
  }
  // What is on PATH may be a wrapper, and only the program itself will work in the sandbox.
  const question = "console.log(Deno.version.deno + '\\n' + Deno.execPath())";
  const { output } = await capture(path, ["eval", "--no-config", question], {
    env: { ...process.env as Record<string, string>, DENO_NO_UPDATE_CHECK: "1" },
    cwd: "/",
  });
  const [version, program] = output.split("\n");
  if (program && hasBroker(version)) return { path: program };
  return { problem: `${path} is ${program ? `Deno ${version}` : "not a working Deno"}. ${remedy}` };
}

function hasBroker(version: string): boolean {
  const [major, minor] = version.split(".").map(Number);
  return major > 2 || (major === 2 && minor >= 9);
}

/** What cuts a sandbox off from the machine. A new session keeps it from typing at the terminal. */
export const ISOLATION = [
  "--unshare-all",
  "--cap-drop",
  "ALL",
  "--die-with-parent",
  "--new-session",
];

/** Finds bubblewrap and has it make a sandbox, which many kernels and containers forbid. */
export async function findBubblewrap(): Promise<Tool> {
  if (Deno.build.os !== "linux") {
    return { problem: "bubblewrap exists only on Linux. Use a Linux machine or container." };
  }
  let path: string;
  try {
    path = resolveExecutable("bwrap");
  } catch (error) {
    if (!(error instanceof ResolveError)) throw error;
    return { problem: "bubblewrap (bwrap) is not on PATH. Install it: apt install bubblewrap." };
  }
  const mounts = ["--ro-bind", "/", "/", "--proc", "/proc", "--dev", "/dev"];
  const trial = await capture(path, [...ISOLATION, ...mounts, "/bin/sh", "-c", "echo confined"]);
  if (trial.output === "confined\n") return { path };
  return {
    problem: `bubblewrap cannot make a sandbox here (${trial.complaint || "it gave no reason"}). ` +
      "Allow unprivileged user namespaces: on Ubuntu 24.04 give bwrap an AppArmor profile with " +
      "`userns`, and in Docker relax the seccomp, AppArmor and systempaths options.",
  };
}
