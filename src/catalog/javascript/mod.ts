import type { Dialect } from "../../flow/dialect.ts";
import type { Effects } from "../../flow/effects.ts";
import { api, join, UNKNOWN, type Value } from "../../flow/value.ts";
import { respelling } from "../shared/spellings.ts";
import { ASYNC_METHODS, ASYNC_MODELS } from "./async.ts";
import { BUILT_IN_METHODS, BUILT_IN_MODELS } from "./built_ins.ts";
import { COMPILER_HELPERS, exportGetters } from "./compiler_helpers.ts";
import { ENCODING_METHODS, ENCODING_MODELS } from "./encodings.ts";
import { FILE_MODELS } from "./files.ts";
import { HOST_MODELS, HOST_REGISTRATIONS } from "./hosts.ts";
import { NETWORK_MODELS } from "./network.ts";
import { OBJECT_MODELS } from "./objects.ts";
import { PROCESS_METHODS, PROCESS_MODELS } from "./processes.ts";
import { RUNTIME_MODELS, RUNTIME_PROPERTIES } from "./runtime.ts";
import { SETTINGS_MODELS } from "./settings.ts";
import { SUBCOMMAND_MODELS } from "./subcommands.ts";

const GLOBAL_OBJECT = /^(?:globalThis|global|window|self)$/;

/** Other names for the same API, each rewritten in turn. */
const SYNONYMS: readonly (readonly [RegExp, string])[] = [
  [/^(?:(?:globalThis|global|window|self)\.)+|^node:/, ""],
  [/^(?:fs-extra|graceful-fs)\b/, "fs"],
  [/^(fs|dns|stream)[./]promises\b/, "$1"],
  [/^path[./](?:posix|win32)\b/, "path"],
  [/^follow-redirects\./, ""],
  [/^buffer\.(?=Buffer|atob|btoa)|^url\.(?=URLSearchParams)|^timers\./, ""],
  [/^(?:jsr:)?@std\/path\b/, "path"],
  [
    /^(?:process\.mainModule|require\.main)\.require$|^process\.getBuiltinModule$|^module\.(?:Module\.)?_load$/,
    "require",
  ],
  [/^(fs\.realpathSync)\.native$/, "$1"],
];

/** Built-ins that give back what they are given, in another form. */
const CARRIERS =
  /^(?:%method|JSON|Array|Buffer|Blob|File|FormData|Headers|URLSearchParams|Response|Error|escape|querystring|qs|form-data|zlib|util\.(?:format|inspect)|path\.(?:relative|parse)|stream\.Readable)\b(?!\.(?:isArray|isBuffer|byteLength))/;

function freeName(name: string, { globals }: Effects): Value {
  if (name === "this" || name === "arguments" || name === "") return UNKNOWN;
  if (GLOBAL_OBJECT.test(name)) return join(api(name), globals);
  const assigned = globals.objects[0].fields?.get(name);
  return assigned && !RUNTIME_PROPERTIES.has(name) ? join(api(name), assigned.value) : api(name);
}

/** What the APIs of Node, Deno, Bun and common packages do. */
export const JAVASCRIPT_CATALOG: Omit<Dialect, "language" | "lower" | "exports" | "resolve"> = {
  freeName,
  ...respelling(SYNONYMS),
  properties: RUNTIME_PROPERTIES,
  models: new Map([
    ...BUILT_IN_MODELS,
    ...OBJECT_MODELS,
    ...ASYNC_MODELS,
    ...ENCODING_MODELS,
    ...RUNTIME_MODELS,
    ...FILE_MODELS,
    ...NETWORK_MODELS,
    ...PROCESS_MODELS,
    ...HOST_MODELS,
    ...SETTINGS_MODELS,
    ...SUBCOMMAND_MODELS,
    ["%exportGetters", exportGetters],
  ]),
  registrations: new Map([...HOST_REGISTRATIONS, ...COMPILER_HELPERS]),
  methods: new Map([
    ...BUILT_IN_METHODS,
    ...ASYNC_METHODS,
    ...ENCODING_METHODS,
    ...PROCESS_METHODS,
  ]),
  carries: (name) => CARRIERS.test(name),
};
