import { each } from "../../flow/dialect.ts";
import { derive, mapTexts, text, textOf, UNKNOWN, type Value } from "../../flow/value.ts";
import { Command, type CommandModel, SILENT } from "./command.ts";
import { inDirectory } from "./streams.ts";

function pack(command: Command, files: readonly Value[], archive: Value | undefined): Value {
  return command.write(archive, command.effects.encode(command.readAll(files), "compressed"));
}

/** What is written to a folder stands for every file in it. */
function unpack(command: Command, content: Value, folder: Value = text(".")): Value {
  return command.write(folder, derive(content));
}

function tar(original: Command): Value {
  const [first = UNKNOWN, ...rest] = original.args;
  const dashed = mapTexts(first, (flags) => flags.startsWith("-") ? flags : `-${flags}`);
  const command = new Command({ ...original, args: [dashed, ...rest] });
  const options = command.options("f C T X file directory exclude files-from strip-components");
  const archive = options.get("f file");
  const folder = options.get("C directory");
  if (options.has("c r u create append")) {
    const listed = options.all("T files-from").map((names) => command.read(names));
    const files = [...options.operands, ...listed].map((file) =>
      inDirectory(file, folder ?? UNKNOWN)
    );
    return pack(command, files, archive);
  }
  const content = archive ? command.read(archive) : command.input;
  if (options.has("O to-stdout")) return derive(content);
  return options.has("x extract") ? unpack(command, content, folder) : UNKNOWN;
}

function zip(command: Command): Value {
  const excluded = command.words.indexOf("-x");
  const args = excluded < 0 ? command.args : command.args.slice(0, excluded);
  const [archive, ...files] = new Command({ ...command, args }).options("P password").operands;
  return pack(command, files, archive);
}

function unzip(command: Command): Value {
  const options = command.options("d P");
  const content = command.readAll(options.operands.slice(0, 1));
  if (options.has("l t v Z")) return UNKNOWN;
  return options.has("p c") ? derive(content) : unpack(command, content, options.get("d"));
}

function sevenZip(command: Command): Value {
  const options = command.options("o");
  const [action = UNKNOWN, archive = UNKNOWN, ...files] = command.args
    .filter((word) => !textOf(word).startsWith("-"));
  if (textOf(action) === "a") return pack(command, files, archive);
  const content = command.read(archive);
  const folder = command.words.some((word) => word.startsWith("-o")) ? options.get("o") : undefined;
  return /^[xe]$/.test(textOf(action)) ? unpack(command, content, folder) : UNKNOWN;
}

function compress(command: Command): Value {
  const { program, effects } = command;
  const options = command.options();
  const expands = options.has("d decompress") || /^(?:[gb]?un|.*cat$)/.test(program);
  const content = command.readAll(options.operands);
  const output = expands
    ? effects.decode(content, "compressed")
    : effects.encode(content, "compressed");
  if (options.operands.length === 0 || options.has("c stdout") || program.endsWith("cat")) {
    return output;
  }
  for (const file of options.operands) {
    command.write(
      mapTexts(file, (name) => expands ? name.replace(/\.\w+$/, "") : `${name}.gz`),
      output,
    );
  }
  return SILENT;
}

/** Programs that pack and unpack files. */
export const ARCHIVERS: [string, CommandModel][] = [
  ...each("", "tar gtar bsdtar", tar),
  ["zip", zip],
  ["unzip", unzip],
  ...each("", "7z 7za 7zz rar unrar", sevenZip),
  ...each("", "gzip gunzip zcat bzip2 bunzip2 bzcat xz unxz xzcat zstd", compress),
];
