import type { Model } from "../../flow/dialect.ts";
import { remember } from "../../remember.ts";
import { ARCHIVE_MODELS } from "./archives.ts";
import { COLLECTION_METHODS, COLLECTION_MODELS } from "./collections.ts";
import { CONCURRENCY_METHODS, CONCURRENCY_MODELS } from "./concurrency.ts";
import { DYNAMIC_MODELS } from "./dynamic.ts";
import { ENCODING_METHODS, ENCODING_MODELS } from "./encodings.ts";
import { FILE_MODELS, PATH_METHODS } from "./files.ts";
import { FOLDER_METHODS, FOLDER_MODELS } from "./folders.ts";
import { FORMAT_MODELS } from "./formats.ts";
import { HTTP_MODELS } from "./http.ts";
import { MACHINE_MODELS, PROPERTIES } from "./machine.ts";
import { PROCESS_MODELS } from "./processes.ts";
import { REFLECTION_MODELS } from "./reflection.ts";
import { SOCKET_METHODS, SOCKET_MODELS } from "./sockets.ts";
import { TEXT_METHODS, TEXT_MODELS } from "./text.ts";
import { TOOL_MODELS } from "./tools.ts";

/** What Python's functions do, by qualified name. */
export const MODELS: ReadonlyMap<string, Model> = new Map([
  ...ARCHIVE_MODELS,
  ...COLLECTION_MODELS,
  ...CONCURRENCY_MODELS,
  ...DYNAMIC_MODELS,
  ...ENCODING_MODELS,
  ...FILE_MODELS,
  ...FOLDER_MODELS,
  ...FORMAT_MODELS,
  ...HTTP_MODELS,
  ...MACHINE_MODELS,
  ...PROCESS_MODELS,
  ...REFLECTION_MODELS,
  ...SOCKET_MODELS,
  ...TEXT_MODELS,
  ...TOOL_MODELS,
]);

/** What methods do on a receiver that nothing else knows. */
export const METHODS: ReadonlyMap<string, Model> = new Map([
  ...COLLECTION_METHODS,
  ...CONCURRENCY_METHODS,
  ...ENCODING_METHODS,
  ...FOLDER_METHODS,
  ...PATH_METHODS,
  ...SOCKET_METHODS,
  ...TEXT_METHODS,
]);

const QUALIFIED_NAMES = [...MODELS.keys(), ...PROPERTIES.keys()];

/** The names directly below a module that the catalog knows. Empty for any other module. */
export const cataloguedMembers: (module: string) => readonly string[] = remember((module) => {
  const below = QUALIFIED_NAMES.filter((name) => name.startsWith(`${module}.`));
  return [...new Set(below.map((name) => name.slice(module.length + 1).split(/\W/, 1)[0]))];
});
