import { attempt } from "../attempt.ts";
import { UsageError } from "../errors.ts";
import { findRealPath } from "../file_system.ts";
import { fieldsOf, parseDocument, readText } from "../manifest/document.ts";
import { KeptFile } from "./kept_file.ts";
import { checkOutputs, outputAt } from "./output_checks.ts";
import { openOutput, OutputFile } from "./output_file.ts";

const LEARNT_KEYS = ["name", "permissions"];

/**
 * Makes sure, before the plugin starts, that a learnt manifest can be saved at `path` and destroys
 * nothing there. Gives the function that saves it; if that fails, the path is as it was.
 */
export function prepareLearntFile(path: string): (manifest: string) => void {
  if (path === "") throw new UsageError("Cannot use an empty --output. Name a file.");
  checkOutputs(outputAt(path), [], []);
  const info = attempt(() => Deno.statSync(path));
  if (info && !info.isFile) {
    const stream = new OutputFile(path);
    return (manifest) => stream.replace(manifest);
  }
  if (info?.size && !holdsOnlyManifest(path)) {
    throw new UsageError(
      `Cannot write to ${path}: it holds more than a learnt manifest, and that would be lost. ` +
        'Name another file, and copy its "permissions" over.',
    );
  }
  openOutput(path, { append: true, create: true }).close();
  // An empty plugin.json is a broken manifest, so none may be left by a run that fails.
  if (!info) removeMade(path);
  return (manifest) => {
    const isNew = findRealPath(path) === undefined;
    try {
      new KeptFile(path).replace(manifest);
    } catch (error) {
      if (isNew) removeMade(path);
      throw error;
    }
  };
}

function holdsOnlyManifest(path: string): boolean {
  const text = readText(path, "output");
  if (text.trim() === "") return true;
  const fields = attempt(() => fieldsOf(parseDocument(text), "the file"));
  return fields !== undefined && [...fields.keys()].every((key) => LEARNT_KEYS.includes(key));
}

/** A link to the file was there before, and stays. */
function removeMade(path: string): void {
  attempt(() => Deno.removeSync(Deno.realPathSync(path)));
}
