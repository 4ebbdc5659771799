import { appendTo } from "../../multimap.ts";
import type { Call, FunctionNode, Node, Range } from "../form.ts";

/** What a walk against the flow needs to know about one function or module. */
export interface BodyIndex {
  /**
   * All that may change each variable or what it holds, in any order: assigned values, calls and
   * collections that are handed it, its other names, and inner functions that do any of this.
   */
  readonly changes: Map<string, Node[]>;
  /** The variables that it sets. */
  readonly assigned: Set<string>;
  /** By `placeOf`. A lowering may make several calls of one piece of text. */
  readonly calls: Map<string, Call[]>;
}

const indexes = new WeakMap<readonly Node[], BodyIndex>();

export function placeOf({ start, end }: Range): string {
  return `${start}:${end}`;
}

export function indexOf(body: readonly Node[]): BodyIndex {
  let index = indexes.get(body);
  if (!index) {
    indexes.set(body, index = { changes: new Map(), assigned: new Set(), calls: new Map() });
    for (const node of body) enter(index, node);
  }
  return index;
}

function enter(index: BodyIndex, node: Node): void {
  const note = (changed: Node, change: Node): void => {
    if (changed.kind === "name") appendTo(index.changes, changed.name, change);
  };
  const children = childrenOf(node);
  if (node.kind === "assign") {
    if (node.target.kind === "name") index.assigned.add(node.target.name);
    note(rootOf(node.target), node.value);
    note(node.value, node.target);
  } else if (node.kind === "call") {
    appendTo(index.calls, placeOf(node), node);
    if (node.callee.kind === "member") note(node.callee.object, node);
    for (const given of children.slice(1)) note(given, node);
  } else if (node.kind === "list" || node.kind === "record") {
    for (const held of children) note(held, node);
  } else if (node.kind === "function") enterInner(index, node);
  for (const child of children) enter(index, child);
}

function enterInner(index: BodyIndex, inner: FunctionNode): void {
  const own = new Set([...inner.locals, ...inner.parameters.map(({ name }) => name)]);
  for (const name of indexOf(inner.body).changes.keys()) {
    if (!own.has(name)) appendTo(index.changes, name, inner);
  }
}

function rootOf(node: Node): Node {
  while (node.kind === "member") node = node.object;
  return node;
}

/** The nodes directly inside one, without the body of a function. */
function childrenOf(node: Node): readonly Node[] {
  switch (node.kind) {
    case "name":
    case "literal":
    case "api":
    case "nothing":
    case "function":
      return [];
    case "member":
      return [node.object, node.property];
    case "call":
      return [node.callee, ...node.args, ...(node.named ?? []).map(({ value }) => value)];
    case "block":
      return node.body;
    case "record":
      return node.fields.flatMap(({ key, value }) => key ? [key, value] : value);
    case "class":
      return node.members.map(({ value }) => value);
    case "assign":
    case "spread":
    case "return":
      return [node.value];
    case "element":
      return [node.of];
    case "import":
      return [node.specifier];
    default:
      return node.parts;
  }
}
