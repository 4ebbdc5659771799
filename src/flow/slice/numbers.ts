import type { Call, FunctionNode, Member, Node, Range } from "../form.ts";
import { type Closure, type Frame, Scope, type Unit } from "../frame.ts";
import { Cell, itemsOf } from "../heap.ts";
import { lastName } from "../shape.ts";
import { HOLE, isKnown } from "../text.ts";
import { NONE, NOTHING, type Value } from "../value.ts";
import { childrenOf, indexOf, placeOf } from "./body_index.ts";
import { holdsData, isDataList, isDataText, isWording, type Reading } from "./embedded_data.ts";

// Arithmetic makes a value unknown, and following every number would slow every scan. So where
// numbers become text, which is seldom, the code is walked backwards to see what they came from.

const MAX_STEPS = 2000;
const MAX_STEPS_IN_FILE = 300_000;
const MAX_FIELDS = 48;
const READINGS = new Map<string, Reading>([
  ...["parseInt", "Number", "int"].map((name) => [name, "numerals"] as const),
  ...["charCodeAt", "codePointAt", "ord"].map((name) => [name, "letters"] as const),
]);
/** Built-ins that give nothing but what they are given. */
const PURE = /^(?:%.*|String|Math|Number|Array|parseInt|int|ord|chr|bytes|bytearray|map|list)$/;
const SIZES = /^(?:length|byteLength|len)$/;

const stepsSpent = new WeakMap<Unit, number>();

interface Step {
  readonly node: Node;
  readonly scope: Scope;
  readonly reading: Reading;
}

/**
 * Whether the call at `at` surely works on input, and on no data from the plugin's own text.
 * The answer is no if it works on constants alone, or if the way back is lost.
 */
export function worksOnInputAlone(frame: Frame, at: Range): boolean {
  const spent = stepsSpent.get(frame.unit) ?? 0;
  if (spent > MAX_STEPS_IN_FILE) return false;
  const walk = new Walk();
  walk.followCallAt(frame, at, "letters", undefined);
  const isInput = walk.findsInputAlone();
  stepsSpent.set(frame.unit, spent + walk.length);
  return isInput;
}

class Walk {
  readonly #steps: Step[] = [];
  readonly #seen = { letters: new Map<Node, Frame[]>(), numerals: new Map<Node, Frame[]>() };
  readonly #calleeScopes = new Map<FunctionNode, Scope>();
  #meetsInput = false;
  #mayMeetData = false;

  get length(): number {
    return this.#steps.length;
  }

  findsInputAlone(): boolean {
    for (let done = 0; done < this.#steps.length && !this.#mayMeetData; done++) {
      if (done === MAX_STEPS) return false;
      this.#take(this.#steps[done]);
    }
    return this.#meetsInput && !this.#mayMeetData;
  }

  /** Follows what a call is given, or only what it gives to the parameter of a running function. */
  followCallAt(
    { code, scope }: Frame,
    at: Range,
    reading: Reading,
    parameter: { of: FunctionNode; position: number } | undefined,
  ): void {
    const calls = code && indexOf(code.body).calls.get(placeOf(at));
    if (!calls || !scope) return void (this.#mayMeetData = true);
    for (const node of calls) {
      const isDirect = parameter && !node.named && !node.args.some(isSpread) &&
        closuresIn(peek(node.callee, scope)).some((closure) => closure.node === parameter.of);
      // A function that parses the numerals in its argument is a parser, whatever it is given.
      if (isDirect && reading === "numerals") this.#meetsInput = true;
      if (!isDirect) this.#followInputs(node, scope, reading);
      else this.#follow(node.args.slice(parameter.position).slice(0, 1), scope, reading);
    }
  }

  #follow(nodes: readonly Node[], scope: Scope, reading: Reading): void {
    const seen = this.#seen[reading];
    for (const node of nodes) {
      if (this.#steps.length > MAX_STEPS) return;
      const frames = seen.get(node) ?? [];
      if (frames.includes(scope.owner)) continue;
      seen.set(node, [...frames, scope.owner]);
      this.#steps.push({ node, scope, reading });
    }
  }

  #take({ node, scope, reading }: Step): void {
    switch (node.kind) {
      case "literal":
        this.#meetsInput ||= !isKnown(node.text) ||
          (reading === "numerals" && isWording(node.text));
        this.#mayMeetData ||= isDataText(node.text, reading);
        return;
      case "name":
        return this.#takeVariable(node.name, scope, reading);
      case "member":
        return this.#takeMember(node, scope, reading);
      case "call":
        return this.#takeCall(node, scope, reading);
      case "import":
        return;
      case "test":
        // With no parts it is a counter, or something else that the lowering does not know.
        this.#meetsInput ||= node.parts.length === 0;
        return this.#follow(node.parts, scope, reading);
      case "sequence":
        return this.#follow(node.parts.slice(-1), scope, reading);
      case "list":
        this.#mayMeetData ||= isDataList(node.parts.map(literalText), reading);
        return this.#follow(node.parts, scope, reading);
      default:
        return this.#follow(childrenOf(node), scope, reading);
    }
  }

  #takeVariable(name: string, scope: Scope, reading: Reading): void {
    const holder = scope.holderOf(name);
    const cell = holder.cells.get(name);
    // A block that has ended took its variables with it, but its assignments are still there.
    const home = !cell || holder.owner === scope.owner ? scope : holder;
    const { code } = home.owner;
    const index = code && indexOf(code.body);
    const writes = index?.writes.get(name);
    const uses = (used: string): readonly Node[] => index?.uses.get(used) ?? [];
    const value = cell?.read() ?? NOTHING;
    const isImported = cell?.getter !== undefined;
    this.#mayMeetData ||= holdsData(value, reading) ||
      (isImported && mayBeHalfDecoded(value, reading));
    this.#meetsInput ||= value.names.some((api) => !PURE.test(api));
    for (const write of writes ?? []) {
      // A function that sets the variable may set it from its arguments.
      this.#follow(write.kind === "function" ? uses(write.name) : [write], home, reading);
    }
    if (mayBeHalfDecoded(value, reading)) this.#follow(uses(name), home, reading);
    const parameters = code && "parameters" in code ? code.parameters : [];
    const position = parameters.findIndex((parameter) => parameter.name === name);
    if (position >= 0 || name === "arguments") this.#takeParameter(home.owner, position, reading);
    else if (!cell && !writes) this.#meetsInput ||= !PURE.test(name);
  }

  #takeParameter(frame: Frame, position: number, reading: Reading): void {
    const { code, call, caller } = frame;
    // The arguments of a function whose result is followed are followed where the call is.
    if (this.#calleeScopes.get(code as FunctionNode)?.owner === frame) return;
    if (!call || !caller) return void (this.#meetsInput = true);
    const of = code as FunctionNode;
    const isOne = position >= 0 && !of.parameters[position].rest;
    this.followCallAt(caller, call.span, reading, isOne ? { of, position } : undefined);
  }

  #takeMember(node: Member, scope: Scope, reading: Reading): void {
    if (SIZES.test(lastName(node))) return;
    const value = peek(node, scope);
    this.#mayMeetData ||= holdsData(value, reading) || mayBeHalfDecoded(value, reading);
    const isNamed = node.property.kind === "literal";
    this.#follow(isNamed ? [node.object] : [node.object, node.property], scope, reading);
  }

  #takeCall(node: Call, scope: Scope, reading: Reading): void {
    const { callee } = node;
    if (SIZES.test(lastName(callee))) return;
    const closures = closuresIn(peek(callee, scope));
    this.#followInputs(node, scope, READINGS.get(lastName(callee)) ?? reading);
    if (closures.length === 0 && callee.kind === "name") {
      this.#meetsInput ||= !PURE.test(callee.name) &&
        !scope.holderOf(callee.name).cells.has(callee.name);
    }
    const self = callee.kind === "member" ? peek(callee.object, scope) : NOTHING;
    for (const closure of closures) this.#followResult(closure.node, closure.scope, reading, self);
    for (const inner of [callee, ...node.args]) {
      if (inner.kind === "function") this.#followResult(inner, scope, reading);
    }
  }

  #followInputs({ callee, args, named = [] }: Call, scope: Scope, reading: Reading): void {
    // A list may be written as arguments, as in `Uint8Array.of(1, 2, 3)`.
    this.#mayMeetData ||= isDataList(args.map(literalText), "numerals");
    if (callee.kind === "member") this.#follow([callee.object], scope, reading);
    this.#follow([...args, ...named.map(({ value }) => value)], scope, reading);
  }

  #followResult(code: FunctionNode, outer: Scope, reading: Reading, self: Value = NOTHING): void {
    let scope = this.#calleeScopes.get(code);
    if (!scope) {
      const names = [...code.locals, ...code.parameters.map(({ name }) => name)];
      scope = new Scope({ ...outer.owner, code }, outer, names);
      if (code.self) scope.cells.set(code.self, new Cell(self));
      this.#calleeScopes.set(code, scope);
    }
    this.#follow(indexOf(code.body).returned, scope, reading);
  }
}

/** What a variable, or a chain of fields on one, holds now. Nothing is called to find out. */
function peek(node: Node, scope: Scope): Value {
  if (node.kind === "name") {
    return scope.holderOf(node.name).cells.get(node.name)?.read() ?? NOTHING;
  }
  if (node.kind !== "member") return NOTHING;
  const key = lastName(node);
  const { objects } = peek(node.object, scope);
  const inherited = objects.flatMap(({ bases = [] }) => bases.flatMap((base) => base.objects));
  const cells = [...objects, ...inherited].flatMap(({ fields }) => {
    return key === "" ? [...fields?.values() ?? []] : fields?.get(key) ?? [];
  });
  const values = cells.slice(0, MAX_FIELDS).map((cell) => cell.read());
  // A join would report what finds no room in it as a gap in the scan.
  return {
    texts: values.flatMap(({ texts }) => texts),
    names: NONE,
    objects: [...new Set(values.flatMap(({ objects }) => objects))],
    taints: values.flatMap(({ taints }) => taints),
  };
}

function closuresIn({ objects }: Value): Closure[] {
  return objects.flatMap(({ callable }) => callable?.kind === "closure" ? [callable] : []);
}

/** Whether a value holds computed items, which code that the walk has not met may have put there. */
function mayBeHalfDecoded(value: Value, reading: Reading): boolean {
  const items = itemsOf(value) ?? value.objects.map(({ rest }) => rest?.value ?? NOTHING);
  return reading === "letters" && items.some(({ texts }) => texts.includes(HOLE));
}

function isSpread({ kind }: Node): boolean {
  return kind === "spread";
}

function literalText(node: Node): string {
  return node.kind === "literal" ? node.text : HOLE;
}
