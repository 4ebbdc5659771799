import type {
  Assign,
  Block,
  Call,
  Combination,
  Field,
  FunctionNode,
  Import,
  Literal,
  Member,
  Name,
  Node,
  Range,
  RecordNode,
} from "../flow/form.ts";
import { flatMap } from "../lists.ts";

// Builders of the common form. Each takes the place that the node stands for. They set every field,
// in one order, since the engine reads nodes far more slowly once a kind has several shapes.

export function literal({ start, end }: Range, text: string): Literal {
  return { kind: "literal", start, end, text };
}

export function nothing({ start, end }: Range): Node {
  return { kind: "nothing", start, end };
}

export function variable({ start, end }: Range, name: string): Name {
  return { kind: "name", start, end, name };
}

export function api({ start, end }: Range, name: string): Node {
  return { kind: "api", start, end, name };
}

export function member(at: Range, object: Node, key: Node | string): Member {
  const property = typeof key === "string" ? literal(at, key) : key;
  return { kind: "member", start: at.start, end: at.end, object, property };
}

export function call(
  { start, end }: Range,
  callee: Node,
  args: Node[],
  named?: Field[],
): Call {
  return { kind: "call", start, end, callee, args, named, construct: false };
}

/** A call of one of the catalog's own operations, such as `%add`. */
export function operation(at: Range, name: string, args: Node[], named?: Field[]): Node {
  return call(at, api(at, name), args, named);
}

export function combine(at: Range, kind: Combination["kind"], parts: Node[]): Node {
  return { kind, start: at.start, end: at.end, parts };
}

/** `value`, once some steps have run. */
export function after(at: Range, steps: Node[], value: Node): Node {
  return steps.length === 0 ? value : combine(at, "sequence", [...steps, value]);
}

export function unknown(at: Range): Node {
  return combine(at, "test", []);
}

/** The items of a list from `start` on. */
export function itemsFrom(at: Range, whole: Node, start: number): Node {
  return start === 0 ? whole : operation(at, "%itemsFrom", [whole, literal(at, String(start))]);
}

export function spread({ start, end }: Range, value: Node): Node {
  return { kind: "spread", start, end, value };
}

export function record({ start, end }: Range, fields: Field[]): RecordNode {
  return { kind: "record", start, end, fields };
}

export function assign({ start, end }: Range, target: Assign["target"], value: Node): Assign {
  return { kind: "assign", start, end, target, value, isLive: false };
}

export function block(at: Range, body: Node[], conditional: boolean, locals?: string[]): Block {
  const { start, end } = at;
  return {
    kind: "block",
    start,
    end,
    body,
    locals,
    conditional,
    isAttempt: false,
    isLoop: false,
    endsLoop: false,
  };
}

/** All that runs in each round of a loop. */
export function loop(at: Range, round: Node[]): Block {
  const made = block(at, round, false);
  made.isLoop = true;
  return made;
}

/** Code that may or may not run. */
export function branch(at: Range, body: Node[], endsLoop = false): Node {
  const made = block(at, body, true);
  made.endsLoop = endsLoop;
  return made;
}

/**
 * Gives the variables that hide a built-in its value, which they have until they are set. Only
 * those count that are sure to be set, or a stand-in would be taken for the built-in ever after.
 */
export function keptBuiltIns(body: readonly Node[], builtIns: ReadonlySet<string>): Node[] {
  return flatMap(body, (node) => {
    if (node.kind !== "assign" || node.isLive || node.target.kind !== "name") return [];
    const { name } = node.target;
    return builtIns.has(name) ? [assign(node, variable(node, name), api(node, name))] : [];
  });
}

export function functionOf(
  { start, end }: Range,
  parts: Omit<FunctionNode, "kind" | keyof Range>,
): FunctionNode {
  const { name, parameters, locals, body, self, takesInstance = false, doc } = parts;
  return { kind: "function", start, end, name, parameters, locals, body, self, takesInstance, doc };
}

export function classOf({ start, end }: Range, bases: Node[], members: Field[]): Node {
  return { kind: "class", start, end, bases, members };
}

export function importOf({ start, end }: Range, specifier: Node, style: Import["style"]): Import {
  return { kind: "import", start, end, specifier, style };
}

export function elementOf(of: Node, keys: boolean): Node {
  return { kind: "element", start: of.start, end: of.end, of, keys };
}

export function result({ start, end }: Range, value: Node): Node {
  return { kind: "return", start, end, value };
}
