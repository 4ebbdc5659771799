import { parse, type ParseError } from "jsonc-parser";
import { describeCause } from "../errors.ts";
import { decodeText } from "../text/decode.ts";
import type { FileTree } from "./plugin.ts";

/** A JSON file, read as leniently as any host would. */
interface Json {
  text: string;
  data?: unknown;
  /** Why some of the data may be missing. */
  fault?: string;
}

export function readJson(tree: FileTree, path: string): Json {
  try {
    const [text, errors]: [string, ParseError[]] = [decodeText(tree.read(path)), []];
    const data = parse(text, errors, { allowTrailingComma: true });
    return { text, data, fault: errors[0] && describeFault(text, errors[0]) };
  } catch (error) {
    const fault = error instanceof RangeError ? "it is nested too deeply" : describeCause(error);
    return { text: "", fault };
  }
}

/**
 * A JSON file's own top-level fields. Empty if there is no such file or object: the analysis reads
 * the file again, and reports what is wrong with it.
 */
export function readFields(tree: FileTree, path: string): Map<string, unknown> {
  return tree.kindOf(path) === "file" ? fieldsOf(readJson(tree, path).data) : new Map();
}

function describeFault(text: string, { offset }: ParseError): string {
  if (text.includes("\0")) return "it holds NULs, as UTF-32 does";
  return `it is not valid JSON on line ${text.slice(0, offset).split("\n").length}`;
}

export function isRecord(value: unknown): value is object {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function fieldsOf(value: unknown): Map<string, unknown> {
  return new Map(isRecord(value) ? Object.entries(value) : []);
}

/** A string, or the strings of a list. */
export function stringsOf(value: unknown): string[] {
  return [value].flat().filter((item) => typeof item === "string");
}
