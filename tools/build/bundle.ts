import { rmSync } from "node:fs";
import { isBuiltin } from "node:module";
import * as esbuild from "esbuild";
import { BuildError, ROOT } from "./project.ts";

/** The program, and the worker, whose entry must lie beside the chunks. */
export const PROGRAM: Record<string, string> = { main: "main.ts", worker: "src/scan/worker.ts" };

/** What libraries written for Node expect. The odd names cannot clash with a chunk's own. */
const NODE_GLOBALS = `import { Buffer as __Buffer } from "node:buffer";
import { createRequire as __createRequire } from "node:module";
import __process from "node:process";
globalThis.Buffer ??= __Buffer;
globalThis.process ??= __process;
const require = __createRequire(import.meta.url);
const __dirname = "/plugfence", __filename = "/plugfence/main.js";`;

/** Deno 1.41 knows built-in modules only by their prefixed names. */
const prefixBuiltIns: esbuild.Plugin = {
  name: "prefix-built-ins",
  setup(build): void {
    build.onResolve({ filter: /^[a-z_0-9/]+$/ }, ({ path }) => {
      return isBuiltin(path) ? { path: `node:${path}`, external: true } : undefined;
    });
  },
};

/** We use only ts-morph's `ts`. Its wrappers and type declarations would double what is loaded. */
const parserOnly: esbuild.Plugin = {
  name: "parser-only",
  setup(build): void {
    build.onLoad({ filter: /\/ts-morph\/dist\/ts-morph\.js$/ }, () => ({
      contents: 'export const ts = require("@ts-morph/common/dist/typescript.js");',
    }));
  },
};

/** Bundles `entryPoints` with their libraries into `folder`, and tells what went where. */
export async function bundle(folder: string, entryPoints = PROGRAM): Promise<esbuild.Metafile> {
  rmSync(folder, { recursive: true, force: true });
  try {
    const { metafile } = await esbuild.build({
      absWorkingDir: ROOT,
      entryPoints,
      outdir: folder,
      bundle: true,
      // A parser is a chunk of its own, loaded only for a plugin that needs it.
      splitting: true,
      format: "esm",
      platform: "node",
      mainFields: ["module", "main"],
      target: "chrome121",
      supported: { "node-colon-prefix-import": true },
      external: ["source-map-support"],
      plugins: [prefixBuiltIns, parserOnly],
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
    return metafile;
  } catch (cause) {
    throw new BuildError(`Cannot bundle: ${(cause as Error).message}`, { cause });
  } finally {
    await esbuild.stop();
  }
}
