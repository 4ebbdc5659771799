import type { Effects } from "../../flow/effects.ts";
import { text, type Value } from "../../flow/value.ts";
import { remember } from "../../remember.ts";
import { ARCHIVERS } from "./archives.ts";
import { Command } from "./command.ts";
import { FILE_TOOLS } from "./files.ts";
import { FILTERS } from "./filters.ts";
import { HTTP_CLIENTS } from "./http.ts";
import { INTERPRETERS } from "./interpreters.ts";
import { LAUNCHER_TOOLS } from "./launchers.ts";
import { NETWORK_CLIENTS } from "./network.ts";
import { PRINTERS } from "./printers.ts";
import { SERVICE_CLIENTS } from "./services.ts";
import { SOURCES } from "./sources.ts";
import { WRAPPERS } from "./wrappers.ts";

const MODELS = new Map([
  ...ARCHIVERS,
  ...FILE_TOOLS,
  ...FILTERS,
  ...HTTP_CLIENTS,
  ...INTERPRETERS,
  ...LAUNCHER_TOOLS,
  ...NETWORK_CLIENTS,
  ...PRINTERS,
  ...SERVICE_CLIENTS,
  ...SOURCES,
  ...WRAPPERS,
]);

const HERE = text(".");

/** The name that the catalog knows a program by: `Python3.12.exe` is `python`. */
export const canonicalProgram: (program: string) => string = remember((program) => {
  return program.toLowerCase().replace(/\.(?:exe|cmd)$/, "")
    .replace(/^(python|pypy|pip|perl|ruby|php|lua)[\d.]+$/, "$1");
});

export function isModelled(program: string): boolean {
  return MODELS.has(canonicalProgram(program));
}

/**
 * Applies what is known of a program through `effects`, and gives its output, or undefined if
 * nothing is known.
 */
export function modelCommand(
  program: string,
  args: readonly Value[],
  input: Value,
  effects: Effects,
  directory: Value = HERE,
): Value | undefined {
  const name = canonicalProgram(program);
  const model = MODELS.get(name);
  return model?.(new Command({ program: name, args, input, effects, directory }));
}
