import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const REPOSITORY = fileURLToPath(new URL("../..", import.meta.url));

/** The words that start plugfence: the source, or the build named by PLUGFENCE_UNDER_TEST. */
export const PLUGFENCE = (() => {
  const build = Deno.env.get("PLUGFENCE_UNDER_TEST");
  // With another home folder, Deno would otherwise ask the registry about installed packages.
  const deno = [Deno.execPath(), "run", "--allow-all", "--no-prompt", "--cached-only"];
  if (build === undefined) return [...deno, join(REPOSITORY, "main.ts")];
  return build.endsWith(".js")
    ? [...deno, "--no-config", "--unstable-worker-options", build]
    : [build];
})();

const SCRATCH = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "plugfence-" }));
globalThis.addEventListener("unload", () => Deno.removeSync(SCRATCH, { recursive: true }));

/** Makes a temporary folder that holds `files`, given as path to text, bytes or JSON data. */
export function makeFolder(files = {}) {
  const folder = Deno.makeTempDirSync({ dir: SCRATCH });
  for (const [path, content] of Object.entries(files)) {
    const file = join(folder, path);
    Deno.mkdirSync(dirname(file), { recursive: true });
    if (content instanceof Uint8Array) Deno.writeFileSync(file, content);
    else if (typeof content === "string") Deno.writeTextFileSync(file, content);
    else Deno.writeTextFileSync(file, JSON.stringify(content, null, 2));
  }
  return folder;
}

/** The environment of a test's child: never the real home folder. */
export function testEnvironment(extra = {}) {
  return {
    PATH: Deno.env.get("PATH"),
    HOME: makeFolder(),
    DENO_DIR: join(REPOSITORY, ".tools", "cache"),
    DENO_NO_UPDATE_CHECK: "1",
    ...extra,
  };
}

export function spawnPlugfence(args, { cwd = SCRATCH, env = {}, stdin = "null" } = {}) {
  return new Deno.Command(PLUGFENCE[0], {
    args: [...PLUGFENCE.slice(1), ...args],
    cwd,
    clearEnv: true,
    env: testEnvironment(env),
    stdin,
    stdout: "piped",
    stderr: "piped",
  }).spawn();
}

/** Runs the real command to its end. */
export async function plugfence(args, { input, ...options } = {}) {
  const child = spawnPlugfence(args, { ...options, stdin: input === undefined ? "null" : "piped" });
  // A command may exit before it has read its input.
  const fed = input === undefined
    ? undefined
    : new Blob([input]).stream().pipeTo(child.stdin).catch(() => {});
  const { code, stdout, stderr } = await child.output();
  await fed;
  const decoder = new TextDecoder();
  return { code, stdout: decoder.decode(stdout), stderr: decoder.decode(stderr), bytes: stdout };
}

/** Runs a bash script in which `plugfence` is the real command, for what needs pipes or limits. */
export async function plugfenceScript(script, cwd) {
  const words = PLUGFENCE.map((word) => `'${word}'`).join(" ");
  const { code, stdout, stderr } = await new Deno.Command("bash", {
    args: ["-c", `plugfence() { ${words} "$@"; }\n${script}`],
    cwd,
    clearEnv: true,
    env: testEnvironment(),
  }).output();
  const decoder = new TextDecoder();
  return { code, stdout: decoder.decode(stdout), stderr: decoder.decode(stderr) };
}

export const ON_LINUX = { ignore: Deno.build.os !== "linux" };
