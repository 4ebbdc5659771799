import { fileURLToPath } from "node:url";
import { lookAt } from "../../file_system.ts";
import { ConfinementError } from "../errors.ts";
import { capture } from "./capture.ts";

/** A plugin's own deno.json could remap its imports, and nothing may be downloaded. */
export const MODULE_FLAGS = [
  "--no-config",
  "--node-modules-dir=manual",
  "--no-remote",
  "--no-lock",
];

/** The part of `deno info --json` that we use. */
interface Graph {
  roots: string[];
  redirects: Record<string, string>;
  modules: { specifier: string; dependencies?: { code?: { specifier?: string } }[] }[];
}

/**
 * The files that Deno would load without asking its broker: the script, its static imports, and
 * each `import()` and `require()` of a literal. Nothing is run.
 */
export async function listModules(deno: string, script: string, cache: string): Promise<string[]> {
  const { succeeded, output, complaint } = await capture(
    deno,
    ["info", "--json", ...MODULE_FLAGS, script],
    { env: { DENO_DIR: cache, DENO_NO_UPDATE_CHECK: "1", NO_COLOR: "1" } },
  );
  if (!succeeded) {
    throw new ConfinementError(
      `Cannot list what ${script} imports (${complaint}). Correct it, or use --engine os.`,
    );
  }
  const graph: Graph = JSON.parse(output);
  const imports = new Map(graph.modules.map((module) => [module.specifier, module.dependencies]));
  const redirects = new Map(Object.entries(graph.redirects));
  // Imports of types alone are never loaded.
  const reached = new Set(graph.roots);
  for (const specifier of reached) {
    const next = (imports.get(specifier) ?? []).map(({ code }) => code?.specifier);
    for (const found of [redirects.get(specifier), ...next]) if (found) reached.add(found);
  }
  return [...reached].flatMap(toPath).filter(lookAt);
}

function toPath(specifier: string): string[] {
  try {
    return [fileURLToPath(specifier)];
  } catch {
    // A built-in module, or an address that names no file and so cannot be loaded.
    return [];
  }
}
