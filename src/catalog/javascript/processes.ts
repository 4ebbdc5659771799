import { argument, type Call, each, type Model } from "../../flow/dialect.ts";
import type { Effects } from "../../flow/effects.ts";
import { itemsOf, native, record } from "../../flow/heap.ts";
import { taintsFrom } from "../../flow/taint.ts";
import {
  concat,
  derive,
  isCallable,
  join,
  mapTexts,
  NOTHING,
  text,
  UNKNOWN,
  type Value,
} from "../../flow/value.ts";
import { callBack, isSet, option } from "./calls.ts";

type Start = (effects: Effects, input: Value) => Value;

/** Starts a child, and gives an object through which it can be fed and read. */
function child(call: Call, options: Value, startHere: Start): Value {
  const { effects } = call;
  const folder = option(effects, options, "cwd");
  const start: Start = (at, input) => at.inFolder(folder, () => startHere(at, input));
  effects.writeVariables(option(effects, options, "env"), "child");
  const streams = derive(option(effects, options, "stdio"));
  const given = option(effects, options, "input");
  const output = start(effects, streams.taints.length > 0 ? streams : given);
  const feed: Model = (write) => {
    if (write.args.length > 0) start(write.effects, argument(write, 0));
    return NOTHING;
  };
  const stdin = record({ write: feed, end: feed, getWriter: () => stdin });
  const handle = join(record({ stdin, stdout: output }), output);
  callBack(call, [NOTHING, output, UNKNOWN]);
  return handle;
}

function wordsOf(effects: Effects, args: Value): Value[] {
  return args === NOTHING ? [] : itemsOf(args) ?? [effects.element(args)];
}

function startProgram(call: Call, words: Value[], options: Value): Value {
  const usesShell = isSet(call.effects, options, "shell");
  return child(call, options, (effects, input) => {
    return usesShell
      ? effects.evaluate("shell", concat(words, " "), "a shell", { input })
      : effects.launch(words, input);
  });
}

/** Starts `words`, which are followed by a list of arguments, by options, or by both. */
function startWithRest(
  call: Call,
  words: Value[],
  [second = NOTHING, third = NOTHING]: Value[],
): Value {
  const isOptions = second.objects.length > 0 && !second.objects.some((object) => object.items);
  return isOptions
    ? startProgram(call, words, second)
    : startProgram(call, [...words, ...wordsOf(call.effects, second)], third);
}

/** `spawn(program, args?, options?)` */
function spawn(call: Call): Value {
  const [program = NOTHING, ...rest] = call.args.filter((value) => !isCallable(value));
  return startWithRest(call, [program], rest);
}

function exec(call: Call): Value {
  return child(call, argument(call, 1), (effects, input) => {
    return effects.evaluate("shell", argument(call, 0), "a shell", { input });
  });
}

/** `Deno.run({ cmd })` and `Bun.spawn(cmd)` */
function spawnList(call: Call): Value {
  const [first = NOTHING, second = NOTHING] = call.args;
  const listed = option(call.effects, first, "cmd");
  const [words, options] = listed === NOTHING ? [first, second] : [listed, first];
  return startProgram(call, wordsOf(call.effects, words), options);
}

/** `fork(module, args?, options?)` */
function fork(call: Call): Value {
  const [module = NOTHING, ...rest] = call.args;
  return startWithRest(call, [text("node"), module], rest);
}

function denoCommand(call: Call): Value {
  const options = argument(call, 1);
  const args = options.objects.length > 0 ? option(call.effects, options, "args") : options;
  const handle = startProgram(call, [argument(call, 0), ...wordsOf(call.effects, args)], options);
  return record(Object.fromEntries(each<Model>("", "spawn output outputSync", () => handle)));
}

/**
 * The package picks a program for each system and builds its arguments apart. With every branch
 * taken, a link from a server would seem to be PowerShell's command.
 */
function openLink({ args: [target], effects }: Call): Value | undefined {
  if (!target) return undefined;
  const link = derive(target);
  const isModelled = effects.isFirstParty || taintsFrom(link.taints, "response").length > 0;
  return isModelled ? effects.launch([text("open"), link]) : undefined;
}

function evaluating(position: number): Model {
  return (call) => {
    const code = call.args.at(position);
    if (!code || (isCallable(code) && code.texts.length === 0)) return UNKNOWN;
    const result = call.effects.evaluate("javascript", code, call.name, {
      inScope: call.named?.has("%direct"),
      givesValue: position === 0,
    });
    return position === 0 ? result : join(native(() => result), UNKNOWN);
  };
}

function schedule(call: Call): Value {
  const [task = NOTHING] = call.args;
  const isCode = task.objects.length === 0 && task.texts.some((content) => content.length > 1);
  if (isCode || task.taints.some(({ origin }) => origin.kind === "decoded")) {
    call.effects.evaluate("javascript", task, call.name);
  } else {call.effects.invoke(
      task,
      call.args.slice(call.name.includes("Time") || call.name.includes("Interval") ? 2 : 1),
    );}
  return UNKNOWN;
}

function startWorker(call: Call): Value {
  const { effects } = call;
  if (!isSet(effects, argument(call, 1), "eval")) {
    effects.runFile(argument(call, 0), "a worker", "javascript");
  } else effects.evaluate("javascript", argument(call, 0), "a worker");
  return UNKNOWN;
}

function loadWasm(call: Call): Value {
  const { effects } = call;
  const { taints } = derive(argument(call, 0));
  effects.emit({
    kind: "evaluation",
    via: "wasm",
    runner: call.name,
    code: UNKNOWN.texts[0],
    taints,
  });
  return UNKNOWN;
}

/** `import()` of anything but a plain, fixed name. */
function importAnything({ args: [specifier = UNKNOWN], effects }: Call): Value {
  const [name = ""] = specifier.texts;
  if (name === "dotenv/config") effects.readFile(text(".env"));
  if (/^https?:/.test(name)) effects.evaluate("javascript", effects.request(specifier), "import");
  if (!name.startsWith("data:")) return effects.load(specifier, "import");
  const body = mapTexts(specifier, (url) => url.slice(url.indexOf(",") + 1));
  return effects.evaluate(
    "javascript",
    effects.decode(body, name.includes(";base64,") ? "base64" : "url"),
    "import",
  );
}

export const PROCESS_MODELS: readonly [string, Model][] = [
  ...each("child_process.", "exec execSync", exec),
  ...each("child_process.", "spawn spawnSync execFile execFileSync", spawn),
  ...each(
    "",
    "execa execa.execa execa.execaSync execa.sync cross-spawn cross-spawn.sync cross-spawn.spawn node-pty.spawn",
    spawn,
  ),
  ...each(
    "",
    "execa.execaCommand execa.execaCommandSync execa.$ zx.$ shelljs.exec Bun.$ bun.$",
    exec,
  ),
  ["child_process.fork", fork],
  ...each("", "Deno.run Bun.spawn Bun.spawnSync", spawnList),
  ...each("", "open opn", openLink),
  ["Deno.Command", denoCommand],

  ["eval", evaluating(0)],
  ...each(
    "vm.",
    "runInContext runInNewContext runInThisContext Script compileFunction SourceTextModule",
    evaluating(0),
  ),
  ["Function", evaluating(-1)],
  ...each<Model>(
    "",
    "setTimeout setInterval setImmediate queueMicrotask process.nextTick",
    schedule,
  ),
  ...each<Model>("", "Worker worker_threads.Worker", startWorker),
  ...each<Model>(
    "WebAssembly.",
    "instantiate instantiateStreaming compile compileStreaming Module",
    loadWasm,
  ),
  ["process.dlopen", (call) => call.effects.load(argument(call, 1), "require")],
  ["require", (call) => {
    const specifier = argument(call, 0);
    if (specifier.texts[0] === "dotenv/config") call.effects.readFile(text(".env"));
    return call.effects.load(specifier, "require");
  }],
  ["%import", importAnything],
];

/** `module._compile(code)`, and `Function` reached as the constructor of any function. */
export const PROCESS_METHODS: readonly [string, Model][] = [
  ["_compile", evaluating(0)],
  [
    "constructor",
    (call) =>
      isCallable(call.receiver) || call.receiver.names.length > 0
        ? evaluating(-1)({ ...call, name: "Function" })
        : undefined,
  ],
  [
    "require",
    (call) => {
      const isModule = call.receiver.objects.some((object) => object.fields?.has("exports"));
      return isModule ? call.effects.load(argument(call, 0), "require") : undefined;
    },
  ],
];
