import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { deflateSync } from "node:zlib";
import type * as esbuild from "esbuild";
import { BuildError } from "./project.ts";

// What a library loads, it loads on every start. These plugins take out what only serves features
// that we never use.

/** By library, the imports that it gets a stand-in for, which throws if it is used after all. */
const LEFT_OUT: Record<string, Record<string, string>> = {
  // For subcommands that are other programs.
  "commander": { "node:fs": "default", "node:child_process": "default" },
  // For inline text and rendering. We take only its blocks.
  "markdown-it": { "entities": "decodeHTMLStrict" },
};

const unusedImports: esbuild.Plugin = {
  name: "unused-imports",
  setup(build): void {
    const namespace = "left-out";
    for (const [library, imports] of Object.entries(LEFT_OUT)) {
      const filter = new RegExp(`^(?:${Object.keys(imports).join("|")})$`);
      build.onResolve({ filter }, ({ path, importer }) => {
        const isTheirs = importer.includes(`/node_modules/${library}/`);
        return isTheirs ? { path, namespace, pluginData: imports[path] } : undefined;
      });
    }
    build.onLoad({ filter: /./, namespace }, ({ path, pluginData: name }) => ({
      contents: `function refuse() { throw new Error("The build left out ${path}"); }
        const standIn = new Proxy(refuse, { get: refuse });
        export { standIn as ${name} };`,
    }));
  },
};

/** The same parser as the build for Node, but as modules, and without debugging by variables. */
const yamlForBrowsers: esbuild.Plugin = {
  name: "yaml-for-browsers",
  setup(build): void {
    build.onResolve({ filter: /^yaml$/ }, async ({ kind, resolveDir }) => {
      const { path } = await build.resolve("yaml/package.json", { kind, resolveDir });
      return { path: join(dirname(path), "browser", "index.js") };
    });
  },
};

const TREE_SITTER_EDITS: readonly (readonly [RegExp, string])[] = [
  // On Node it gets ready to read its WebAssembly from a file. We hand it the bytes.
  [/(?<=var ENVIRONMENT_IS_NODE = ).*(?=;)/, "false"],
  // Each step through a tree moves eight numbers, and would ask of each whether it is a pointer.
  [/(?<=if \()(?=type\.endsWith\("\*"\)\) type = "\*";)/g, 'type !== "i32" && '],
];

const leanTreeSitter: esbuild.Plugin = {
  name: "lean-tree-sitter",
  setup(build): void {
    build.onLoad({ filter: /\/web-tree-sitter\.js$/ }, ({ path }) => {
      const contents = TREE_SITTER_EDITS.reduce((code, [place, text]) => {
        if (code.search(place) >= 0) return code.replace(place, text);
        throw new BuildError("Cannot bundle: web-tree-sitter has a new layout. Adapt trims.ts.");
      }, readFileSync(path, "utf8"));
      return { contents };
    });
  },
};

/** A grammar is mostly zeros. Inflating it is quicker than loading megabytes of base64. */
const deflatedWasm: esbuild.Plugin = {
  name: "deflated-wasm",
  setup(build): void {
    build.onLoad({ filter: /\.wasm$/ }, ({ path }) => {
      const bytes = readFileSync(path);
      const packed = deflateSync(bytes, { level: 9 }).toString("base64");
      return {
        contents: `import { Buffer } from "node:buffer";
          import { inflateSync } from "node:zlib";
          export default inflateSync(Buffer.from("${packed}", "base64"), { chunkSize: ${bytes.length} });`,
      };
    });
  },
};

export const TRIMS: readonly esbuild.Plugin[] = [
  unusedImports,
  yamlForBrowsers,
  leanTreeSitter,
  deflatedWasm,
];
