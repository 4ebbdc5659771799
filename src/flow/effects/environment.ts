import { preloadsOf } from "../../catalog/preloads.ts";
import { looksSecret } from "../../catalog/secrets.ts";
import type { EnvWrite } from "../../facts/code.ts";
import { each } from "../dialect.ts";
import type { Site } from "../site.ts";
import { HOLE, HOME, isKnown, PLUGIN, PROJECT, TMP } from "../text.ts";
import { join, NOTHING, text, textOf, textsOf, UNKNOWN, type Value } from "../value.ts";

/** Variables that name a folder, which hosts set or substitute. */
const FOLDERS = new Map([
  ...each("", "HOME USERPROFILE", HOME),
  ...each("", "TMP TMPDIR TEMP", TMP),
  ...each("", "PROJECT PWD CLAUDE_PROJECT_DIR GEMINI_PROJECT_DIR workspacePath", PROJECT),
  ...each(
    "",
    "PLUGIN PLUGIN_ROOT CLAUDE_PLUGIN_ROOT CURSOR_PLUGIN_ROOT extensionPath __dirname",
    PLUGIN,
  ),
  ["APPDATA", `${HOME}/AppData/Roaming`],
  ["LOCALAPPDATA", `${HOME}/AppData/Local`],
]);

/** Stands for the names of all variables, so that looking each of them up reads them all. */
const ALL_NAMES = "the names of all variables";

export function readVariableNames(site: Site): Value {
  site.emit({ kind: "env-read", name: "*" });
  return site.source("host-info", ALL_NAMES, "the environment is listed");
}

export function readVariable(site: Site, name: Value): Value {
  if (name.taints.some((taint) => taint.origin.name === ALL_NAMES)) return site.readEnvironment();
  let value = NOTHING;
  for (const variable of textsOf(name)) value = join(value, readOne(site, variable));
  return value;
}

function readOne(site: Site, name: string): Value {
  if (name === "CLAUDE_SKILL_DIR") return text(skillFolderOf(site));
  const folder = FOLDERS.get(name);
  if (folder) return text(folder);
  site.emit({ kind: "env-read", name: isKnown(name) ? name : HOLE });
  const isSecret = isKnown(name) && looksSecret(name);
  return isSecret ? site.source("variable", name, `${name} is read`) : UNKNOWN;
}

function skillFolderOf(site: Site): string {
  const { tree } = site.machine.host.out.plugin;
  const folders = site.span.source.file.split("/").slice(0, -1);
  while (folders.length > 0 && tree.kindOf([...folders, "SKILL.md"].join("/")) !== "file") {
    folders.pop();
  }
  return [PLUGIN, ...folders].join("/");
}

export function writeVariable(
  site: Site,
  name: Value,
  value: Value,
  scope: EnvWrite["scope"],
): void {
  for (const variable of textsOf(name)) {
    site.emit({ kind: "env-write", name: variable, value: textOf(value), scope });
    for (const [path, language] of value.texts.flatMap((one) => preloadsOf(variable, one))) {
      site.runFile(text(path), variable, language);
    }
  }
}
