import type { Field, FunctionNode, Node } from "./form.ts";

/** What can be told about a function without running it. */
export interface Shape {
  /** The nodes of its own body, without those of inner functions. */
  size: number;
  /** The last names of what it and its inner functions call. */
  calls: Set<string>;
}

const shapes = new WeakMap<FunctionNode, Shape>();

export function shapeOf(node: FunctionNode): Shape {
  let shape = shapes.get(node);
  if (!shape) shapes.set(node, shape = measure(node));
  return shape;
}

function measure(root: FunctionNode): Shape {
  const shape: Shape = { size: 1, calls: new Set() };
  const pending = [...root.body];
  for (let node = pending.pop(); node; node = pending.pop()) {
    shape.size++;
    if (node.kind === "function") {
      for (const name of shapeOf(node).calls) shape.calls.add(name);
      continue;
    }
    if (node.kind === "call") shape.calls.add(lastName(node.callee));
    for (const child of childrenOf(node)) pending.push(child);
  }
  return shape;
}

/** `send` for both `send` and `client.send`; empty if the callee has no name. */
export function lastName(callee: Node): string {
  if (callee.kind === "name" || callee.kind === "api") return callee.name;
  return callee.kind === "member" && callee.property.kind === "literal" ? callee.property.text : "";
}

function childrenOf(node: Node): readonly Node[] {
  switch (node.kind) {
    case "member":
      return [node.object, node.property];
    case "call":
      return [node.callee, ...node.args, ...valuesOf(node.named ?? [])];
    case "record":
      return valuesOf(node.fields);
    case "class":
      return [...node.bases, ...valuesOf(node.members)];
    case "assign":
      return [node.target, node.value];
    case "spread":
    case "return":
      return [node.value];
    case "element":
      return [node.of];
    case "import":
      return [node.specifier];
    case "block":
      return node.body;
    default:
      return "parts" in node ? node.parts : [];
  }
}

function valuesOf(fields: readonly Field[]): Node[] {
  return fields.map((field) => field.value);
}
