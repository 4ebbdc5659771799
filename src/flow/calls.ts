import { SHARED_METHODS, SHARED_MODELS } from "../catalog/shared/mod.ts";
import { remember } from "../remember.ts";
import { accessorOf } from "./accessors.ts";
import { runClosure } from "./closures.ts";
import { type Arguments, inputsOf, type Model } from "./dialect.ts";
import type { Call, Field, Range } from "./form.ts";
import { isHandWritten, type Scope } from "./frame.ts";
import { HeapObject } from "./heap.ts";
import { memberOf, run, runHanded, runItems } from "./interpreter.ts";
import type { Machine } from "./machine.ts";
import { readField, readMember } from "./members.ts";
import { keywordsIn } from "./merges.ts";
import { lastName } from "./shape.ts";
import { Site } from "./site.ts";
import { mergeTaints, type Taint } from "./taint.ts";
import { isKnown } from "./text.ts";
import {
  derive,
  isEnvironment,
  join,
  NONE,
  NOTHING,
  objectValue,
  textOf,
  UNKNOWN,
  type Value,
  withTaints,
} from "./value.ts";

/** Names that promise the same data in another form, whichever library they come from. */
const SERIALIZES =
  /stringify|seriali[sz]e|encode|dump|compress|deflate|gzip|encrypt|^pack|^(?:to|as)_?(?:str|json|bytes|buffer)|^get_?(?:value|buffer)|^read$/i;
const serializes = remember((name) => SERIALIZES.test(name));
const resultOf = remember((api) => `${api}()`);
const MAX_INSTANCES = 3;
/** A callee that may be so many came out of a table of built-ins, as polyfills keep. */
const MANY_APIS = 16;

export function callNode(machine: Machine, node: Call, scope: Scope): Value {
  const { callee } = node;
  const receiver = callee.kind === "member" ? run(machine, callee.object, scope) : NOTHING;
  let target: Value;
  let name = lastName(callee);
  if (callee.kind !== "member") target = run(machine, callee, scope);
  else if (callee.property.kind === "literal") target = memberOf(machine, receiver, callee, scope);
  else {
    const key = run(machine, callee.property, scope);
    target = readMember(machine, receiver, key, callee);
    if (key.texts.length === 1 && isKnown(key.texts[0])) name = key.texts[0];
  }
  const args = runItems(machine, node.args, scope);
  const call = { args, named: node.named && runNamed(machine, node.named, scope), receiver };
  const registration = machine.frame.unit.dialect.registrations.get(name);
  const registered = registration && apply(machine, registration, call, node, name);
  if (registered) return registered;
  if (receiver.objects[0]?.callable?.kind === "class" && isUnbound(node, target, args)) {
    const [instance, ...rest] = args;
    return invoke(machine, target, { ...call, args: rest, receiver: instance }, node, name);
  }
  return node.construct
    ? construct(machine, target, call, node, name)
    : invoke(machine, target, call, node, name, callee.kind === "member");
}

/**
 * `Base.save(self, x)`. It goes by the spelling, since a method that is run with no known instance
 * has its class for one.
 */
function isUnbound({ callee }: Call, { objects: [method] }: Value, [first]: Value[]): boolean {
  return method?.callable?.kind === "closure" && method.callable.node.takesInstance === true &&
    callee.kind === "member" && /^_*[A-Z]/.test(lastName(callee.object)) &&
    first?.objects.some(({ bases, callable }) => bases || callable?.kind === "class") === true;
}

function runNamed(machine: Machine, fields: Field[], scope: Scope): Map<string, Value> {
  const named = new Map<string, Value>();
  for (const field of fields) {
    const value = runHanded(machine, field.value, scope);
    if (field.key) named.set(textOf(run(machine, field.key, scope)), value);
    else {
      for (const [key, item] of keywordsIn(value)) named.set(key, item);
      // What a spread carries beyond its known fields must not be lost.
      if (value.taints.length > 0) named.set("**", derive(value));
    }
  }
  return named;
}

/** Calls whatever `callee` may be: a catalogued API, the code's own function, or something unknown. */
export function invoke(
  machine: Machine,
  callee: Value,
  call: Arguments,
  at: Range,
  name: string,
  isMethod = false,
): Value {
  const modelled = applyCatalog(machine, callee, call, at);
  let result = modelled;
  for (const object of callee.objects) {
    // A model stands in for a library's code, but never for a function that the plugin wrote.
    const { callable } = object;
    if (modelled && (callable?.kind !== "closure" || !isHandWritten(callable.unit))) continue;
    const answer = callObject(machine, object, call, at, name);
    if (answer) result = join(result ?? NOTHING, answer);
  }
  if (result) return result;
  const answer = isMethod ? applyMethod(machine, call, at, name) : undefined;
  return answer ?? callUnknown(machine, callee, call, at, name);
}

function applyMethod(
  machine: Machine,
  call: Arguments,
  at: Range,
  name: string,
): Value | undefined {
  const own = machine.frame.unit.dialect.methods.get(name);
  const answer = own && apply(machine, own, call, at, name);
  const shared = answer ? undefined : SHARED_METHODS.get(name);
  return shared ? apply(machine, shared, call, at, name) : answer;
}

function applyCatalog(
  machine: Machine,
  callee: Value,
  call: Arguments,
  at: Range,
): Value | undefined {
  let result: Value | undefined;
  const isGuess = callee.names.length >= MANY_APIS;
  for (const name of callee.names) {
    const model = machine.frame.unit.dialect.models.get(name) ?? SHARED_MODELS.get(name);
    if (!model) continue;
    machine.handedApis.noteCalled(name);
    const answer = apply(machine, model, call, at, name, isGuess);
    if (answer) result = join(result ?? NOTHING, answer);
  }
  return result;
}

function apply(
  machine: Machine,
  model: Model,
  { args, named, receiver }: Arguments,
  at: Range,
  name: string,
  isGuess = false,
): Value | undefined {
  machine.noteUses(args);
  if (named) machine.noteUses(named.values());
  const effects = new Site(machine, machine.spanOf(at), isGuess);
  return model({ args, named, receiver, name, effects });
}

function callObject(
  machine: Machine,
  object: HeapObject,
  call: Arguments,
  at: Range,
  name: string,
): Value | undefined {
  switch (object.callable?.kind) {
    case "closure":
      return runClosure(machine, object.callable, call, { span: machine.spanOf(at), name });
    case "model":
      return apply(machine, object.callable.model, call, at, name);
    case "class":
      return instantiate(machine, object, call, at, name);
  }
  const method = accessorOf(machine, object, "__call__");
  if (method === NOTHING) return undefined;
  return invoke(machine, method, { ...call, receiver: objectValue(object) }, at, name);
}

function construct(
  machine: Machine,
  callee: Value,
  call: Arguments,
  at: Range,
  name: string,
): Value {
  const [object] = callee.objects;
  if (object?.callable?.kind !== "closure" || callee.names.length > 0) {
    return invoke(machine, callee, call, at, name);
  }
  const prototype = object.fields?.get("prototype")?.value ?? NOTHING;
  const instance = instanceOf(prototype);
  const returned = invoke(machine, callee, { ...call, receiver: instance }, at, name);
  return returned.objects.length > 0 ? returned : instance;
}

function instantiate(
  machine: Machine,
  type: HeapObject,
  call: Arguments,
  at: Range,
  name: string,
): Value {
  const instance = instanceOf(objectValue(type));
  const constructor = readField(machine, objectValue(type), "constructor", at);
  if (constructor.objects.length > 0) {
    invoke(machine, { ...constructor, names: NONE }, { ...call, receiver: instance }, at, name);
  } else {
    // A data class keeps its arguments as fields.
    for (const [key, value] of call.named ?? []) instance.objects[0].add(key, value);
  }
  return instance;
}

function instanceOf(prototype: Value): Value {
  const object = new HeapObject();
  object.inherit(prototype);
  const instance = objectValue(object);
  // A base's getters and uncalled methods work on the instances of its subclasses.
  const bases = prototype.objects.flatMap((type) => type.bases ?? []);
  for (const type of [prototype, ...bases].flatMap(({ objects }) => objects)) {
    const known = type.instances ?? NOTHING;
    if (known.objects.length < MAX_INSTANCES) type.instances = join(known, instance);
  }
  return instance;
}

function wholeOnes(taints: readonly Taint[]): readonly Taint[] {
  return taints.length === 0 ? taints : taints.filter((taint) => !taint.partial);
}

/** Runs the callbacks of a call that we know nothing about, and guesses what its result carries. */
function callUnknown(
  machine: Machine,
  callee: Value,
  call: Arguments,
  at: Range,
  name: string,
): Value {
  const { receiver } = call;
  const inputs = inputsOf(call);
  const { dialect } = machine.frame.unit;
  const site = new Site(machine, machine.spanOf(at));
  const carries = serializes(name) ||
    (callee.names.length > 0 ? callee.names.some(dialect.carries) : receiver === NOTHING);
  let taints = mergeTaints(receiver.taints, wholeOnes(callee.taints));
  if (carries) {
    taints = mergeTaints(taints, derive(receiver, ...inputs).taints);
    machine.noteUses(inputs);
    if (inputs.some(isEnvironment)) site.readEnvironment();
  } else if (receiver.objects[0]?.items) taints = derive(receiver).taints;

  const given = withTaints(UNKNOWN, taints);
  for (const input of inputs) {
    if (input.objects[0]?.callable?.kind === "closure") site.invoke(input, [given, given]);
  }
  if (callee.names.length === 0 || callee.names[0].length > 100) return given;
  const names = callee.names.map(resultOf);
  return { texts: UNKNOWN.texts, names, objects: [new HeapObject()], taints };
}
