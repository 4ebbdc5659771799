import { quote } from "shlex";
import { childrenOf, type ConfigNode, scalarsOf } from "./node.ts";

/** What hosts substitute in a command, an argument, an address or a header. */
const PLACEHOLDER =
  /(\$\{(?:[A-Z_][A-Z\d_]{0,80}(?::-(?:[^}]{0,200}|[^}$]+))?|(?:env|input|user_config)[:.][\w.-]{1,80}|extensionPath|workspace(?:Path|Folder)|userHome|__dirname|\/|pathSeparator)\})/;
const VARIABLE = /\$(?:\{(?:env:)?([A-Z_][A-Z\d_]{0,80})[:}]|([A-Z_][A-Z\d_]{0,80}))/g;
const IN_SHELL = new Map([
  ["${workspaceFolder}", "${workspacePath}"],
  ["${userHome}", "${HOME}"],
  ["${/}", "/"],
  ["${pathSeparator}", "/"],
]);

/** The shell line that does what a host does with `command`, `args`, `env` and `cwd`. */
export function commandLine(launch: ConfigNode): string {
  const words = [...scalarsOf(launch.get("command")), ...scalarsOf(launch.get("args"))];
  if (words.length === 0) return "";
  const [program, ...args] = words.map((word) => word.text);
  // Some hosts hand the command to a shell, so one that holds a whole line is read as a line.
  const start = /\s/.test(program) ? program.split(PLACEHOLDER).map(asLinePart).join("") : "";
  const variables = childrenOf(launch.get("env") ?? launch.get("environment"))
    .filter(({ key }) => /^[A-Za-z_]\w*$/.test(key))
    .map(({ key, text }) => `${key}=${asWord(text.replace(/^\$(\w+)$/, "$${$1}"))}`);
  const line = [...variables, start || asWord(program), ...args.map(asWord)].join(" ");
  const folder = launch.get("cwd")?.text;
  return folder ? `cd ${asWord(folder)} && ${line}` : line;
}

/** The environment variables that a host would put into `text`. */
export function variablesIn(text: string): string[] {
  return [...text.matchAll(VARIABLE)].map(([, braced, bare]) => braced ?? bare);
}

/** `text` with each placeholder's default, or else `unknown`, in its place. */
export function withDefaults(text: string, unknown: string): string {
  return text.replace(/\$\{[^}]{1,300}\}|\$[A-Z_]\w{0,80}/g, (placeholder) => {
    return /:-(.+)\}$/.exec(placeholder)?.[1] ?? unknown;
  });
}

function asWord(text: string): string {
  const parts = text.split(PLACEHOLDER).map((part, index) => {
    return index % 2 === 1 ? `"${asExpansion(part)}"` : part && quote(part);
  });
  return parts.join("") || "''";
}

function asLinePart(part: string, index: number): string {
  return index % 2 === 1 ? asExpansion(part) : part;
}

function asExpansion(placeholder: string): string {
  // The user chooses these, and a shell knows nothing of a name in lower case.
  if (/^\$\{(?:input|user_config)/.test(placeholder)) return "${configured}";
  return IN_SHELL.get(placeholder) ?? placeholder.replace(/^\$\{env[:.]/, "$${");
}
