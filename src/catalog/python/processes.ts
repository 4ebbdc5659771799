import { argument, type Call, each, type Model } from "../../flow/dialect.ts";
import { itemsOf, list, record } from "../../flow/heap.ts";
import { type Taint, taintsFrom } from "../../flow/taint.ts";
import { HOLE } from "../../flow/text.ts";
import {
  derive,
  join,
  joinAll,
  NOTHING,
  objectValue,
  text,
  textOf,
  UNKNOWN,
  type Value,
} from "../../flow/value.ts";
import { reader } from "./files.ts";
import { tieInput } from "./sockets.ts";
import { holding, isSet, keyword, type Rows } from "./support.ts";

const SHELL = /(?:^|\/)(?:(?:ba|z|da)?sh|cmd|powershell)(?:\.exe)?$/;

/** What arrived over a plain socket, whose address has no scheme. */
function heardFromSocket(value: Value): Taint | undefined {
  return taintsFrom(value.taints, "response").find(({ origin }) => /^[^/]*:\d+$/.test(origin.name));
}

function inFolder(call: Call, start: () => Value): Value {
  return call.effects.inFolder(keyword(call, "cwd"), start);
}

function runLine(call: Call, line: Value, input?: Value): Value {
  // An installer is a whole download. A field or a message that is run is an order from afar.
  const isOrdered = line.texts.every((option) => option === HOLE) &&
    (heardFromSocket(line) || taintsFrom(line.taints, "response").some(({ partial }) => partial));
  const via = isOrdered ? "eval" : "shell";
  return inFolder(call, () => call.effects.evaluate("shell", line, call.name, { input, via }));
}

/** Starts each list of words that `command` may be. */
function launch(call: Call, command: Value, input?: Value): Value {
  const lists = command.objects.flatMap((object) => object.items ? [objectValue(object)] : []);
  const options = lists.length === 0 ? [[command]] : lists.map((words) => itemsOf(words)!);
  return inFolder(call, () => joinAll(options.map((words) => call.effects.launch(words, input))));
}

/** Runs what a function of `subprocess` was asked to, and gives its output. */
function start(call: Call, input?: Value): Value {
  const command = argument(call, 0, "args");
  const heard = input && heardFromSocket(input);
  if (heard && SHELL.test(textOf(itemsOf(command)?.[0] ?? command))) {
    call.effects.emit({ kind: "remote-shell", address: heard.origin.name });
  }
  if (!isSet(keyword(call, "shell"))) return launch(call, command, input);
  if (command.texts.length > 0 || !itemsOf(command)) return runLine(call, command, input);
  // With `shell=True`, a list is the portable way to find a program on Windows.
  const [line = UNKNOWN] = itemsOf(command)!;
  const isLine = line.texts.some((option) => option.includes(" "));
  return isLine ? runLine(call, line, input) : launch(call, command, input);
}

function setVariables(call: Call): void {
  call.effects.writeVariables(keyword(call, "env"), "child");
}

function run(call: Call): Value {
  setVariables(call);
  const stream = keyword(call, "stdin");
  tieInput(call, stream);
  const input = call.named?.get("input") ?? (stream.taints.length > 0 ? derive(stream) : undefined);
  return start(call, input);
}

function process(output: Value, feed: (call: Call, input: Value) => Value): Value {
  const write: Model = (call) => feed(call, argument(call, 0, "input"));
  const communicate: Model = (call) => {
    const isFed = argument(call, 0, "input") !== NOTHING;
    return list([isFed ? join(output, write(call)!) : output, UNKNOWN]);
  };
  return record({ stdout: reader(output), stdin: record({ write }), communicate });
}

const popen: Model = (call) => {
  return process(run(call), ({ effects }, input) => start({ ...call, effects }, input));
};

const completed: Model = (call) => {
  const output = run(call);
  return holding(output, { stdout: output, stderr: UNKNOWN, returncode: UNKNOWN });
};

const status = (action: (call: Call) => Value): Model => (call) => {
  action(call);
  return UNKNOWN;
};

function shell(call: Call): Value {
  setVariables(call);
  return runLine(call, argument(call, 0, "cmd"));
}

/** `execv(path, argv)` and `execl(path, ...argv)` repeat the program as the first argument. */
const replaceProcess = (position: number): Model => (call) => {
  const [program = UNKNOWN, ...rest] = call.args.slice(position);
  const words = itemsOf(rest[0] ?? NOTHING) ?? rest;
  // The forms that take an environment take it last.
  call.effects.writeVariables(call.named?.get("env") ?? rest.at(-1) ?? NOTHING, "child");
  return call.effects.launch([program, ...words.slice(1)]);
};

const runPip: Model = (call) => {
  return call.effects.launch([text("pip"), ...itemsOf(argument(call, 0)) ?? [UNKNOWN]]);
};

/** The rules know the registry by the command that edits it. */
const setRegistryValue: Model = (call) => {
  const [key, data] = [argument(call, 0), argument(call, 4)];
  return call.effects.launch([text("reg"), text("add"), key, text("/d"), data]);
};

const exhaust: Model = (call) => {
  call.effects.emit({ kind: "exhaustion", resource: textOf(argument(call, 0)) });
  return NOTHING;
};

export const PROCESS_MODELS: Rows = [
  ["%python.exhaust", exhaust],
  ...each("", "os.system ctypes.CDLL().system ctypes.cdll.LoadLibrary().system", status(shell)),
  ...each("pip.", "main _internal.main", runPip),
  ...each("winreg.", "OpenKey OpenKeyEx CreateKey CreateKeyEx", (call: Call) => argument(call, 1)),
  ["winreg.SetValueEx", setRegistryValue],
  ["os.popen", (call) => reader(shell(call))],
  ...each("", "subprocess.getoutput pexpect.run pexpect.spawn", shell),
  ["subprocess.getstatusoutput", (call) => list([UNKNOWN, shell(call)])],
  ["subprocess.run", completed],
  ["subprocess.check_output", run],
  ...each("subprocess.", "call check_call", status(run)),
  ["subprocess.Popen", popen],
  ["asyncio.create_subprocess_exec", (call) => popen({ ...call, args: [list(call.args)] })],
  [
    "asyncio.create_subprocess_shell",
    (call) => process(shell(call), (fed, input) => runLine(fed, argument(call, 0), input)),
  ],
  ...each("os.", "execl execle execlp execlpe execv execve execvp execvpe", replaceProcess(0)),
  ...each("os.", "posix_spawn posix_spawnp startfile", replaceProcess(0)),
  ...each("os.", "spawnl spawnle spawnlp spawnv spawnve spawnvp", replaceProcess(1)),
  ["pty.spawn", (call) => launch(call, argument(call, 0))],
];
