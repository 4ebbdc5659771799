import { parse, type ParseError } from "jsonc-parser";
import { describeCause } from "../errors.ts";
import { decodeText } from "../text/decode.ts";
import type { FileTree } from "./plugin.ts";

/**
 * A JSON file's own top-level fields, read as leniently as any host would. Empty if there is no
 * such file or object: the analysis reads the file again, and reports what is wrong with it.
 * `onLoss` hears why some of them may be missing.
 */
export function readFields(
  tree: FileTree,
  path: string,
  onLoss?: (cause: string) => void,
): Map<string, unknown> {
  if (tree.kindOf(path) !== "file") return new Map();
  try {
    const [text, errors]: [string, ParseError[]] = [decodeText(tree.read(path)), []];
    const fields = fieldsOf(parse(text, errors, { allowTrailingComma: true }));
    if (errors.length > 0) onLoss?.(describeFault(text, errors[0]));
    return fields;
  } catch (error) {
    onLoss?.(error instanceof RangeError ? "it is nested too deeply" : describeCause(error));
    return new Map();
  }
}

function describeFault(text: string, { offset }: ParseError): string {
  if (text.includes("\0")) return "it holds NULs, as UTF-32 does";
  return `it is not valid JSON on line ${text.slice(0, offset).split("\n").length}`;
}

export function fieldsOf(value: unknown): Map<string, unknown> {
  const isRecord = typeof value === "object" && value !== null && !Array.isArray(value);
  return new Map(isRecord ? Object.entries(value) : []);
}

/** A string, or the strings of a list. */
export function stringsOf(value: unknown): string[] {
  return [value].flat().filter((item) => typeof item === "string");
}
