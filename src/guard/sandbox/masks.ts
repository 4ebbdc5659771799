import { basename, join } from "node:path";
import { lookAt } from "../../file_system.ts";
import { IS_COMPAT } from "../../version.ts";
import { ConfinementError } from "../errors.ts";
import { foldersAbove, isInside, type Trace, traceLinks } from "../paths.ts";
import { AGENT_FOLDERS, type KnownPath } from "../protections.ts";
import { create, type Layout } from "./declared_paths.ts";
import { listUnusualFolders, requireNameable } from "./unnameable.ts";
import { walk } from "./walk.ts";

/** Large, and not where people keep keys. */
const UNSEARCHED = /\/(?:node_modules|site-packages|\.git\/objects)$|^\/(?:usr|sys)$/;
/** The same, and what no walk enters, as patterns of find(1). */
const UNSEARCHED_PATTERNS = "*/node_modules */site-packages */.git/objects /usr /sys /proc /dev"
  .split(" ");

/** Covers the protected paths that lie in what is mounted. `roots` are searched for more. */
export function maskProtected(roots: string[], layout: Layout): void {
  const { protections } = layout.allowance;
  for (const known of protections.known) maskKnown(known, layout);
  for (const path of protections.usualCredentials) {
    if (layout.view.modeAt(path)) maskFound(path, layout);
  }
  // A broker looks at each file as it is opened, so it needs no search.
  if (layout.isBrokered) return;
  const searched = new Set<string>();
  const visit = (path: string): boolean => {
    if (searched.has(path)) return false;
    searched.add(path);
    maskFound(path, layout);
    return layout.view.modeAt(path) !== "hidden";
  };
  for (const root of roots.filter(visit)) {
    walk(root, (path, { isFile, isDirectory }) => {
      // A socket is a way out, even in a folder that is only read.
      if (!isFile && !isDirectory && lookAt(path)?.isSocket) cover(path, "hidden", layout);
      if (isDirectory) requireNameable(path);
      return !UNSEARCHED.test(path) && visit(path);
    });
    if (!IS_COMPAT || !lookAt(root)?.isDirectory) continue;
    listUnusualFolders(root, UNSEARCHED_PATTERNS)
      .filter((path) => layout.view.modeAt(path) !== "hidden").forEach(requireNameable);
  }
}

function maskFound(real: string, layout: Layout): void {
  const protection = layout.allowance.protections.at(real);
  if (protection) {
    return maskKnown({ ...protection, path: real, real, links: [], onlyIfPresent: true }, layout);
  }
  const name = basename(real);
  if (name !== ".git" && !AGENT_FOLDERS.includes(name)) return;
  const path = join(real, name === ".git" ? "hooks/" : "settings.json");
  maskKnown({ path, ...traceLinks(path), label: `what is in ${name}`, hidden: false }, layout);
}

function maskKnown(known: KnownPath & Trace, layout: Layout): void {
  const { view, isBrokered, runFolder } = layout;
  const { real, links } = known;
  const loose = links.find(({ path }) => view.modeAt(path) === "write");
  if (loose && !isBrokered) {
    throw new ConfinementError(
      `Cannot protect ${known.label}: ${loose.path} is a link in a folder that the plugin may ` +
        "write to, so it could be replaced. Declare narrower folders.",
    );
  }
  const mode = view.modeAt(real);
  if (mode !== "write" && !(mode === "read" && known.hidden)) return;

  // Covering all of an agent's folder also stops new settings, and outlasts the agent's rewrites.
  const coversWhole = (step: string): boolean =>
    !isBrokered && !known.hidden && AGENT_FOLDERS.includes(basename(step));
  const target = stepsFromMount(real, layout)
    .find((step) => !lookAt(step)?.isDirectory || coversWhole(step)) ?? real;
  if (!lookAt(real) && isBrokered) return pin(target, layout);
  if (!lookAt(real) && known.onlyIfPresent) return;
  const isFolder = lookAt(target)?.isDirectory ?? (target !== real || known.path.endsWith("/"));
  create(target, () => runFolder.hold(isFolder ? `${target}/` : target));
  cover(target, known.hidden ? "hidden" : "read", layout);
}

function cover(path: string, mode: "read" | "hidden", layout: Layout): void {
  pin(path, layout);
  layout.view.mount(path, mode);
}

/** A mount point cannot be renamed, so a folder on the way cannot be swapped for another. */
function pin(path: string, layout: Layout): void {
  if (layout.view.modeAt(path) !== "write") return;
  for (const step of stepsFromMount(path, layout).slice(0, -1)) layout.view.mount(step, "write");
}

/** The paths from just below the mount that holds `path` down to `path`. */
function stepsFromMount(path: string, { view }: Layout): string[] {
  const mount = view.mountOf(path)!;
  return [path, ...foldersAbove(path)].filter((step) => !isInside(mount, step)).reverse();
}
