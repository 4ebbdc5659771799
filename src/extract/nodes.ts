import type {
  Assign,
  Call,
  Combination,
  Field,
  Literal,
  Member,
  Name,
  Node,
  Range,
} from "../flow/form.ts";

// Builders of the common form. Each takes the place that the node stands for.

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
  return { kind: "call", start, end, callee, args, named };
}

/** A call of one of the catalog's own operations, such as `%add`. */
export function operation(at: Range, name: string, args: Node[], named?: Field[]): Node {
  return call(at, api(at, name), args, named);
}

export function combine(at: Range, kind: Combination["kind"], parts: Node[]): Node {
  return { kind, start: at.start, end: at.end, parts };
}

export function unknown(at: Range): Node {
  return combine(at, "test", []);
}

export function spread({ start, end }: Range, value: Node): Node {
  return { kind: "spread", start, end, value };
}

export function record({ start, end }: Range, fields: Field[]): Node {
  return { kind: "record", start, end, fields };
}

export function assign({ start, end }: Range, target: Assign["target"], value: Node): Assign {
  return { kind: "assign", start, end, target, value };
}

/** Code that may or may not run. */
export function branch({ start, end }: Range, body: Node[]): Node {
  return { kind: "block", start, end, body, conditional: true };
}

export function result({ start, end }: Range, value: Node): Node {
  return { kind: "return", start, end, value };
}
