import { METHODS, MODELS } from "../../catalog/python/index.ts";
import { PROPERTIES } from "../../catalog/python/machine.ts";
import { carriesArguments, SPELLINGS } from "../../catalog/python/names.ts";
import { REGISTRATIONS } from "../../catalog/python/tools.ts";
import { respelling } from "../../catalog/shared/spellings.ts";
import type { Dialect } from "../../flow/dialect.ts";
import { api, text } from "../../flow/value.ts";
import { resolveImport } from "./resolve.ts";
import { lowerProgram } from "./statements.ts";

const PYTHON: Dialect = {
  language: "python",
  lower: lowerProgram,
  exports: "variables",
  resolve: resolveImport,
  // A snippet often leaves out its imports, so any other free name is a built-in or a module.
  freeName: (name, effects) => name === "__file__" ? text(effects.ownPath) : api(name),
  ...respelling(SPELLINGS),
  properties: PROPERTIES,
  models: MODELS,
  registrations: new Map(REGISTRATIONS),
  methods: METHODS,
  carries: carriesArguments,
};

/** All that the flow engine needs to know about Python. */
export function loadPythonDialect(): Promise<Dialect> {
  return Promise.resolve(PYTHON);
}
