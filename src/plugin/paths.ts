// Paths here always use forward slashes. These helpers skip normalising, as they run for each file.

export function childPath(folder: string, name: string): string {
  if (folder === "" || folder === ".") return name;
  return folder === "/" ? `/${name}` : `${folder}/${name}`;
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** In lower case and without its dot; empty if there is none. */
export function extensionOf(path: string): string {
  const name = baseName(path);
  const dot = name.lastIndexOf(".");
  return dot < 0 ? "" : name.slice(dot + 1).toLowerCase();
}

/** Whether `path` is `folder` or lies below it. */
export function isWithin(path: string, folder: string): boolean {
  return path === folder || path.startsWith(folder === "/" ? "/" : `${folder}/`);
}

/** The way from one absolute path to another. `posix.relative` would ask for the working folder. */
export function relativePath(from: string, to: string): string {
  const below = to.startsWith(from) && to[from.length] === "/" ? to.slice(from.length + 1) : "";
  if (!/(?:^|\/)\.?(?:\/|$)/.test(below)) return below;
  const [start, end] = [from, to].map((path) => path.split("/").filter(isName));
  let shared = 0;
  while (shared < start.length && start[shared] === end[shared]) shared++;
  return [...start.slice(shared).fill(".."), ...end.slice(shared)].join("/") || ".";
}

function isName(segment: string): boolean {
  return segment !== "" && segment !== ".";
}

/** The endings of pages, whose code is an example, as alternatives of a pattern. */
export const PAGE_ENDINGS = "md|markdown|mdx|mdc|txt|rst|prompt";
