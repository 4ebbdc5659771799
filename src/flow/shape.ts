import type { Field, FunctionNode, Node } from "./form.ts";

const sizes = new WeakMap<FunctionNode, number>();
const calledNames = new WeakMap<FunctionNode, Set<string>>();

/** How many nodes a function's own body has, without those of inner functions. */
export function sizeOf(root: FunctionNode): number {
  let size = sizes.get(root) ?? 0;
  if (size > 0) return size;
  walk(root.body, () => size++);
  sizes.set(root, ++size);
  return size;
}

/** The last names of what a function and its inner functions call. */
export function namesCalledBy(root: FunctionNode): ReadonlySet<string> {
  const known = calledNames.get(root);
  if (known) return known;
  const names = new Set<string>();
  walk(root.body, (node) => {
    if (node.kind === "call") names.add(lastName(node.callee));
    if (node.kind === "function") { for (const name of namesCalledBy(node)) names.add(name); }
  });
  calledNames.set(root, names);
  return names;
}

function walk(body: readonly Node[], visit: (node: Node) => void): void {
  const pending = body.slice();
  for (let node = pending.pop(); node; node = pending.pop()) {
    visit(node);
    addChildren(node, pending);
  }
}

/** `send` for both `send` and `client.send`; empty if the callee has no name. */
export function lastName(callee: Node): string {
  if (callee.kind === "name" || callee.kind === "api") return callee.name;
  return callee.kind === "member" && callee.property.kind === "literal" ? callee.property.text : "";
}

function addChildren(node: Node, into: Node[]): unknown {
  switch (node.kind) {
    case "name":
    case "literal":
      return;
    case "member":
      return into.push(node.object, node.property);
    case "call":
      into.push(node.callee);
      for (const argument of node.args) into.push(argument);
      return node.named && addValues(node.named, into);
    case "record":
      return addValues(node.fields, into);
    case "class":
      return addValues(node.members, into);
    case "assign":
      return into.push(node.target, node.value);
    case "spread":
    case "return":
      return into.push(node.value);
    case "element":
      return into.push(node.of);
    case "import":
      return into.push(node.specifier);
    case "block":
      return node.body.forEach((child) => into.push(child));
    default:
      return "parts" in node && node.parts.forEach((child) => into.push(child));
  }
}

function addValues(fields: readonly Field[], into: Node[]): void {
  for (const field of fields) into.push(field.value);
}
