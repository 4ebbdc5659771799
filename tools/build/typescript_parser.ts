import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type * as esbuild from "esbuild";
import { BuildError, ROOT } from "./project.ts";

// We use only the parser of ts-morph's `ts`, but TypeScript ships as one CommonJS file, which no
// bundler can trim. Given as a module that exports just the names we use, most of it drops out.

const USER = join(ROOT, "src", "extract", "javascript");
/** The file marks where each of its sources begins. */
const SECTION = /^(?=\/\/ src\/[\w/.]+\.ts$)/m;
/** The compiler, and the classes that give syntax nodes their methods. */
const KEPT_SECTION = /^\/\/ src\/(?:compiler\/|services\/(?:services|types|utilities)\.ts)/;
/** Where it finds Node, it loads much of it to reach the file system, which a parser never needs. */
const NODE_TEST = /(?<=^function isNodeLikeSystem\(\) \{\n {2}return ).*(?=;)/m;

export const typeScriptParser: esbuild.Plugin = {
  name: "typescript-parser",
  setup(build): void {
    build.onLoad({ filter: /\/ts-morph\/dist\/ts-morph\.js$/ }, async ({ path }) => {
      const where = { kind: "require-call", resolveDir: dirname(path) } as const;
      const compiler = await build.resolve("@ts-morph/common/dist/typescript.js", where);
      return { contents: `export { ts } from ${JSON.stringify(compiler.path)};` };
    });
    build.onLoad({ filter: /\/@ts-morph\/common\/dist\/typescript\.js$/ }, ({ path }) => {
      return { contents: asModule(readFileSync(path, "utf8")) };
    });
  },
};

function asModule(compiler: string): string {
  const sections = compiler.replace(NODE_TEST, "false").split(SECTION);
  const exported = new Map(
    [...sections[1]?.matchAll(/^ {2}(\w+): \(\) => (\w+),?$/gm) ?? []].map((
      [, name, local],
    ) => [name, local]),
  );
  if (!exported.has("createSourceFile") || !NODE_TEST.test(compiler)) {
    throw new BuildError(
      "Cannot bundle: TypeScript's file has a new layout. Adapt typescript_parser.ts.",
    );
  }
  const used = namesUsed().filter((name) => exported.has(name));
  return [
    ...sections.filter((section) => KEPT_SECTION.test(section) && !section.includes("__export(")),
    `export const ts = { ${used.map((name) => `${name}: ${exported.get(name)}`).join(", ")} };`,
  ].join("\n");
}

/** Every name that our code takes from `ts`, as `ts.name` or by destructuring. */
function namesUsed(): string[] {
  const code = readdirSync(USER).map((file) => readFileSync(join(USER, file), "utf8")).join("\n");
  const names = code.matchAll(/(?<=\bts\.)\w+|\w+(?=: \w+ \} = ts;)/g);
  return [...new Set([...names].map(([name]) => name))].sort();
}
