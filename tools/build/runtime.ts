import { existsSync } from "node:fs";
import { join } from "node:path";
import { ResolveError, resolveExecutable } from "../../src/exec/resolve.ts";
import { BuildError, capture, ROOT } from "./project.ts";

/** The last Deno on conda-forge that can serve as its own runtime. */
const COMPAT_VERSION = "1.41.0";
const COMPAT_PREFIX = join(ROOT, ".tools", "compat");
const PROBE_SECONDS = 4;

/** What a binary is compiled with, and runs on. */
export interface Runtime {
  version: string;
  /** The `deno` that compiles. */
  compiler: string;
  /** A local copy of the runtime. Without one, the compiler downloads it. */
  denort?: string;
  /** What this runtime needs beyond the flags of every build. */
  flags: string[];
  /** These win over those of every build. */
  v8Flags?: string[];
  /** Those of every build that its V8 is too old to know. */
  unknownV8Flags?: RegExp;
}

export const PINNED: Runtime = { version: Deno.version.deno, compiler: Deno.execPath(), flags: [] };

/** Gives the runtime that `wanted` names. `auto` prefers the pinned one, and says why if not. */
export async function chooseRuntime(wanted: string): Promise<Runtime> {
  if (!["auto", "pinned", "compat"].includes(wanted)) {
    throw new BuildError(`RUNTIME must be auto, pinned or compat, not "${wanted}".`);
  }
  const denort = Deno.env.get("DENORT_BIN") || undefined;
  if (denort && !existsSync(denort)) throw new BuildError(`DENORT_BIN ${denort} does not exist.`);
  if (wanted === "compat") return compatRuntime(denort);

  const obstacle = denort
    ? await isCompat(denort) && `DENORT_BIN is Deno ${COMPAT_VERSION}`
    : await findObstacle(Deno.build.target);
  if (!obstacle) return { ...PINNED, denort };
  const reason = `Cannot build on Deno ${PINNED.version}: ${obstacle}.`;
  if (wanted === "pinned") throw new BuildError(`${reason} See docs/install.md.`);
  console.error(
    `${reason}\nMaking the compat build instead. Its runtime, Deno ${COMPAT_VERSION}, is old and ` +
      "lacks security fixes: see docs/install.md.",
  );
  return compatRuntime(denort);
}

/** Why `deno compile` could not get its runtime, if so. It would itself wait for minutes. */
export async function findObstacle(target: string): Promise<string | undefined> {
  const archive = `release/v${PINNED.version}/denort-${target}.zip`;
  const cache = Deno.env.get("DENO_DIR");
  if (cache && existsSync(join(cache, "dl", archive))) return undefined;
  const url = `https://dl.deno.land/${archive}`;
  try {
    const signal = AbortSignal.timeout(PROBE_SECONDS * 1000);
    const { ok, status } = await fetch(url, { method: "HEAD", signal });
    return ok ? undefined : `the runtime cannot be downloaded (${url} answered ${status})`;
  } catch {
    return `the runtime cannot be downloaded (no answer from ${url})`;
  }
}

async function compatRuntime(given: string | undefined): Promise<Runtime> {
  const deno = given ?? await installCompat();
  if (!await isCompat(deno)) {
    const remedy = given ? "Correct DENORT_BIN, or unset it" : `Delete ${COMPAT_PREFIX}`;
    throw new BuildError(`The compat build needs Deno ${COMPAT_VERSION}, not ${deno}. ${remedy}.`);
  }
  const flags = ["--unstable-fs", "--unstable-net"];
  const v8Flags = [
    // A full heap would end the process. The pool stops a plugin at `--memory`, well before that.
    "--max-old-space-size=32768",
    // This V8 has no middle tier of compiler, so the top one has to start early, and inline little.
    "--invocation-count-for-turbofan=1000",
    "--minimum-invocations-after-ic-update=200",
    "--max-inlined-bytecode-size-cumulative=200",
  ];
  const unknownV8Flags = /-context-cells$|-maglev-/;
  return { version: COMPAT_VERSION, compiler: deno, denort: deno, flags, v8Flags, unknownV8Flags };
}

async function isCompat(deno: string): Promise<boolean> {
  // A bare runtime cannot be run, so it tells no version.
  const answer = await capture(deno, { args: ["--version"] }).catch(() => "");
  return answer.startsWith(`deno ${COMPAT_VERSION} `);
}

async function installCompat(): Promise<string> {
  const deno = join(COMPAT_PREFIX, "bin", "deno");
  if (existsSync(deno)) return deno;
  const micromamba = findMicromamba();
  console.error(`Installing Deno ${COMPAT_VERSION} from conda-forge into .tools/compat`);
  await capture(micromamba, {
    args: [
      ...["create", "--yes", "--quiet", "--prefix", COMPAT_PREFIX],
      ...["--channel", "conda-forge", `deno=${COMPAT_VERSION}`],
    ],
  });
  return deno;
}

function findMicromamba(): string {
  try {
    return resolveExecutable("micromamba");
  } catch (cause) {
    if (!(cause instanceof ResolveError)) throw cause;
    throw new BuildError(
      `The compat build needs conda-forge's Deno ${COMPAT_VERSION}. Put micromamba on PATH, or run ` +
        `\`conda create -p DIR -c conda-forge deno=${COMPAT_VERSION}\` and set ` +
        "DENORT_BIN=DIR/bin/deno.",
      { cause },
    );
  }
}
