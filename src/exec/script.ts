import { basename, isAbsolute } from "node:path";
import { attempt } from "../attempt.ts";
import { findRealPath, readStart } from "../file_system.ts";
import { hasMagic } from "../plugin/magic.ts";
import { decodeText } from "../text/decode.ts";

/** As much of a `#!` line as Linux reads. */
const HEAD_BYTES = 256;

/**
 * Why a script's `#!` line cannot work, with the remedy. Left to itself, the system says that the
 * script does not exist, or hands it to sh whatever its language.
 */
export function findScriptProblem(path: string): string | undefined {
  const head = attempt(() => readStart(path, HEAD_BYTES));
  const [, line] = /^#!([^\n]*)\n/.exec(head ? decodeText(head) : "") ?? [];
  if (!head || line === undefined) return undefined;
  if (!hasMagic(head, "#!")) {
    return "a byte-order mark or UTF-16 hides its #! line. Save it as UTF-8 with no mark";
  }
  const words = line.split(/[ \t]+/).filter(Boolean);
  const [program = ""] = words;
  const interpreter = basename(program) === "env" ? words[1] : program;
  if (interpreter?.endsWith("\r")) {
    return "its #! line ends in a carriage return. Save it with LF line ends";
  }
  return isAbsolute(program) && findRealPath(program) === undefined
    ? `its interpreter ${program} does not exist. Install that, or correct the #! line`
    : undefined;
}
