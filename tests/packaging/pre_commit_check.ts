import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { makeFolder, REPOSITORY } from "../support/cli.ts";
import { DEMO, DIST, run, succeed } from "./support.ts";

const GIT = ["git", "-c", "user.name=Test", "-c", "user.email=test@host.example"];

async function makeRepository(folder) {
  for (const words of [["init"], ["add", "."], ["commit", "-m", "Start"]]) {
    await succeed([...GIT, ...words], { cwd: folder });
  }
  return (await succeed([...GIT, "rev-parse", "HEAD"], { cwd: folder })).trim();
}

/** The real hooks, with a launcher that leads to this clone, so that nothing is installed again. */
async function publishHooks() {
  const repo = makeFolder({ "packaging/from-source.sh": "" });
  const launcher = "packaging/from-source.sh";
  cpSync(join(REPOSITORY, ".pre-commit-hooks.yaml"), join(repo, ".pre-commit-hooks.yaml"));
  const script = `#!/bin/sh\nexec '${join(REPOSITORY, launcher)}' "$@"\n`;
  Deno.writeTextFileSync(join(repo, launcher), script, { mode: 0o755 });
  return { repo, rev: await makeRepository(repo) };
}

for (const id of ["plugfence", "plugfence-system"]) {
  Deno.test(`under pre-commit, ${id} lets an honest commit through and stops a theft`, async () => {
    const config = { repos: [{ ...await publishHooks(), hooks: [{ id }] }] };
    const cwd = makeFolder({ ".pre-commit-config.yaml": config });
    cpSync(join(DEMO, "weather"), cwd, { recursive: true });
    await makeRepository(cwd);
    const options = { cwd, env: { HOME: makeFolder(), PATH: `${DIST}:${Deno.env.get("PATH")}` } };
    await succeed(["pre-commit", "install"], options);
    await succeed([...GIT, "commit", "--allow-empty", "-m", "Honest"], options);

    cpSync(join(DEMO, "thief"), cwd, { recursive: true });
    await succeed([...GIT, "add", "."], options);
    const { code, stderr } = await run([...GIT, "commit", "-m", "Theft"], options);
    assert.equal(code, 1);
    assert.match(stderr, /critical\[secret-to-network\]/);
  });
}
