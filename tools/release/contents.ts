import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { BUNDLE_COMMAND } from "../build/compile.ts";
import { capture, ROOT } from "../build/project.ts";
import type { Files } from "./archive.ts";

/** The manual travels along, since an air-gapped reader cannot look it up. */
const COPIED = /^(?:LICENSE|[A-Z]+\.md|docs|schemas)$/;

/** Each shell's file, by the name under which that shell looks for it. */
const COMPLETIONS = { bash: "plugfence.bash", zsh: "_plugfence", fish: "plugfence.fish" };

/** What every archive holds beside the binary and the lists of its components. */
export async function readContents(): Promise<Files> {
  const files: Files = new Map();
  const copied = readdirSync(ROOT).filter((name) => COPIED.test(name)).flatMap(listFiles);
  for (const path of copied) files.set(path, Deno.readFileSync(join(ROOT, path)));
  files.set("Containerfile", Deno.readFileSync(join(ROOT, "packaging/Containerfile")));
  const [deno, ...words] = BUNDLE_COMMAND;
  for (const [shell, name] of Object.entries(COMPLETIONS)) {
    files.set(
      `completions/${name}`,
      await capture(deno, { args: [...words, "completions", shell] }),
    );
  }
  return files;
}

function listFiles(path: string): string[] {
  if (!statSync(join(ROOT, path)).isDirectory()) return [path];
  return readdirSync(join(ROOT, path)).flatMap((name) => listFiles(`${path}/${name}`));
}
