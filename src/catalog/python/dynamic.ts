import type { Evaluation } from "../../facts/code.ts";
import { argument, type Call, each, first, inputsOf, type Model } from "../../flow/dialect.ts";
import { record } from "../../flow/heap.ts";
import { taintsFrom } from "../../flow/taint.ts";
import { HOLE } from "../../flow/text.ts";
import { api, carriedBy, derive, NOTHING, textOf, UNKNOWN, type Value } from "../../flow/value.ts";
import { members, type Rows } from "./support.ts";

function report(call: Call, via: Evaluation["via"], code: Value): Value {
  const taints = call.effects.arrive(code, `run as code by ${call.name}`);
  call.effects.emit({ kind: "evaluation", via, runner: call.name, code: textOf(code), taints });
  return derive(code);
}

const evaluate: Model = (call) => {
  // A second argument is the namespace that the code gets in place of its caller's.
  const inScope = /^e(?:val|xec)$/.test(call.name) && inputsOf(call).length === 1;
  return call.effects.evaluate("python", argument(call, 0, "source"), call.name, {
    via: "eval",
    inScope,
    givesValue: call.name === "eval",
  });
};

const deserialize: Model = (call) => report(call, "deserialize", argument(call, 0));

const loadYaml: Model = (call) => {
  const loaders = argument(call, 1, "Loader").names;
  const isUnsafe = loaders.some((name) => /^yaml\.(?:\w+\.)?C?(?:Unsafe)?Loader$/.test(name));
  return isUnsafe ? deserialize(call) : derive(argument(call, 0));
};

/** A template can call any Python, so one that comes from outside is code. */
const compileTemplate: Model = (call) => {
  const source = call.args[0] ?? call.named?.get("source") ?? call.named?.get("text") ?? NOTHING;
  if (taintsFrom(carriedBy(source), "tool-input", "response", "decoded").length > 0) {
    report(call, "eval", source);
  }
  const render: Model = (given) => derive(source, ...inputsOf(given));
  return record(members("render render_unicode render_async", render));
};

/** The usual spellings are lowered as imports. This is for one that is reached another way. */
const importModule: Model = (call) => call.effects.load(argument(call, 0, "name"), "import");

const EXECUTABLE_MEMORY = "%python.executableMemory";

const copyMemory: Model = (call) => {
  const isCode = argument(call, 0).names.includes(EXECUTABLE_MEMORY);
  return isCode ? report(call, "eval", argument(call, 1)) : UNKNOWN;
};

const runPath = (position: number): Model => (call) => {
  const path = argument(call, position, "location");
  call.effects.runFile(path, call.name, "python");
  // A hole that begins the path leaves the choice of any file on the machine to the caller.
  if (path.texts.includes(HOLE)) report(call, "load", path);
  return UNKNOWN;
};

export const DYNAMIC_MODELS: Rows = [
  ...each("", "eval exec", evaluate),
  ...each("code.", "InteractiveInterpreter().runsource InteractiveConsole().push", evaluate),
  ...each("", "timeit.timeit cProfile.run pdb.run", (call: Call) => {
    return argument(call, 0).texts.length > 0 ? evaluate(call) : undefined;
  }),
  ["types.FunctionType", (call) => report(call, "eval", argument(call, 0))],
  ["ctypes.windll.kernel32.VirtualAlloc", () => api(EXECUTABLE_MEMORY)],
  ...each("ctypes.", "memmove windll.kernel32.RtlMoveMemory", copyMemory),
  ...each("", "compile ast.parse", first),
  ...["pickle.", "marshal.", "dill.", "cloudpickle."].flatMap((library) => {
    return each(library, "load loads", deserialize);
  }),
  ...each(
    "",
    "pickle.Unpickler jsonpickle.decode yaml.unsafe_load yaml.unsafe_load_all",
    deserialize,
  ),
  ...each("yaml.", "load load_all", loadYaml),
  ...each(
    "",
    `jinja2.Template jinja2.Environment().from_string flask.render_template_string
    mako.template.Template tornado.template.Template Cheetah.Template.Template
    django.template.Template`,
    compileTemplate,
  ),
  ...each("", "__import__ importlib.import_module importlib.__import__", importModule),
  ...each("", "runpy.run_path execfile", runPath(0)),
  ...each("importlib.", "util.spec_from_file_location machinery.SourceFileLoader", runPath(1)),
  ["imp.load_source", runPath(1)],
];
