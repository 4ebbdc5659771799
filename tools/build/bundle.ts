import { rmSync } from "node:fs";
import { isBuiltin } from "node:module";
import { join } from "node:path";
import * as esbuild from "esbuild";
import { precomputed } from "./precomputed.ts";
import { BuildError, DIST, ROOT } from "./project.ts";
import { TRIMS } from "./trims.ts";
import { typeScriptParser } from "./typescript_parser.ts";

export const BUNDLE: string = join(DIST, "bundle");
const METAFILE = join(BUNDLE, "meta.json");

/** What libraries written for Node expect, and Deno 1.41 lacks. Odd names cannot clash. */
const NODE_GLOBALS = `import { Buffer as __Buffer } from "node:buffer";
import __process from "node:process";
globalThis.Buffer ??= __Buffer;
globalThis.process ??= __process;`;

/** Deno 1.41 knows built-in modules only by their prefixed names. */
const prefixBuiltIns: esbuild.Plugin = {
  name: "prefix-built-ins",
  setup(build): void {
    build.onResolve({ filter: /^[a-z_0-9/]+$/ }, ({ path }) => {
      return isBuiltin(path) ? { path: `node:${path}`, external: true } : undefined;
    });
  },
};

const PLUGINS = [...TRIMS, prefixBuiltIns, typeScriptParser, precomputed];

/** Bundles the program with its libraries into dist/bundle. */
export async function bundle(): Promise<void> {
  rmSync(BUNDLE, { recursive: true, force: true });
  try {
    const { metafile } = await esbuild.build({
      absWorkingDir: ROOT,
      // The worker's entry must lie beside the chunks.
      entryPoints: { main: "main.ts", worker: "src/scan/worker.ts" },
      outdir: BUNDLE,
      bundle: true,
      // A parser is a chunk of its own, loaded only for a plugin that needs it.
      splitting: true,
      format: "esm",
      platform: "node",
      mainFields: ["module", "main"],
      target: "chrome121",
      supported: { "node-colon-prefix-import": true },
      external: ["source-map-support"],
      plugins: PLUGINS,
      banner: { js: NODE_GLOBALS },
      // Names stay, for errors and stack traces. `keepNames` is no substitute: it puts calls to a
      // helper into functions, and the sandbox's bridge is copied as function text.
      minifyWhitespace: true,
      minifySyntax: true,
      lineLimit: 500,
      // The archives carry every licence in full.
      legalComments: "none",
      metafile: true,
      logLevel: "silent",
    });
    Deno.writeTextFileSync(METAFILE, JSON.stringify(metafile));
  } catch (cause) {
    throw new BuildError(`Cannot bundle: ${(cause as Error).message}`, { cause });
  } finally {
    await esbuild.stop();
  }
}

/** Tells which source went into which chunk of the last bundle. */
export function readMetafile(): esbuild.Metafile {
  return JSON.parse(Deno.readTextFileSync(METAFILE));
}
