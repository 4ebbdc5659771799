import type { Call, Field, Member, Node } from "../../flow/form.ts";
import { pushTo } from "../../lists.ts";
import { after, call, combine, literal, member, nothing, operation, variable } from "../nodes.ts";
import { lower, lowerComprehension, lowerItem, lowerItems, lowerWalrus } from "./expressions.ts";
import { load } from "./imports.ts";
import type { Scope } from "./scope.ts";
import { childOf, inside, splitAt, type Syntax, withoutPunctuation } from "./syntax.ts";

/** The common form's name for a member. */
export function memberName(name: string): string {
  return name === "__init__" ? "constructor" : name;
}

/** `a.b` or `a[b]` as a place to store in. */
export function lowerPlace(node: Syntax, scope: Scope): Member {
  const object = lower(node.children[0], scope);
  const subscript = childOf(node, "Subscript");
  if (subscript) return member(node, object, lowerItems(inside(subscript), subscript, scope));
  const name = childOf(node, "PropertyName") ?? node;
  return member(node, object, literal(name, memberName(scope.nameAt(name))));
}

function lowerSlice(node: Syntax, slice: Syntax, scope: Scope): Node {
  const bounds = [nothing(slice)];
  for (const child of slice.children) {
    if (child.type === ":") bounds.push(nothing(slice));
    else bounds[bounds.length - 1] = lower(child, scope);
  }
  return operation(node, "%python.slice", [lower(node.children[0], scope), ...bounds]);
}

/** A path is only text to the engine, so these attributes of pathlib become operations. */
const PATH_ATTRIBUTES = ["parent", "parents"];

export function lowerMember(node: Syntax, scope: Scope): Node {
  const subscript = childOf(node, "Subscript");
  const slice = childOf(subscript, "Slice");
  if (slice) {
    const cut = lowerSlice(node, slice, scope);
    const others = withoutPunctuation(subscript!.children).filter((item) => item !== slice);
    return after(node, others.map((item) => lower(item, scope)), cut);
  }
  const place = lowerPlace(node, scope);
  const { object, property } = place;
  const name = property.kind === "literal" ? property.text : "";
  // An object's attributes and a mapping's items are both its fields.
  if (name === "__dict__" && !subscript) return object;
  if (name === "__class__" && !subscript) return operation(node, "type", [object]);
  return PATH_ATTRIBUTES.includes(name) ? operation(node, `%python.${name}`, [object]) : place;
}

interface ArgumentList {
  args: Node[];
  named?: Field[];
}

export function lowerArguments(list: Syntax | undefined, scope: Scope): ArgumentList {
  const nodes = list ? inside(list) : [];
  if (list && childOf(list, "for")) {
    return { args: [lowerComprehension(nodes, list, scope)], named: undefined };
  }
  let args: Node[] | undefined;
  let named: Field[] | undefined;
  for (const item of splitAt(nodes, ",")) {
    const first = item[0];
    if (first.type === "**") named = pushTo(named, { value: lower(item.at(1), scope) });
    else if (item.at(1)?.type !== "AssignOp") args = pushTo(args, lowerItem(item, scope));
    else if (scope.textOf(item[1]) === ":=") args = pushTo(args, lowerWalrus(item, scope));
    else {
      const key = literal(first, scope.nameAt(first));
      named = pushTo(named, { key, value: lower(item.at(2), scope) });
    }
  }
  return { args: args ?? [], named };
}

/** The arguments of a call that is itself left out. They still run. */
export function valuesIn({ args, named = [] }: ArgumentList): Node[] {
  return [...args, ...named.map(({ value }) => value)];
}

const IMPORTERS = ["__import__", "import_module", "importlib.import_module"];

function isSuper(node: Node): node is Call {
  return node.kind === "call" && node.callee.kind === "name" && node.callee.name === "super";
}

export function lowerCall(node: Syntax, scope: Scope): Node {
  const [head] = node.children;
  const callee = lower(head, scope);
  const { args, named } = lowerArguments(childOf(node, "ArgList"), scope);
  if (args.length === 1 && !named && IMPORTERS.includes(scope.textOf(head))) {
    return load(node, args[0], "import", scope);
  }
  if (callee.kind === "member" && scope.method) {
    if (isSuper(callee.object)) {
      const inherited = member(
        head,
        combine(head, "either", [...scope.method.bases]),
        callee.property,
      );
      const self = variable(head, scope.method.self);
      const invoked = operation(node, "%invoke", [inherited, self, ...args], named);
      return after(node, valuesIn(callee.object), invoked);
    }
    // `Base.__init__(self, x)` passes the receiver as an argument.
    if (callee.property.kind === "literal" && callee.property.text === "constructor") {
      return operation(node, "%invoke", [callee, ...args], named);
    }
  }
  return call(node, callee, args, named);
}
