import { Buffer } from "node:buffer";
import { pathToFileURL } from "node:url";
import type * as esbuild from "esbuild";
import { BuildError } from "./project.ts";

/**
 * Runs each module named `*.precomputed.ts`, and bundles the values that it exports in place of its
 * code. From source the same module works them out as it loads, so no generated file can go stale.
 */
export const precomputed: esbuild.Plugin = {
  name: "precomputed",
  setup(build): void {
    build.onLoad({ filter: /\.precomputed\.ts$/ }, async ({ path }) => {
      const exports = Object.entries(await import(pathToFileURL(path).href));
      const lines = exports.map(([name, value]) => `export const ${name} = ${toCode(value)};`);
      return { contents: [PRELUDE, ...lines].join("\n") };
    });
  },
};

const PRELUDE = `import { Buffer } from "node:buffer";
const numbers = (text) => new Int32Array(new Uint8Array(Buffer.from(text, "base64")).buffer);`;

function toCode(value: unknown): string {
  if (value === undefined) return "undefined";
  if (["string", "number", "boolean"].includes(typeof value)) return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(toCode)}]`;
  if (value instanceof Int32Array) {
    const bytes = Buffer.from(value.buffer, value.byteOffset, value.byteLength);
    return `numbers("${bytes.toString("base64")}")`;
  }
  if (value?.constructor !== Object) {
    throw new BuildError(`Cannot precompute ${value}: export only plain data and Int32Array.`);
  }
  const fields = Object.entries(value).map(([key, item]) => `${toCode(key)}:${toCode(item)}`);
  return `{${fields}}`;
}
