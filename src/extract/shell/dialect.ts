import { posix } from "node:path";
import { respelling } from "../../catalog/shared/spellings.ts";
import type { Dialect, Resolution } from "../../flow/dialect.ts";
import type { Effects } from "../../flow/effects.ts";
import { normalizePath, PLUGIN } from "../../flow/text.ts";
import { NOTHING, text, UNKNOWN, type Value } from "../../flow/value.ts";
import type { FileTree } from "../../plugin/plugin.ts";
import { ARGUMENTS, DIRECTORY } from "./lowering.ts";
import { OPERATIONS } from "./operations.ts";
import { lowerShell } from "./statements.ts";
import { loadParser } from "./syntax.ts";

/** Variables that a shell sets by itself. */
const SHELL_VARIABLE =
  /^(?:RANDOM|SECONDS|LINENO|OPT(?:ARG|IND)|PIPESTATUS|FUNCNAME|REPLY|MAPFILE|E?UID|PPID|OLDPWD|(?:OS|HOST|MACH)TYPE|EPOCH\w+|COMP_\w+|BASH(?:PID|_[A-Z]+)?|ZSH_\w+|ARGUMENTS)$/;
/** Names in lower case that hosts and tools put in the environment. */
const LOWER_CASE_VARIABLE = /^(?:extensionPath|workspacePath|__dirname|npm_\w+|\w+_proxy)$/;

/** The dialect of POSIX shells and Bash. */
export async function loadShellDialect(): Promise<Dialect> {
  const parse = await loadParser();
  return {
    language: "shell",
    lower: (source, inDocument) => lowerShell(source, inDocument, parse),
    exports: "variables",
    resolve: (specifier, _style, from, tree) => resolveSourced(specifier, from, tree),
    freeName,
    ...respelling([]),
    properties: new Map(),
    models: new Map(Object.entries(OPERATIONS)),
    registrations: new Map(),
    methods: new Map(),
    carries: () => true,
  };
}

function freeName(name: string, effects: Effects): Value {
  if (name === DIRECTORY) return text(".");
  if (name === ARGUMENTS) return UNKNOWN;
  if (name.startsWith("%") || name.endsWith("()")) return NOTHING;
  if (name === "IFS") return text(" ");
  if (name === "SHELL" || name === "BASH") return text(name === "BASH" ? "bash" : "sh");
  if (name === "baseDir") return text(PLUGIN);
  const isInherited = /^[A-Z][A-Z\d_]*$/.test(name) || LOWER_CASE_VARIABLE.test(name);
  return isInherited && !SHELL_VARIABLE.test(name) ? effects.readVariable(text(name)) : UNKNOWN;
}

/** A sourced file that the plugin does not ship is the user's own, such as a shell profile. */
function resolveSourced(specifier: string, from: string, tree: FileTree): Resolution {
  const path = normalizePath(specifier);
  const isRooted = path.startsWith(`${PLUGIN}/`);
  if (!isRooted && /^[~/$]/.test(path)) return {};
  const rest = isRooted ? path.slice(PLUGIN.length + 1) : path;
  const candidates = isRooted ? [rest] : [posix.join(posix.dirname(from), rest), rest];
  const file = candidates.find((candidate) => tree.kindOf(candidate) === "file");
  if (file) return { file };
  return isRooted && tree.kindOf(rest) === "outside" ? { problem: "outside" } : {};
}
