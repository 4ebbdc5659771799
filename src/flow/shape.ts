import type { Block, Field, FunctionNode, Node } from "./form.ts";

const calledNames = new WeakMap<FunctionNode, Set<string>>();

/** How many nodes the body of a function or block has, without those of inner functions. */
export function sizeOf(root: FunctionNode | Block): number {
  return 1 + countAll(root.body, undefined);
}

/** The last names of what a function and its inner functions call. */
export function namesCalledBy(root: FunctionNode): ReadonlySet<string> {
  let names = calledNames.get(root);
  if (!names) {
    countAll(root.body, names = new Set());
    calledNames.set(root, names);
  }
  return names;
}

/** `send` for both `send` and `client.send`; empty if the callee has no name. */
export function lastName(callee: Node): string {
  if (callee.kind === "name" || callee.kind === "api") return callee.name;
  return callee.kind === "member" && callee.property.kind === "literal" ? callee.property.text : "";
}

/** Counts nodes, and adds what they call to `called`. */
function countAll(nodes: readonly Node[], called: Set<string> | undefined): number {
  let size = 0;
  for (let index = 0; index < nodes.length; index++) size += count(nodes[index], called);
  return size;
}

function countValues(fields: readonly Field[], called: Set<string> | undefined): number {
  let size = 0;
  for (const field of fields) size += count(field.value, called);
  return size;
}

function count(node: Node, called: Set<string> | undefined): number {
  switch (node.kind) {
    case "name":
    case "literal":
    case "api":
    case "nothing":
      return 1;
    case "member":
      return 1 + count(node.object, called) + count(node.property, called);
    case "call":
      called?.add(lastName(node.callee));
      return 1 + count(node.callee, called) + countAll(node.args, called) +
        (node.named ? countValues(node.named, called) : 0);
    case "assign":
      return 1 + count(node.target, called) + count(node.value, called);
    case "block":
      return 1 + countAll(node.body, called);
    case "record":
      return 1 + countValues(node.fields, called);
    case "class":
      return 1 + countValues(node.members, called);
    case "spread":
    case "return":
      return 1 + count(node.value, called);
    case "element":
      return 1 + count(node.of, called);
    case "import":
      return 1 + count(node.specifier, called);
    case "function":
      if (called) { for (const name of namesCalledBy(node)) called.add(name); }
      return 1;
    default:
      return 1 + countAll(node.parts, called);
  }
}
