import { posix } from "node:path";
import { argument, type Call } from "../../flow/dialect.ts";
import { HOLE, isAbsolute } from "../../flow/text.ts";
import { concat, join, mapTexts, NOTHING, textsOf, type Value } from "../../flow/value.ts";

export function joinPath(parts: readonly Value[]): Value {
  return concat(parts, "/");
}

/** As Python and `path.resolve` join a path: an absolute part discards those before it. */
export function resolvePath(parts: readonly Value[]): Value {
  if (!parts.some(({ texts }, index) => index > 0 && texts.some(isAbsolute))) {
    return joinPath(parts);
  }
  return parts.reduce((path, part) => {
    const relative = textsOf(part).filter((option) => !isAbsolute(option));
    const absolute = part.texts.filter(isAbsolute);
    return join(
      relative.length > 0 ? joinPath([path, { ...part, texts: relative }]) : NOTHING,
      absolute.length > 0 ? joinPath([{ ...part, texts: absolute }]) : NOTHING,
    );
  });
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

export function changeFolder(call: Call): Value {
  call.effects.changeFolder(argument(call, 0, "path"));
  return NOTHING;
}
