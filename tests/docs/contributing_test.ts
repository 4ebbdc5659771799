import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { makeFolder, REPOSITORY } from "../support/cli.ts";
import { succeed } from "../packaging/support.ts";

Deno.test("the rule that CONTRIBUTING.md adds passes its fixtures", async () => {
  const page = Deno.readTextFileSync(join(REPOSITORY, "CONTRIBUTING.md"));
  const files = [...page.matchAll(/^`(\S+)`:\n\n```\w+\n([^]*?)^```$/gm)];
  const cwd = makeFolder(Object.fromEntries(files.map(([, path, text]) => [path, text])));
  for (const path of ["deno.json", "src", "tests/support", "tests/rule_fixtures_test.ts"]) {
    cpSync(join(REPOSITORY, path), join(cwd, path), { recursive: true });
  }
  Deno.symlinkSync(join(REPOSITORY, "node_modules"), join(cwd, "node_modules"));
  const index = join(cwd, "src/rules/command/index.ts");
  const listed = Deno.readTextFileSync(index).replace("= [", "= [mailedFile,");
  Deno.writeTextFileSync(index, `import { mailedFile } from "./mailed_file.ts";\n${listed}`);

  const test = ["test", "--allow-all", "--no-check", "--no-lock", "--filter", "mailed-file"];
  const env = { NO_COLOR: "1", DENO_DIR: makeFolder() };
  assert.match(await succeed([Deno.execPath(), ...test], { cwd, env }), /ok \| 3 passed/);
});
