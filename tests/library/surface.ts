import { cpSync } from "node:fs";
import { join } from "node:path";
import { listLevels } from "../../src/cli/completions/tree.ts";
import { loadAllCommands } from "../../src/cli/table.ts";
import * as library from "../../src/mod.ts";
import { makeFolder, plugfence, REPOSITORY } from "../support/cli.ts";

/** The names of the library's values and types. */
export function exportedNames() {
  const source = Deno.readTextFileSync(join(REPOSITORY, "src/mod.ts"));
  const types = [...source.matchAll(/^export (type )?\{([^}]*)\}/gm)].flatMap(([, all, list]) =>
    list.match(all ? /\w+/g : /(?<=type )\w+/g) ?? []
  );
  return { values: Object.keys(library), types };
}

/** The flags of each command, and the fixed values of each as `--flag=value`. */
export async function commandFlags() {
  return Object.fromEntries(
    listLevels(await loadAllCommands()).map(({ path, flags }) => [
      ["plugfence", ...path].join(" "),
      flags.flatMap(({ names, value }) => [
        ...names,
        ...(value?.words ?? []).map((word) => `${names.at(-1)}=${word}`),
      ]),
    ]),
  );
}

/** Runs each command with `--format json`, in turn and in one folder, and lists its fields. */
export async function jsonFields(commands) {
  const event = {
    schemaVersion: 1,
    timestamp: "2026-01-01T00:00:00Z",
    pluginId: "a",
    type: "net",
    resource: "b",
  };
  const cwd = makeFolder({
    "events.jsonl": `${JSON.stringify(event)}\n`,
    "memory/note.md": "text",
  });
  cpSync(join(REPOSITORY, "fixtures/demo"), cwd, { recursive: true });
  const fields = {};
  for (const command of commands) {
    const { stdout, stderr } = await plugfence([...command.split(" "), "--format", "json"], {
      cwd,
    });
    if (stdout === "") throw new Error(`${command} gave no result: ${stderr}`);
    fields[command] = [...new Set(pathsIn(JSON.parse(stdout), ""))];
  }
  return fields;
}

function pathsIn(value, path) {
  if (value === null || typeof value !== "object") return [path];
  const inner = Array.isArray(value)
    ? value.flatMap((item) => typeof item === "object" ? pathsIn(item, `${path}[]`) : [])
    : Object.entries(value).flatMap(([key, item]) => pathsIn(item, `${path}.${key}`));
  return path === "" ? inner : [path, ...inner];
}
