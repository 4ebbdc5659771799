// Puts each known defect back, one at a time, in a temporary copy, and fails unless its tests do.
import { cpSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./build/project.ts";
import { type Defect, DEFECTS } from "./mutate_defects.ts";

const LINKED = ["node_modules", ".tools"];
const LEFT_OUT = [".git", "dist"];

function copyRepository(copy: string): void {
  for (const { name } of Deno.readDirSync(ROOT)) {
    const [from, to] = [join(ROOT, name), join(copy, name)];
    if (LINKED.includes(name)) Deno.symlinkSync(from, to);
    else if (!LEFT_OUT.includes(name)) {
      cpSync(from, to, { recursive: true, verbatimSymlinks: true });
    }
  }
}

function runDeno(copy: string, args: string[]): { success: boolean; output: string } {
  // A build under test would not hold the defect.
  const { PLUGFENCE_UNDER_TEST: _, ...env } = Deno.env.toObject();
  const { success, stdout, stderr } = new Deno.Command(Deno.execPath(), {
    args,
    cwd: copy,
    clearEnv: true,
    env,
  }).outputSync();
  return { success, output: [stdout, stderr].map((it) => new TextDecoder().decode(it)).join("") };
}

function runTests(copy: string, files: string[]) {
  return runDeno(copy, ["test", "-A", "--no-check", "--fail-fast", "--parallel", ...files]);
}

/** Gives what is wrong, or undefined if every test file noticed the defect. */
function tryDefect(copy: string, { file, find, replace, tests }: Defect): string | undefined {
  const path = join(copy, file);
  const original = Deno.readTextFileSync(path);
  const parts = original.split(find);
  if (parts.length !== 2) return `its text occurs ${parts.length - 1} times in ${file}, not once`;
  Deno.writeTextFileSync(path, parts.join(replace));
  try {
    // Any test would fail on a file that does not load, and that would prove nothing.
    const loaded = runDeno(copy, ["eval", `await import("./${file}")`]);
    if (!loaded.success) return `${file} no longer loads:\n${loaded.output}`;
    const green = tests.filter((test) => runTests(copy, [test]).success);
    if (tests.length === 0) return "it names no tests";
    return green.length > 0 ? `${green.join(" and ")} stayed green` : undefined;
  } finally {
    Deno.writeTextFileSync(path, original);
  }
}

function mutate(copy: string, defects: Defect[]): boolean {
  copyRepository(copy);
  const baseline = runTests(copy, [...new Set(defects.flatMap(({ tests }) => tests))]);
  if (!baseline.success) {
    console.error(`${baseline.output}\nThe tests fail with no defect put in. Mend them first.`);
    return false;
  }
  let caught = 0;
  for (const defect of defects) {
    const problem = tryDefect(copy, defect);
    console.log(problem ? `FAILED  ${defect.name}: ${problem}` : `caught  ${defect.name}`);
    if (!problem) caught++;
  }
  console.log(`${caught} of ${defects.length} defects caught`);
  return caught === defects.length;
}

const [only = ""] = Deno.args;
const chosen = DEFECTS.filter(({ name }) => name.includes(only));
if (chosen.length === 0) {
  console.error(`No defect's name holds "${only}". See tools/mutate_defects.ts.`);
  Deno.exit(1);
}
const scratch = Deno.makeTempDirSync({ prefix: "plugfence-mutate-" });
try {
  Deno.exitCode = mutate(scratch, chosen) ? 0 : 1;
} finally {
  Deno.removeSync(scratch, { recursive: true });
}
