import type { Source, Span } from "../../facts/source.ts";
import { ConfigNode } from "./node.ts";

/** A miss costs a search to the end of the text, so only so many are allowed. */
const MOST_MISSES = 100;

/** Parsed data that is larger than its text can account for: aliases have multiplied it. */
export class ExpansionError extends Error {
  override name = "ExpansionError";
}

/** Whether the YAML library threw because aliases expand too far, and not for one that names nothing. */
export function isAliasBomb(error: unknown): boolean {
  return error instanceof ReferenceError && /alias count/i.test(error.message);
}

/**
 * Gives places to data whose parser keeps none, by finding each key and value in turn in the text.
 * What cannot be found is placed where the search stands.
 */
export function locate(data: unknown, source: Source): ConfigNode {
  const { text } = source;
  let [cursor, misses] = [0, 0];
  let room = 10 * text.length + 1000;

  function find(wanted: string): Span {
    const needle = /^[^\n\\"']{0,60}/.exec(wanted)![0];
    const start = needle === "" || misses > MOST_MISSES ? -1 : text.indexOf(needle, cursor);
    if (start < 0) {
      if (needle !== "") misses++;
      return source.span(cursor, cursor);
    }
    cursor = start + needle.length;
    return source.span(start, Math.min(text.length, start + wanted.length));
  }

  function build(key: string, value: unknown): ConfigNode {
    room -= 1 + (typeof value === "string" ? value.length : 0);
    if (room < 0) throw new ExpansionError("its aliases expand it beyond all bounds");
    const atKey = find(key);
    if (typeof value !== "object" || value === null) {
      return new ConfigNode(key, typeof value === "string" ? find(value) : atKey, value);
    }
    const node = new ConfigNode(key, atKey);
    if (Array.isArray(value)) {
      for (const item of value) node.items.push(build("", item));
    } else {
      for (const [name, field] of Object.entries(value)) node.fields.set(name, build(name, field));
    }
    return node;
  }

  return build("", data);
}
