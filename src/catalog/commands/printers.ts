import { Buffer } from "node:buffer";
import { posix } from "node:path";
import { each } from "../../flow/dialect.ts";
import { HOLE, isKnown, normalizePath, TMP } from "../../flow/text.ts";
import { concat, derive, mapTexts, text, textOf, UNKNOWN, type Value } from "../../flow/value.ts";
import { type Command, type CommandModel, lastPart } from "./command.ts";

const ESCAPES = new Map([["n", "\n"], ["t", "\t"], ["r", "\r"], ["e", "\x1b"], ["a", "\x07"]]);
const ESCAPE = /\\(?:x([\da-f]{1,2})|u([\da-f]{4})|(0?[0-7]{1,3})|(.))/gis;
/** A run of escapes for letters, which has no use but to hide them. */
const HIDDEN_LETTERS = /(?:\\x[2-7][\da-f]|\\0?1[0-7]{2}){6}/i;

/** Replaces the escapes of `printf`, `echo -e` and `$'...'`. */
export function unescapeC(content: string): string {
  return content.replace(
    ESCAPE,
    (whole, hex?: string, wide?: string, octal?: string, other = "") => {
      if (other) return ESCAPES.get(other) ?? (/[\\'"]/.test(other) ? other : whole);
      return String.fromCharCode(octal ? parseInt(octal, 8) : parseInt(hex ?? wide!, 16));
    },
  );
}

function unescape(value: Value, { effects }: Command): Value {
  const plain = mapTexts(value, unescapeC);
  if (!HIDDEN_LETTERS.test(textOf(value)) || !isKnown(textOf(plain))) return plain;
  return effects.decode(mapTexts(plain, (content) => Buffer.from(content).toString("hex")), "hex");
}

function echo(command: Command): Value {
  const { words, args } = command;
  const start = words.findIndex((word) => !/^-[neE]+$/.test(word));
  const flags = words.slice(0, start).join("");
  const line = concat(start < 0 ? [] : args.slice(start), " ");
  const shown = flags.includes("e") ? unescape(line, command) : line;
  return flags.includes("n") ? shown : concat([shown, text("\n")]);
}

function printf(command: Command): Value {
  const [format = UNKNOWN, ...values] = command.args.slice(command.words[0] === "--" ? 1 : 0);
  const template = unescape(format, command);
  const pieces = textOf(template).split(/(%[-+ #\d.*]*[a-zA-Z])/);
  if (pieces.length === 1) return template;
  const parts: Value[] = [];
  let next = 0;
  do {
    for (const [index, piece] of pieces.entries()) {
      const value = index % 2 === 0
        ? text(piece.replaceAll("%%", "%"))
        : values[next++] ?? text("");
      parts.push(piece === "%b" ? unescape(value, command) : value);
    }
  } while (next < values.length);
  return concat([...parts, mapTexts(derive(template, ...values), () => "")]);
}

function withPath(rewrite: (path: Value, command: Command) => Value): CommandModel {
  return (command) => rewrite(command.options().operands[0] ?? UNKNOWN, command);
}

/** Programs that make text of their arguments. */
export const PRINTERS: [string, CommandModel][] = [
  ["echo", echo],
  ["printf", printf],
  ["basename", withPath(lastPart)],
  [
    "dirname",
    withPath((path) => mapTexts(path, (name) => name === HOLE ? HOLE : posix.dirname(name))),
  ],
  ...each(
    "",
    "realpath readlink greadlink cygpath",
    withPath((path, command) => mapTexts(command.resolve(path), normalizePath)),
  ),
  // Each place gets a name of its own, so that what is written there can be told apart.
  ["mktemp", ({ effects }) => text(`${TMP}/${HOLE}${effects.span.start}`)],
  ["which", withPath((name) => concat([UNKNOWN, name], "/"))],
  ...each<CommandModel>("", "date sleep seq expr uuidgen tput true false test", () => UNKNOWN),
];
