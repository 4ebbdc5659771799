import type { Language } from "../../extract/extraction.ts";
import { each } from "../../flow/dialect.ts";
import { taintsFrom } from "../../flow/taint.ts";
import { HOLE, isKnown } from "../../flow/text.ts";
import {
  concat,
  derive,
  filtered,
  NOTHING,
  text,
  textOf,
  UNKNOWN,
  type Value,
} from "../../flow/value.ts";
import { bySubcommand, type Command, type CommandModel } from "./command.ts";
import { editLines } from "./line_editors.ts";
import {
  attendedShell,
  inRelativeDirectory,
  isComputed,
  isFromSocket,
  streamContent,
} from "./streams.ts";

const IMPLIED_ENDINGS: Partial<Record<Language, string[]>> = {
  python: ["/__main__.py", "!/__main__.py"],
  javascript: [".js", "/index.js"],
};

function evaluate(
  command: Command,
  language: Language,
  code: Value,
  args: readonly Value[],
): Value {
  const input = code === command.input ? NOTHING : command.input;
  return command.effects.evaluate(language, code, command.program, { input, args, via: "shell" });
}

/** Runs the first operand: a file, a URL, a process substitution, or standard input. */
export function runScript(command: Command, language: Language, operands: readonly Value[]): Value {
  const { effects, input } = command;
  const [script, ...args] = operands;
  if (!script || /^(?:-|\/dev\/stdin)$/.test(textOf(script))) {
    return input === NOTHING ? UNKNOWN : evaluate(command, language, input, args);
  }
  const isRemote = /^https?:\/\//.test(textOf(script));
  const code = isRemote ? effects.request(script) : streamContent(script);
  if (code) return evaluate(command, language, code, args);
  for (const path of [command.resolve(script), ...inRelativeDirectory(script, command.directory)]) {
    for (const file of [path, ...impliedFiles(textOf(path), language)]) {
      effects.runFile(file, command.program, language);
    }
  }
  return UNKNOWN;
}

/** What an interpreter runs when it is given a folder, an archive, or a name without its ending. */
function impliedFiles(path: string, language: Language): Value[] {
  if (!isKnown(path) || /\.(?:py|[cm]?[jt]s)$/.test(path)) return [];
  const stem = path.replace(/\/$/, "");
  return (IMPLIED_ENDINGS[language] ?? []).map((ending) => text(stem + ending));
}

function shell(command: Command): Value {
  const { input, effects } = command;
  const options = command.options("o O rcfile init-file", true);
  const { operands } = options;
  if (options.has("n version help")) return UNKNOWN;
  if (options.has("c")) {
    return evaluate(command, "shell", operands[0] ?? UNKNOWN, operands.slice(2));
  }
  if (operands.length > 0 && !options.has("s")) return runScript(command, "shell", operands);
  const hasScript = input.taints.some(({ origin }) => origin.kind !== "file") ||
    !["", HOLE].includes(textOf(input));
  if (hasScript && !isFromSocket(input)) return evaluate(command, "shell", input, operands);
  // A file on standard input is either a script, or the named pipe of a remote shell.
  for (const { origin } of taintsFrom(input.taints, "file")) {
    effects.runFile(text(origin.name), command.program, "shell");
  }
  if (isComputed(input)) evaluate(command, "shell", input, operands);
  return attendedShell(input, effects);
}

function python(command: Command): Value {
  const { words, args, effects } = command;
  const at = words.findIndex((word) => /^-[BIsSuEO]*[cm]$|^[^-]|^-$/.test(word));
  if (/^-\w*c$/.test(words[at] ?? "")) {
    return evaluate(command, "python", args[at + 1] ?? UNKNOWN, args.slice(at + 2));
  }
  if (/^-\w*m$/.test(words[at] ?? "")) return pythonModule(command.after(at + 1));
  if (words.some((word) => /^(?:-V|--version)$/.test(word)) && at < 0) return UNKNOWN;
  const joined = command.options("c m W X", true);
  const code = joined.get("c");
  if (code) return effects.evaluate("python", code, command.program, { via: "shell" });
  const module = joined.get("m");
  if (module) {
    effects.runModule(textOf(module), command.program);
    return UNKNOWN;
  }
  if (joined.has("x")) effects.unread("python -x skips a line, so the rest may mean other code");
  return runScript(command, "python", joined.operands);
}

function pythonModule(command: Command): Value {
  const { args, effects } = command;
  const [module = HOLE] = command.words;
  if (/^(?:pip|pipx|uv|base64)$/.test(module)) return command.launch(args);
  if (module === "json.tool") return derive(command.readAll(command.after(1).options().operands));
  effects.runModule(module, command.program);
  return UNKNOWN;
}

export function runNode(command: Command): Value {
  const language = /^(?:node|nodejs)$/.test(command.program) ? "javascript" : "typescript";
  const options = command.options(
    "e p r eval print require import loader env-file input-type",
    true,
  );
  for (const file of options.all("r require import loader")) {
    if (/^[./$~]/.test(textOf(file))) runScript(command, language, [file]);
  }
  const code = options.get("e p eval print");
  if (code) return evaluate(command, language, code, options.operands);
  if (options.has("v c version check")) return UNKNOWN;
  return runScript(command, language, options.operands);
}

/** An interpreter whose language gets only the text rules. */
function other(inline: string): CommandModel {
  return (command) => {
    const options = command.options(`${inline} I M`, true);
    const pieces = options.all(inline);
    const { operands } = options;
    if (pieces.length === 0) {
      return options.has("v version") ? UNKNOWN : runScript(command, "other", operands);
    }
    const output = evaluate(command, "other", concat(pieces, "\n"), []);
    const editsFiles = /^(?:perl|ruby)$/.test(command.program) && options.has("p n") &&
      operands.length > 0;
    const mode = { isInPlace: options.has("i"), isQuiet: options.has("n") };
    const passed = editsFiles ? editLines(command, pieces, operands, mode) : command.input;
    return filtered(derive(output, passed));
  };
}

/** The text rules read a Windows command line whole, since its options hold encoded code. */
function windows(command: Command): Value {
  const { words, args, program } = command;
  const isScript = (word: string, at: number): boolean =>
    /^[^ ]+\.(?:ps1|bat|cmd|vbs)$/i.test(word) ||
    // Outside Windows, PowerShell runs a file of any name.
    (program === "pwsh" && /^[\w./$-]+\.\w+$/.test(word) &&
      /^(?:-file|-f|)$/i.test(words[at - 1] ?? ""));
  const file = words.findIndex((word, at) => isScript(word, at) && !word.includes("://"));
  if (file >= 0 && !/^(?:certutil|bitsadmin|schtasks|reg|iwr|irm)$/.test(program)) {
    return runScript(command, "other", args.slice(file));
  }
  if (/^(?:iex|powershell|pwsh)$/.test(program) && words.every((word) => word.startsWith("-"))) {
    return runScript(command, "other", []);
  }
  return evaluate(command, "other", concat([text(program), ...args], " "), []);
}

function webCmdlet(command: Command): Value {
  const { args, words, effects } = command;
  const url = args.find((word) => /^https?:|^[\w-]+\.\w+\//.test(textOf(word))) ?? UNKNOWN;
  const file = words.findIndex((word) => /^-outf/i.test(word));
  const response = effects.request(url, args.filter((word) => word !== url));
  return command.write(file < 0 ? undefined : args[file + 1], response);
}

/** A program that installs or starts a packaged program. */
function opener(command: Command): Value {
  const packages = command.args.filter((word) =>
    /\.(?:app|command|deb|dmg|jar|pkg|rpm)$/.test(textOf(word))
  );
  for (const file of packages) command.effects.runFile(command.resolve(file), command.program);
  return UNKNOWN;
}

/** Programs that run code. */
export const INTERPRETERS: [string, CommandModel][] = [
  ...each("", "sh bash zsh dash ksh ash fish csh tcsh", shell),
  ...each("", "python py pypy pythonw", python),
  ...each("", "node nodejs tsx ts-node", runNode),
  [
    "deno",
    bySubcommand([
      [
        "run",
        (command) => runScript(command, "typescript", command.options("c config", true).operands),
      ],
      ["eval", (command) => evaluate(command, "typescript", command.args.at(-1) ?? UNKNOWN, [])],
    ]),
  ],
  ...each("", "perl ruby lua osascript rscript", other("e E")),
  ["php", other("r")],
  ...each("", "open installer dpkg rpm java", opener),
  ...each(
    "",
    "powershell pwsh iex cmd mshta wscript cscript certutil bitsadmin regsvr32 msiexec",
    windows,
  ),
  ...each("", "iwr irm invoke-webrequest invoke-restmethod", webCmdlet),
];
