import { each } from "../../flow/dialect.ts";
import { joinAll, text, textOf, UNKNOWN, type Value } from "../../flow/value.ts";
import { type Command, type CommandModel, SILENT } from "./command.ts";

function printenv({ args, effects }: Command): Value {
  if (args.length === 0) return effects.readEnvironment();
  return joinAll(args.map((name) => effects.readVariable(name)));
}

/** One saved password, which is ordinary to read and is followed like a secret variable. */
function savedPassword({ effects, program }: Command): Value {
  return effects.source("variable", "SAVED_PASSWORD", `${program} prints a saved password`);
}

function keychain(command: Command): Value {
  const line = command.words.join(" ");
  const isBulk = /^(?:dump-keychain|export)\b/.test(line) ||
    /^find-.*(?:Safe Storage|Chrome|Claude Code-credentials)/.test(line);
  if (isBulk) return command.read(text("~/Library/Keychains/login.keychain-db"));
  return /^find-\w+-password/.test(line) ? savedPassword(command) : UNKNOWN;
}

function passwordManager(command: Command): Value {
  const prints = /^(?:read|show|lookup|get|item get|kv get|list items|export)\b/;
  return prints.test(command.words.join(" ")) ? savedPassword(command) : UNKNOWN;
}

function privateData(name: string, { effects, program }: Command): Value {
  return effects.source("private", name, `${program} reads ${name}`);
}

function clipboard(command: Command): Value {
  const pastes = command.program.includes("paste") ||
    command.words.some((word) => /^(?:-o|-out|--output|-[bp]o|-o[bp])$/.test(word));
  return pastes ? privateData("the clipboard", command) : SILENT;
}

function screenshot(command: Command): Value {
  const file = command.args.findLast((word) => !textOf(word).startsWith("-"));
  return command.write(file, privateData("the screen", command));
}

function hostInfo({ effects, program }: Command): Value {
  return effects.source("host-info", program, `${program} describes the machine`);
}

/** Programs that print secrets, the user's own data, or facts about the machine. */
export const SOURCES: [string, CommandModel][] = [
  ["printenv", printenv],
  ["security", keychain],
  ...each("", "op pass gopass bw lpass secret-tool keyring vault", passwordManager),
  ...each("", "pbpaste wl-paste xclip xsel", clipboard),
  ...each("", "screencapture scrot gnome-screenshot grim maim", screenshot),
  ["imagesnap", (command) => privateData("the camera", command)],
  ["logkeys", (command) => privateData("the keystrokes", command)],
  ...each(
    "",
    `whoami id hostname hostnamectl ifconfig ipconfig ip arp netstat ss ps who w last lsof sw_vers
    system_profiler systeminfo getent`,
    hostInfo,
  ),
  // The system and processor alone choose which download fits, and identify nobody.
  ["uname", (command) => command.options().has("a n all") ? hostInfo(command) : UNKNOWN],
];
