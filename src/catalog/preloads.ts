import type { Language } from "../extract/extraction.ts";

const NODE_PRELOAD =
  /(?:^|\s)(?:-r|--require|--import|--(?:experimental-)?loader)(?:=|\s{1,80})"?([./$~\uE000][^\s"]*)/g;

/** The files that an interpreter runs before its script, because a variable names them. */
export function preloadsOf(variable: string, value: string): [path: string, Language][] {
  if (variable === "BASH_ENV") return [[value, "shell"]];
  if (variable !== "NODE_OPTIONS") return [];
  return [...value.matchAll(NODE_PRELOAD)].map(([, path]) => [path, "javascript"]);
}
