import { posix } from "node:path";
import { HOLE } from "../../flow/text.ts";
import { concat, mapTexts, type Value } from "../../flow/value.ts";

export function joinPath(parts: readonly Value[]): Value {
  return concat(parts, "/");
}

export function dirname(path: Value): Value {
  return mapTexts(path, (content) => {
    // Going above a folder whose place is unknown must not give the current folder.
    if (/^(?:~|\$[A-Z]+)$|\/\.\.$/.test(content)) return `${content}/..`;
    return content.includes("/") || !content.includes(HOLE) ? posix.dirname(content) : HOLE;
  });
}

export function basename(path: Value): Value {
  return mapTexts(path, (content) => posix.basename(content));
}
