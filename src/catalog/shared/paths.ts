import { posix } from "node:path";
import { argument, type Call } from "../../flow/dialect.ts";
import { HOLE, isAbsolute, isAnchor } from "../../flow/text.ts";
import {
  concat,
  join,
  mapTexts,
  NONE,
  NOTHING,
  text,
  UNKNOWN,
  type Value,
} from "../../flow/value.ts";

/** An empty first part is left out: it does not put the rest below the root. */
export function joinPath(parts: readonly Value[]): Value {
  let [head = text(""), next] = [parts[0], 1];
  for (; next < parts.length && head.texts.includes(""); next++) {
    const texts = head.texts.filter((option) => option !== "");
    const below = concat([{ ...head, texts }, parts[next]], "/");
    head = join({ ...below, texts: texts.length > 0 ? below.texts : NONE }, concat([parts[next]]));
  }
  return concat([head, ...parts.slice(next)], "/");
}

/**
 * As Python and `path.resolve` join a path: an absolute part discards those before it. Where a part
 * only may be absolute, a test that we do not see often rules that out, so its path is unknown.
 */
export function resolvePath(parts: readonly Value[]): Value {
  const last = parts.findLastIndex(({ texts }) => texts.length > 0 && texts.every(startsAnew));
  const kept = last > 0 ? parts.slice(last) : parts;
  const mayLeave = kept.some(({ texts }, index) => index > 0 && texts.some(isAbsolute));
  return mayLeave ? join(joinPath(kept), UNKNOWN) : joinPath(kept);
}

/** `~/..` may also be a folder of that name, and the way back out of it. */
function startsAnew(path: string): boolean {
  return isAbsolute(path) && !/^[~$][^/]*\/(?:.*\/)?\.\.(?:\/|$)/s.test(path);
}

export function dirname(path: Value): Value {
  return mapTexts(path, (content) => {
    // Going above a folder whose place is unknown must not give the current folder.
    if (/^(?:~|\$[A-Z]+)$|\/\.\.$/.test(content)) return `${content}/..`;
    return content.includes("/") || !content.includes(HOLE) ? posix.dirname(content) : HOLE;
  });
}

export function basename(path: Value): Value {
  return mapTexts(path, (content) => isAnchor(content) ? HOLE : posix.basename(content));
}

export function changeFolder(call: Call): Value {
  call.effects.changeFolder(argument(call, 0, "path"));
  return NOTHING;
}

/** For a move that is undone later, at a place that we do not see. */
export function forgetFolder({ effects }: Call): Value {
  effects.changeFolder(UNKNOWN);
  return NOTHING;
}
