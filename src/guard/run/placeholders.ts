import { basename } from "node:path";

// A sandbox can only mount over a name that exists. The rest of the machine sees a placeholder
// while the plugin runs, so each one means what the missing file meant.

const NEXT_PROFILE = '[ -r "$HOME/.profile" ] && . "$HOME/.profile"\n';

const CONTENTS = new Map([
  [
    ".bash_profile",
    `[ -s "$HOME/.bash_login" ] && . "$HOME/.bash_login" && return\n${NEXT_PROFILE}`,
  ],
  [".bash_login", NEXT_PROFILE],
  [".mcp.json", '{ "mcpServers": {} }\n'],
  ...[".claude.json", "settings.json", "settings.local.json", "mcp.json", "hooks.json"]
    .map((name) => [name, "{}\n"] as const),
  ["plugin.json", "{}\n"],
]);

/** Makes a file, or a folder if the path ends in `/`. */
export function makePlaceholder(path: string): void {
  if (path.endsWith("/")) Deno.mkdirSync(path);
  else Deno.writeTextFileSync(path, contentsOf(path), { createNew: true });
}

/** Removes a placeholder, unless it has been put to use. */
export function removePlaceholder(path: string): void {
  const { isDirectory, size } = Deno.lstatSync(path);
  const contents = contentsOf(path);
  const isUnused = isDirectory ||
    (size === contents.length && Deno.readTextFileSync(path) === contents);
  // This fails on a folder that holds anything.
  if (isUnused) Deno.removeSync(path);
}

function contentsOf(path: string): string {
  return CONTENTS.get(basename(path)) ?? "";
}
