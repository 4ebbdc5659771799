import type { Call, FunctionNode, Node, Range } from "../form.ts";
import type { Frame, Scope, Unit } from "../frame.ts";
import { itemsOf } from "../heap.ts";
import type { Machine } from "../machine.ts";
import { lastName } from "../shape.ts";
import { NOTHING, type Value } from "../value.ts";
import { indexOf, placeOf } from "./body_index.ts";
import { closuresIn, isExported, mayRecurse } from "./callers.ts";
import {
  isCounter,
  isDecoder,
  isInput,
  isParsing,
  isUsualConstant,
  positionsIn,
  sourcesOf,
  visitedBy,
} from "./steps.ts";

// Arithmetic makes a value unknown, and following every number would slow every scan. So where
// numbers become text, which is seldom, the code is walked backwards to see what they came from.

/**
 * What a call decodes: surely `input`, the `escapes` in some text that its function is handed, or
 * what may be the plugin's own `data`.
 */
export type Provenance = "input" | "escapes" | "data";

const MAX_STEPS = 500;
const MAX_STEPS_IN_FILE = 100_000;
/** More could spell a program between them, one letter to a call. */
const MAX_CONSTANTS_IN_FILE = 16;
/** A long run of digits, or many numerals close together. */
const ENCODED = /[\da-f]{16}|(?:\d[\da-f]{0,6}[^\da-f]{1,4}){12}/i;
const MAX_SEARCHED_LENGTH = 1000;

interface Ledger {
  steps: number;
  readonly constants: Set<Node>;
}

const ledgers = new WeakMap<Unit, Ledger>();

/** What a value is used as: character codes, a text whose numerals are parsed, or a place in either. */
type Role = "codes" | "numerals" | "position";

interface Step {
  readonly node: Node;
  readonly scope: Scope;
  readonly role: Role;
}

/** Walks back from the call at `at` in the running code. */
export function provenanceAt(machine: Machine, at: Range): Provenance {
  const { frame } = machine;
  let ledger = ledgers.get(frame.unit);
  if (!ledger) ledgers.set(frame.unit, ledger = { steps: 0, constants: new Set() });
  return new Walk(machine, ledger).from(frame, at);
}

class Walk {
  readonly #machine: Machine;
  readonly #ledger: Ledger;
  readonly #steps: Step[] = [];
  readonly #seen = { codes: new Set<Node>(), numerals: new Set<Node>(), position: new Set<Node>() };
  #meetsInput = false;
  #parsesArgument = false;
  #losesText = false;
  #mayMeetData = false;

  constructor(machine: Machine, ledger: Ledger) {
    this.#machine = machine;
    this.#ledger = ledger;
  }

  from(frame: Frame, at: Range): Provenance {
    if (frame.scope) this.#follow(callsAt(frame, at), frame.scope, "codes");
    for (const step of this.#steps) {
      const isSpent = this.#steps.length > MAX_STEPS || this.#ledger.steps++ > MAX_STEPS_IN_FILE;
      if (isSpent || this.#mayMeetData) return "data";
      if (this.#take(step)) continue;
      if (step.role === "codes") this.#mayMeetData = true;
      else this.#losesText = true;
    }
    if (this.#mayMeetData) return "data";
    if (this.#meetsInput && !this.#losesText) return "input";
    return this.#parsesArgument ? "escapes" : "data";
  }

  #follow(nodes: readonly Node[], scope: Scope, role: Role): true {
    for (const node of nodes) {
      if (this.#steps.length > MAX_STEPS) break;
      if (!this.#seen[role].has(node)) this.#steps.push({ node, scope, role });
      this.#seen[role].add(node);
    }
    return true;
  }

  /** Like the methods that it calls, tells whether the step is known to add no data. */
  #take({ node, scope, role }: Step): boolean {
    if (isInput(node, scope)) return this.#meetsInput = true;
    switch (node.kind) {
      case "nothing":
        return true;
      case "literal": {
        this.#mayMeetData ||= isEncoded(node.text);
        const { constants } = this.#ledger;
        return isUsualConstant(node.text) && constants.add(node).size <= MAX_CONSTANTS_IN_FILE;
      }
      case "name":
        return isDecoder(node, scope) || this.#takeVariable(node.name, scope, role);
      case "member":
        if (node.property.kind !== "literal") this.#follow([node.property], scope, "position");
        return this.#follow([node.object], scope, role);
      case "call": {
        const sources = sourcesOf(node, scope);
        this.#follow(positionsIn(node), scope, "position");
        return !!sources &&
          this.#follow(sources, scope, isParsing(node, scope) ? "numerals" : role);
      }
      case "spread":
        return this.#follow([node.value], scope, role);
      case "element":
        return this.#follow([node.of], scope, role);
      case "sequence":
        return this.#follow(node.parts.slice(-1), scope, role);
      case "concat":
      case "derive":
      case "either":
      case "test":
        if (node.parts.length > 0) return this.#follow(node.parts, scope, role);
        // A counter can be run up to any code, so it may only step through something.
        return role === "position" && isCounter(node, scope);
      default:
        return false;
    }
  }

  #takeVariable(name: string, scope: Scope, role: Role): boolean {
    const holder = scope.holderOf(name);
    const cell = holder.cells.get(name);
    // A block that has ended took its variables with it, but its assignments are still there.
    const home = !cell || holder.owner === scope.owner ? scope : holder;
    const { code } = home.owner;
    if (!code) return false;
    this.#mayMeetData ||= holdsBlob(cell?.read() ?? NOTHING);
    const position = "parameters" in code
      ? code.parameters.findIndex((parameter) => parameter.name === name)
      : -1;
    const isKnown = position >= 0
      ? this.#takeParameter(home, code as FunctionNode, position, role)
      : indexOf(code.body).assigned.has(name);
    this.#follow(indexOf(code.body).changes.get(name) ?? [], home, role);
    return isKnown;
  }

  #takeParameter(home: Scope, code: FunctionNode, position: number, role: Role): boolean {
    const { call, caller, unit, isReused } = home.owner;
    const { fallback, rest } = code.parameters[position];
    this.#parsesArgument ||= role === "numerals";
    if (fallback) this.#follow([fallback], home, role);
    if (isReused || mayRecurse(code, home)) return false;
    if (!call) {
      const exports = this.#machine.modules.get(unit.source)?.() ?? NOTHING;
      return isExported(code, exports) && (this.#meetsInput = true);
    }
    const scope = caller?.scope;
    const calls = caller ? callsAt(caller, call.span) : [];
    if (!scope || calls.length !== 1 || calls[0].named) return false;
    const [node] = calls;
    // What this call does to its arguments is seen inside the function.
    this.#seen[role].add(node);
    if (!isCallOf(code, node, scope)) {
      const visited = visitedBy(node, scope);
      return !!visited && this.#follow([visited], scope, role);
    }
    const isExact = !rest && !node.args.some(({ kind }) => kind === "spread");
    return this.#follow(
      isExact ? node.args.slice(position, position + 1) : node.args,
      scope,
      role,
    );
  }
}

function callsAt({ code }: Frame, at: Range): readonly Call[] {
  return (code && indexOf(code.body).calls.get(placeOf(at))) ?? [];
}

/** Whether a call names a function itself, or as a method, so that its arguments are in order. */
function isCallOf(code: FunctionNode, { callee }: Call, scope: Scope): boolean {
  return closuresIn(peek(callee, scope)).some(({ node }) => node === code);
}

/** What a variable, or a chain of fields on one, holds now. */
function peek(node: Node, scope: Scope): Value {
  if (node.kind === "name") {
    return scope.holderOf(node.name).cells.get(node.name)?.read() ?? NOTHING;
  }
  if (node.kind !== "member") return NOTHING;
  return peek(node.object, scope).objects[0]?.fields?.get(lastName(node))?.read() ?? NOTHING;
}

function holdsBlob(value: Value): boolean {
  return [value, ...itemsOf(value) ?? []].some(({ texts, taints }) =>
    texts.some(isEncoded) || taints.some(({ origin }) => origin.kind === "response")
  );
}

function isEncoded(text: string): boolean {
  return ENCODED.test(text.slice(0, MAX_SEARCHED_LENGTH));
}
