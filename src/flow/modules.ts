import { posix } from "node:path";
import type { Span } from "../facts/source.ts";
import { fromData } from "./data.ts";
import type { Import, Program } from "./form.ts";
import { Scope, type Unit } from "./frame.ts";
import { Cell, HeapObject, record } from "./heap.ts";
import type { Code } from "./host.ts";
import { runAll } from "./interpreter.ts";
import type { Machine } from "./machine.ts";
import type { Need } from "./packages.ts";
import { Site } from "./site.ts";
import type { Taint } from "./taint.ts";
import { isKnown } from "./text.ts";
import {
  api,
  join,
  NONE,
  NOTHING,
  objectValue,
  textOf,
  textsOf,
  UNKNOWN,
  type Value,
} from "./value.ts";

/** Runs a file once, and gives its exports. */
export function loadModule(machine: Machine, code: Code): Value {
  const { source } = code;
  if (!machine.modules.has(source)) {
    if (machine.isTooDeep) {
      machine.deferred.push(() => loadModule(machine, code));
      return UNKNOWN;
    }
    // A `try` around an import says nothing about the imports of what it loads.
    const { attempts } = machine;
    machine.attempts = 0;
    machine.requests.outsideBranches(() => runCode(machine, code, { isModule: true }));
    machine.attempts = attempts;
  }
  return machine.modules.get(source)!();
}

interface Start {
  /** Other files may import it. */
  isModule?: boolean;
  variables?: ReadonlyMap<string, Value>;
  /** The scope whose variables it sees besides. */
  outer?: Scope;
  /** Its output is the value of its last expression, as that of `eval` is. */
  givesValue?: boolean;
  holeTaints?: readonly Taint[];
}

/** Runs code from its top, and gives its output. */
export function runCode(machine: Machine, code: Code, start: Start = {}): Value {
  const unit = unitOf(machine, code, start.holeTaints);
  const program = lower(machine, code);
  return machine.enter(unit, undefined, (frame) => {
    const scope = new Scope(frame, start.outer, program.locals);
    frame.code = program;
    frame.scope = scope;
    for (const [name, value] of start.variables ?? []) scope.cells.set(name, new Cell(value));
    const exports = unit.dialect.exports === "variables" ? exposeAll(scope) : exposeExports(scope);
    if (start.isModule) machine.modules.set(code.source, exports);
    const last = runAll(machine, program.body, scope);
    if (start.givesValue) frame.result = join(frame.result, last);
  });
}

function unitOf(machine: Machine, code: Code, holeTaints: readonly Taint[] = NONE): Unit {
  const { source, language } = code;
  const dependency = machine.packages.ownerOf(source.file);
  return { source, dialect: machine.host.dialect(language), dependency, holeTaints };
}

function lower(machine: Machine, code: Code): Program {
  const program = machine.host.lower(code);
  const { source } = code;
  // Examples in prose are often fragments, and text with holes cannot be expected to parse.
  if (
    program.error && (program.error.isLimit || (!source.traits.inProse && isKnown(source.text)))
  ) {
    const { start, end, message } = program.error;
    machine.host.out.gap(
      source.span(start, end),
      `syntax error: ${message}`,
      "partial",
      "unparsed",
    );
  }
  return program;
}

function exposeAll(scope: Scope): () => Value {
  const namespace = new HeapObject();
  namespace.fields = scope.cells;
  namespace.isModule = true;
  const value = objectValue(namespace);
  return () => value;
}

function exposeExports(scope: Scope): () => Value {
  const exports = record({});
  const module = record({ exports });
  for (const [name, value] of [["exports", exports], ["module", module]] as const) {
    if (!scope.cells.has(name)) scope.cells.set(name, new Cell(value));
    // What the lowering uses, where the code may have variables of those names.
    scope.cells.set(`%${name}`, new Cell(value));
  }
  const cell = module.objects[0].cell("exports");
  return () => cell.value;
}

/** The exports of whatever `specifier` may name. */
export function importModule(
  machine: Machine,
  specifier: Value,
  style: Import["style"],
  span: Span,
  scope?: Scope,
): Value {
  const site = new Site(machine, span);
  const { dependency } = machine.frame.unit;
  const need = {
    isNeeded: !dependency || (machine.called && machine.attempts === 0),
    isCertain: machine.called && !machine.frame.inBranch,
    isGuess: dependency !== undefined &&
      (specifier.texts.length > 1 || !isKnown(textOf(specifier))),
  };
  let exports = NOTHING;
  for (const name of textsOf(specifier)) {
    const isHidden = specifier.taints.some((taint) => taint.origin.kind === "decoded");
    if (!isKnown(name) || isHidden) {
      const taints = site.arrive(specifier, "loaded as a module");
      site.emit({ kind: "evaluation", via: "load", runner: style, code: name, taints });
    }
    if (/^[./~$]/.test(name)) {
      site.runWritten(name, style);
      if (name.startsWith(".")) site.runWritten(`${posix.dirname(site.ownPath)}/${name}`, style);
    }
    exports = join(
      exports,
      isKnown(name) ? importNamed(machine, name, style, span, scope, need) : UNKNOWN,
    );
  }
  return exports;
}

function importNamed(
  machine: Machine,
  name: string,
  style: Import["style"],
  span: Span,
  scope: Scope | undefined,
  need: Need,
): Value {
  const { source, dialect } = machine.frame.unit;
  const language = dialect.language as Code["language"];
  const link = machine.packages.follow({ source, language }, name, style, span, need);
  const other = link.namesake && machine.host.codeIn(link.namesake, language);
  const known = join(
    link.api === undefined ? NOTHING : api(dialect.canonical(link.api)),
    other ? loadModule(machine, other) : NOTHING,
  );
  if (link.file === undefined) return known;
  const code = machine.host.codeIn(link.file, language);
  if (!code) return join(known, fromData(machine.host.dataIn(link.file), machine.frame.unit));
  if (style !== "source" || !scope) return join(known, loadModule(machine, code));
  shareVariables(loadModule(machine, code), scope);
  return known;
}

function shareVariables(namespace: Value, scope: Scope): void {
  for (const [name, cell] of namespace.objects[0]?.fields ?? []) {
    if (!name.startsWith("%")) scope.cells.set(name, new Cell(cell.value));
  }
}
