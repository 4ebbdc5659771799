import { appendTo } from "../../multimap.ts";
import type { Call, FunctionNode, Node, Range } from "../form.ts";
import { lastName } from "../shape.ts";

/** What a walk against the flow needs to know about one function or module. */
export interface BodyIndex {
  /** All that is assigned to each variable, or stored in what it holds, in any order. */
  readonly writes: Map<string, Node[]>;
  /** The calls of a name, and those that are handed it, either of which may fill a list. */
  readonly uses: Map<string, Call[]>;
  readonly returned: Node[];
  /** By `placeOf`. A lowering may make several calls of one piece of text. */
  readonly calls: Map<string, Call[]>;
}

const STORES = /^(?:push|unshift|append|extend|insert|add|set|write|fill)$/;
const indexes = new WeakMap<readonly Node[], BodyIndex>();

export function placeOf({ start, end }: Range): string {
  return `${start}:${end}`;
}

export function indexOf(body: readonly Node[]): BodyIndex {
  let index = indexes.get(body);
  if (!index) {
    indexes.set(
      body,
      index = { writes: new Map(), uses: new Map(), returned: [], calls: new Map() },
    );
    for (const node of body) enter(index, node, undefined);
  }
  return index;
}

/** Inside an inner function, `feeder` is the call that is handed it, or else the function itself. */
function enter(index: BodyIndex, node: Node, feeder: Node | undefined): void {
  const write = (target: Node, values: readonly Node[]): void => {
    while (target.kind === "member") target = target.object;
    if (target.kind !== "name") return;
    for (const value of feeder ? [...values, feeder] : values) {
      appendTo(index.writes, target.name, value);
    }
  };
  if (node.kind === "assign") write(node.target, [node.value]);
  else if (node.kind === "return" && !feeder) index.returned.push(node.value);
  else if (node.kind === "call") {
    if (!feeder) appendTo(index.calls, placeOf(node), node);
    const { callee } = node;
    for (const part of [callee, ...node.args]) {
      if (part.kind === "name") appendTo(index.uses, part.name, node);
    }
    if (callee.kind === "member" && STORES.test(lastName(callee))) write(callee.object, node.args);
  }
  for (const child of childrenOf(node)) {
    if (child.kind !== "function") enter(index, child, feeder);
    else enterInner(index, child, feeder ?? (node.kind === "call" ? node : child));
  }
}

/** Keeps what an inner function writes to variables that are not its own. */
function enterInner(index: BodyIndex, inner: FunctionNode, feeder: Node): void {
  const own = new Set([...inner.locals, ...inner.parameters.map(({ name }) => name)]);
  const found: BodyIndex = { ...index, writes: new Map() };
  for (const node of inner.body) enter(found, node, feeder);
  for (const [name, values] of found.writes) {
    if (!own.has(name)) { for (const value of values) appendTo(index.writes, name, value); }
  }
}

/** The nodes directly inside one, without the body of a function. */
export function childrenOf(node: Node): readonly Node[] {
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
      return node.fields.map(({ value }) => value);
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
