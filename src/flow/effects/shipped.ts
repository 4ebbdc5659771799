import { posix } from "node:path";
import type { Language } from "../../extract/extraction.ts";
import type { Site } from "../site.ts";
import { hasWildcard, HOLE, isKnown, PLUGIN } from "../text.ts";

/** Gives a script of the plugin's the reach of the code that starts it. */
export function runShipped(
  site: Site,
  path: string,
  language: Language | undefined,
  isChoice = false,
): void {
  const { host, packages } = site.machine;
  const candidates = shippedCandidates(path, site.span.source.file);
  for (const candidate of candidates) {
    const kind = host.out.plugin.tree.kindOf(candidate);
    if (kind !== "file" && !(kind === "folder" && !isKnown(path))) continue;
    if (kind === "file") {
      packages.noteStarted(candidate, site.span);
      host.out.runs(candidate, language, isChoice);
    }
    return host.out.reference(candidate, site.span);
  }
  if (!isOwnGlob(path)) return;
  // In prose, a wildcard with no interpreter lists files, and `node *` stands for any arguments.
  if (site.span.source.traits.inProse && (!language || path === "*")) return;
  for (const glob of candidates) if (host.runsMatches(glob, language, site.span)) return;
}

/** What is left of `~/hooks/*` or `$1/*.sh` would match any plugin's files. */
function isOwnGlob(path: string): boolean {
  if (!hasWildcard(path)) return false;
  if (path.startsWith(`${PLUGIN}/`)) return isKnown(path);
  return /^(?:[^~/$\uE000]|\uE000\/[\w.-]+\/)[^\uE000]*$/.test(path);
}

/** Where in the plugin a path may lead. If its name is computed, that is its whole folder. */
export function shippedCandidates(path: string, from: string): string[] {
  const isAnchored = path.startsWith(`${PLUGIN}/`);
  const tail = isAnchored ? path.slice(PLUGIN.length + 1) : path.replace(/^.*\uE000\//s, "");
  if (!isKnown(tail)) return isAnchored ? [posix.dirname(`${tail.split(HOLE)[0]}_`)] : [];
  if (isAnchored) return [tail];
  // Skills name their scripts by where they get installed, so every end of the path is tried.
  const parts = tail.split("/").slice(-6);
  const ends = /^[~/$]/.test(tail)
    ? parts.slice(1, -1).map((_, index) => parts.slice(index + 1).join("/"))
    : [tail];
  return ends.flatMap((end) => [posix.join(posix.dirname(from), end), end]);
}
