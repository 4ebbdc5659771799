import type * as Form from "../../flow/form.ts";

// Builders of the common form. Each takes the place that the node stands for.

type Node = Form.Node;
type Range = Form.Range;

export function literal({ start, end }: Range, text: string): Form.Literal {
  return { kind: "literal", start, end, text };
}

export function nothing({ start, end }: Range): Node {
  return { kind: "nothing", start, end };
}

export function variable({ start, end }: Range, name: string): Form.Name {
  return { kind: "name", start, end, name };
}

export function member(at: Range, object: Node, key: Node | string): Form.Member {
  const property = typeof key === "string" ? literal(at, key) : key;
  return { kind: "member", start: at.start, end: at.end, object, property };
}

export function call(
  { start, end }: Range,
  callee: Node,
  args: Node[],
  named?: Form.Field[],
): Node {
  return { kind: "call", start, end, callee, args, named };
}

/** A call of one of the catalog's own operations, such as `%add`. */
export function operation(at: Range, name: string, args: Node[], named?: Form.Field[]): Node {
  return call(at, { kind: "api", start: at.start, end: at.end, name }, args, named);
}

export function combine(at: Range, kind: Form.Combination["kind"], parts: Node[]): Node {
  return { kind, start: at.start, end: at.end, parts };
}

export function record({ start, end }: Range, fields: Form.Field[]): Node {
  return { kind: "record", start, end, fields };
}

export function assign({ start, end }: Range, target: Form.Assign["target"], value: Node): Node {
  return { kind: "assign", start, end, target, value };
}

/** Code that may or may not run. */
export function branch({ start, end }: Range, body: Node[]): Node {
  return { kind: "block", start, end, body, conditional: true };
}

export function result({ start, end }: Range, value: Node): Node {
  return { kind: "return", start, end, value };
}
