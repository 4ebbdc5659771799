import { pushTo } from "../lists.ts";
import { signatureOf, TEXT } from "./budget.ts";
import type { Arguments } from "./dialect.ts";
import type { FunctionNode } from "./form.ts";
import { type Closure, type Frame, isHandWritten, Scope } from "./frame.ts";
import { Cell, HeapObject, itemsOf, list } from "./heap.ts";
import { run, runStatements } from "./interpreter.ts";
import type { Machine } from "./machine.ts";
import { TEMPLATE_VALUES } from "./names.ts";
import { taintsFrom } from "./taint.ts";
import { derive, join, NONE, NOTHING, objectValue, UNKNOWN, type Value } from "./value.ts";

/** Calls one of the code's own functions, or reuses the answer to a like call. */
export function runClosure(
  machine: Machine,
  closure: Closure,
  call: Arguments,
  site: Frame["call"],
): Value {
  if (closure.isRunning) {
    if (isHandWritten(closure.unit)) closure.recursions = pushTo(closure.recursions, call);
    return derive(...call.args);
  }
  if (machine.isTooDeep) {
    machine.deferred.push(() => runClosure(machine, closure, call, site));
    return derive(...call.args);
  }
  const { budget } = machine;
  if (budget.isFree(closure)) return runBody(machine, closure, call, site);

  const mode = machine.requests.isWaiting && machine.called ? "?" : "";
  const signature = mode + signatureOf(closure, call);
  const results = closure.results ??= new Map();
  const earlier = results.get(signature);
  if (earlier) return earlier;
  if (!budget.allows(closure, signature)) return giveUp(machine, closure, call, site);
  const result = runBody(machine, closure, call, site);
  // The facts of a further round may be dropped, so it cannot stand for a later call.
  if (machine.repeats.isRepeating) return result;
  // A library's signature leaves out most texts, so the texts of its answer may not hold again.
  const dependsOnTexts = closure.unit.dependency && result.texts.length > 0 &&
    call.args.some((value) => value.texts.length > 0);
  results.set(
    signature,
    dependsOnTexts && !signature.includes(TEXT) ? { ...result, texts: UNKNOWN.texts } : result,
  );
  return result;
}

/** Falls back on one run with unknown arguments, so that a host is unknown and not lost. */
function giveUp(machine: Machine, closure: Closure, call: Arguments, site: Frame["call"]): Value {
  const carried = derive(...call.args);
  if (closure.unit.dependency) return join(carried, firstObjects(closure));
  if (site && taintsFrom(carried.taints, "credential", "environment").length > 0) {
    machine.host.out.gap(
      site.span,
      "too many calls to follow a secret through this one",
      "partial",
    );
  }
  const results = closure.results!;
  if (!results.has("")) results.set("", runBlindly(machine, closure));
  return join(carried, results.get("")!);
}

function firstObjects(closure: Closure): Value {
  const generic = closure.results?.get("");
  return generic ? { ...generic, texts: NONE, taints: NONE } : NOTHING;
}

/** Runs a function as an unknown caller would. */
export function runBlindly(machine: Machine, closure: Closure): Value {
  return runBody(machine, closure, oneForEach(closure.node, () => UNKNOWN), undefined);
}

/** A call that gives each parameter a value, by keyword where it follows a rest. */
export function oneForEach(
  { parameters }: FunctionNode,
  valueOf: (name: string) => Value,
): Arguments {
  const args: Value[] = [];
  let named: Map<string, Value> | undefined;
  let isPositional = true;
  for (const { name, rest } of parameters) {
    if (isPositional) args.push(valueOf(name));
    else if (!rest) (named ??= new Map()).set(name, valueOf(name));
    isPositional &&= rest !== "positional";
  }
  return { args, named, receiver: NOTHING };
}

function runBody(machine: Machine, closure: Closure, call: Arguments, site: Frame["call"]): Value {
  const start = machine.log.length;
  const result = runOnce(machine, closure, call, site);
  if (!closure.recursions) return result;
  // Between two modules there is no frame, and a loss must be noted in one.
  machine.enter(closure.unit, undefined, () => {
    machine.repeats.recurse(closure, start, call, (next) => runOnce(machine, closure, next, site));
  });
  closure.recursions = undefined;
  return result;
}

function runOnce(machine: Machine, closure: Closure, call: Arguments, site: Frame["call"]): Value {
  const { node } = closure;
  machine.budget.charge(closure.usage);
  closure.usage.isCovered ||= !machine.repeats.isRepeating;
  closure.isRunning = true;
  const result = machine.enter(closure.unit, site, (frame) => {
    const scope = new Scope(frame, closure.scope, node.locals);
    frame.code = node;
    frame.scope = scope;
    frame.isReused = closure.results !== undefined;
    if (node.self) scope.cells.set(node.self, new Cell(selfOf(closure, call.receiver)));
    bindParameters(machine, closure, call, scope);
    runStatements(machine, node.body, scope);
  });
  closure.isRunning = false;
  return result;
}

function selfOf({ home }: Closure, receiver: Value): Value {
  if (receiver !== NOTHING && receiver !== UNKNOWN) return receiver;
  return home ? home.instances ?? objectValue(home) : UNKNOWN;
}

function bindParameters(machine: Machine, closure: Closure, call: Arguments, scope: Scope): void {
  const { parameters } = closure.node;
  const values = call.named?.get(TEMPLATE_VALUES);
  let args = values ? [...call.args, ...itemsOf(values)!] : call.args;
  for (let position = 0; position < parameters.length; position++) {
    const { name, fallback, rest } = parameters[position];
    let value = call.named?.get(name) ?? args[position] ?? call.named?.get("**") ?? NOTHING;
    if (rest === "positional") {
      value = list(args.slice(position));
      // Those after it can only be given by keyword.
      args = NONE;
    } else if (rest === "named") {
      const extras = new HeapObject();
      for (const [key, item] of call.named ?? []) {
        if (!parameters.some((parameter) => parameter.name === key)) extras.add(key, item);
      }
      value = objectValue(extras);
    } else if (fallback) {
      const preset = run(machine, fallback, scope);
      if (value === NOTHING || value.texts[0] === UNKNOWN.texts[0]) value = join(value, preset);
    }
    scope.cells.set(name, new Cell(value));
  }
}
