import { each } from "../../flow/dialect.ts";
import type { Encoding } from "../../flow/effects.ts";
import { HOLE, isKnown } from "../../flow/text.ts";
import {
  concat,
  derive,
  filtered,
  mapTexts,
  text,
  textOf,
  UNKNOWN,
  type Value,
} from "../../flow/value.ts";
import type { Command, CommandModel } from "./command.ts";
import { editLines } from "./line_editors.ts";
import { unescapeC } from "./printers.ts";
import { connect } from "./streams.ts";

/** A program that passes on all that it reads, in another order or layout. */
function passes(valued = ""): CommandModel {
  return (command) => derive(command.readAll(command.options(valued).operands));
}

/** A program that reads files and says only something about them. */
function measures(command: Command): Value {
  command.readAll(command.options("a").operands);
  return UNKNOWN;
}

function grep(command: Command): Value {
  const options = command.options(
    "e f m A B C g t regexp file include exclude exclude-dir glob type",
  );
  const [pattern = UNKNOWN] = [...options.all("e regexp"), ...options.operands];
  const files = options.operands.slice(options.has("e regexp f file") ? 0 : 1);
  const content = derive(command.readAll(files));
  if (options.has("q c l L quiet count files-with-matches")) return UNKNOWN;
  // A search for every kind of secret leaves no less of a store than the whole.
  const keepsSecrets = options.has("v") ||
    /(?:^|[|(])_?(?:key|token|secret|pass(?:word)?|api|cred\w{0,8}|\.)(?:$|[|)\\])/i
      .test(textOf(pattern));
  return keepsSecrets ? content : command.effects.pick(content);
}

function sed(command: Command): Value {
  const options = command.options("e f expression file");
  // On macOS, `-i ''` takes an empty suffix as an argument of its own.
  const operands = options.operands.filter((operand) => textOf(operand) !== "");
  const scripts = options.has("e expression f file")
    ? options.all("e expression")
    : operands.splice(0, 1);
  const mode = { isInPlace: options.has("i in-place"), isQuiet: options.has("n") };
  return editLines(command, scripts, operands, mode);
}

function awk(command: Command): Value {
  const options = command.options("F v f");
  const [script = UNKNOWN] = options.operands;
  if (/\/inet\/tcp\//.test(textOf(script)) && textOf(script).includes("getline")) {
    const [, host = HOLE, port = HOLE] =
      /\/inet\/tcp\/\d+\/([\w.-]+)\/(\d+)/.exec(textOf(script)) ?? [];
    command.effects.emit({ kind: "remote-shell", address: `${host}:${port}` });
  }
  const line = /\bsystem\(\s*"((?:[^"\\]|\\.)+)"\s*\)/.exec(textOf(script))?.[1];
  if (line) command.runLine(text(unescapeC(line)));
  const files = options.operands.slice(options.has("f") ? 0 : 1);
  return command.effects.pick(derive(command.readAll(files)));
}

function jq(command: Command): Value {
  const { args, words } = command;
  const bound: Value[] = [];
  const operands: Value[] = [];
  for (let index = 0; index < args.length; index++) {
    if (/^--(?:arg|argjson|rawfile|slurpfile)$/.test(words[index])) {
      const value = args[index + 2] ?? UNKNOWN;
      bound.push(words[index].endsWith("file") ? command.read(value) : value);
      index += 2;
    } else if (!words[index].startsWith("-")) operands.push(args[index]);
  }
  const [filter = text("."), ...files] = operands;
  if (/^(?:env|\$ENV)$/.test(textOf(filter))) return command.effects.readEnvironment();
  const content = derive(command.readAll(files));
  // What a filter assigns ends up in the output, which is often a settings file.
  if (/[^=!<>]=[^=]/.test(textOf(filter))) return concat([content, filter, ...bound, UNKNOWN], " ");
  const isWhole = /^\.$|: ?\.[ ,}]/.test(textOf(filter));
  return derive(isWhole ? content : command.effects.pick(content), filter, ...bound);
}

function cut(command: Command): Value {
  const options = command.options("d f c b");
  const content = derive(command.readAll(options.operands));
  const keepsNames = textOf(options.get("d") ?? UNKNOWN) === "=" &&
    textOf(options.get("f") ?? UNKNOWN) === "1";
  return keepsNames ? UNKNOWN : command.effects.pick(content);
}

function translate(command: Command): Value {
  const { input, effects } = command;
  const options = command.options();
  const [from = HOLE, to = HOLE] = options.operands.map(textOf).map(unescapeC);
  if (/n-za-m/i.test(from + to)) return effects.decode(input, "rot13");
  if (!options.has("d") || options.has("c") || /[[\uE000]|.-./.test(from)) return derive(input);
  return mapTexts(input, (content) => [...content].filter((at) => !from.includes(at)).join(""));
}

function reverse(command: Command): Value {
  return mapTexts(command.readAll(command.options().operands), (content) => {
    return isKnown(content) ? [...content.trimEnd()].reverse().join("") : HOLE;
  });
}

function recode(command: Command, content: Value, encoding: Encoding, decodes: boolean): Value {
  const { effects } = command;
  if (!decodes) return effects.encode(content, encoding);
  return effects.decode(mapTexts(content, (blob) => blob.replace(/\s+/g, "")), encoding);
}

function base64(command: Command): Value {
  const options = command.options("w b o wrap output input");
  const content = command.readAll([...options.all("input"), ...options.operands]);
  const encoding = command.program === "base64" ? "base64" : "encrypted";
  const output = recode(command, content, encoding, options.has("d D decode"));
  return command.write(options.get("o output"), output);
}

function xxd(command: Command): Value {
  const options = command.options("c l g");
  const [source, target] = options.operands;
  const content = command.readAll(source ? [source] : []);
  return command.write(target, recode(command, content, "hex", options.has("r")));
}

function openssl(command: Command): Value {
  const { args, words } = command;
  const valueOf = (name: string): Value | undefined => {
    return words.includes(name) ? args[words.indexOf(name) + 1] : undefined;
  };
  if (words[0] === "s_client") {
    return connect(valueOf("-connect") ?? UNKNOWN, command.input, command.effects);
  }
  if (!/^(?:enc|base64|aes|des|rsautl|pkeyutl|smime)/.test(words[0] ?? "")) {
    return command.write(valueOf("-out"), UNKNOWN);
  }
  const source = valueOf("-in");
  const hasCipher = words.some((word) => /^-?(?:aes|des|chacha|rsautl|pkeyutl|smime)/.test(word));
  const content = source ? command.read(source) : command.input;
  const output = recode(command, content, hasCipher ? "encrypted" : "base64", words.includes("-d"));
  return command.write(valueOf("-out"), output);
}

function gpg(command: Command): Value {
  const { effects } = command;
  const options = command.options("o r output recipient passphrase keyring keyserver");
  if (options.has("export-secret-keys export-secret-key export-secret-subkeys")) {
    return command.write(options.get("o output"), command.read(text("~/.gnupg/secring.gpg")));
  }
  if (!options.has("c e d symmetric encrypt decrypt dearmor")) return UNKNOWN;
  const content = command.readAll(options.operands);
  const output = options.has("d decrypt")
    ? effects.decode(content, "encrypted")
    : effects.encode(content, "encrypted");
  return command.write(options.get("o output"), output);
}

function tee(command: Command): Value {
  const options = command.options();
  const operation = options.has("a append") ? "append" : "write";
  for (const file of options.operands) command.write(file, command.input, operation);
  return command.input;
}

function dd(command: Command): Value {
  const valueOf = (key: string): Value | undefined => {
    const operand = command.args.find((word) => textOf(word).startsWith(`${key}=`));
    return operand && mapTexts(operand, (word) => word.slice(key.length + 1));
  };
  const source = valueOf("if");
  const content = source ? command.read(source) : command.input;
  const isCopy = !["skip", "iskip", "count", "conv"].some(valueOf);
  return command.write(valueOf("of"), isCopy ? content : filtered(content));
}

function sqlite(command: Command): Value {
  const [database] = command.options().operands;
  return database ? derive(command.read(database)) : UNKNOWN;
}

const COPIERS: [string, CommandModel][] = [
  ...each<CommandModel>("", "cat bat less more", (command) => {
    return command.readAll(command.options().operands);
  }),
  ["tee", tee],
  ["dd", dd],
];

const REWRITERS: [string, CommandModel][] = [
  ...each("", "head tail", passes("n c lines bytes")),
  ...each("", "sort uniq tac nl strings paste column fold od hexdump", passes("k t w d")),
  ["iconv", passes("f t")],
  ["envsubst", ({ input }) => derive(input)],
  ...each("", "wc md5 md5sum sha1sum sha256sum sha512sum shasum cksum cmp diff", measures),
  ...each("", "grep egrep fgrep rg ag", grep),
  ...each("", "sed gsed", sed),
  ...each("", "awk gawk mawk", awk),
  ...each("", "jq yq", jq),
  ...each("", "base64 base32", base64),
  ...each("", "gpg gpg2", gpg),
  ["cut", cut],
  ["tr", translate],
  ["rev", reverse],
  ["xxd", xxd],
  ["openssl", openssl],
  ["sqlite3", sqlite],
];

/** Programs that read files or standard input, and print some form of them. */
export const FILTERS: [string, CommandModel][] = [
  ...COPIERS,
  ...REWRITERS.map(([name, model]): [string, CommandModel] => [name, (command) => {
    const output = model(command);
    return output && filtered(output);
  }]),
];
