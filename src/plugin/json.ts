import { parse } from "jsonc-parser";
import { decodeText } from "../text/decode.ts";
import type { FileTree } from "./plugin.ts";

/**
 * A JSON file's own top-level fields, read as leniently as any host would. Empty if there is no
 * such file or object: the analysis reads the file again, and reports what is wrong with it.
 */
export function readFields(tree: FileTree, path: string): Map<string, unknown> {
  if (tree.kindOf(path) !== "file") return new Map();
  try {
    return fieldsOf(parse(decodeText(tree.read(path)), [], { allowTrailingComma: true }));
  } catch {
    return new Map();
  }
}

export function fieldsOf(value: unknown): Map<string, unknown> {
  const isRecord = typeof value === "object" && value !== null && !Array.isArray(value);
  return new Map(isRecord ? Object.entries(value) : []);
}

/** A string, or the strings of a list. */
export function stringsOf(value: unknown): string[] {
  return [value].flat().filter((item) => typeof item === "string");
}
