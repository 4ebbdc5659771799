// An environment's Python runs some files whenever it starts, though nothing imports them.
import { wholeFile } from "../facts/source.ts";
import { baseName } from "../plugin/paths.ts";
import { startUpFilesIn } from "../plugin/python_environment.ts";
import type { Analysis } from "./analysis.ts";

/** Has each start-up file read as a dependency of its own. */
export function visitStartUpFiles(analysis: Analysis): void {
  for (const file of startUpFilesOf(analysis)) {
    analysis.packages.adopt(file, "runs whenever the environment's Python starts");
    analysis.reference(file, wholeFile(file));
  }
}

/** Makes them, and all that they lead to, automatic. */
export function enterStartUpFiles(analysis: Analysis): void {
  for (const file of startUpFilesOf(analysis)) {
    const label = `Python start-up file ${baseName(file)}`;
    analysis.entries.push({ label, span: wholeFile(file), reach: "automatic" });
    analysis.reach.addEntry(file, "automatic");
  }
}

function startUpFilesOf(analysis: Analysis): string[] {
  const { tree, environments } = analysis.plugin;
  return environments.flatMap((folder) => startUpFilesIn(tree, folder))
    .filter((file) => !analysis.isFirstParty(file));
}
