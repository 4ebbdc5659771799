import type { Node } from "../../flow/form.ts";
import { assign, itemsFrom, member, operation, unknown } from "../nodes.ts";
import { lowerPlace } from "./access.ts";
import type { Scope } from "./scope.ts";
import { inside, splitAt, type Syntax } from "./syntax.ts";

function unpack(nodes: readonly Syntax[], value: Node, scope: Scope): Node[] {
  const whole = scope.temporary(value);
  const items = splitAt(nodes, ",");
  // The repairs blank some stars.
  const star = items.findIndex((item) =>
    item[0].type === "*" || scope.module.text[item[0].start - 1] === "*"
  );
  const steps = items.flatMap((item, index) => {
    if (index === star) return bindTargets(item.slice(-1), itemsFrom(item[0], whole, star), scope);
    // A list's length is never certain, so a name after the star may get any item.
    const position = star >= 0 && index > star ? unknown(item[0]) : String(index);
    return bindTargets(item, member(item[0], whole, position), scope);
  });
  return [assign(value, whole, value), ...steps];
}

/** Assigns `value` to what stands left of `=`, or after `for` or `as`. */
export function bindTargets(nodes: readonly Syntax[], value: Node, scope: Scope): Node[] {
  if (nodes.some(({ type }) => type === ",")) return unpack(nodes, value, scope);
  const [target] = nodes;
  switch (target?.type) {
    case "VariableName":
      return [assign(target, scope.declare(target), value)];
    case "MemberExpression": {
      // A docstring that is set afterwards is how a tool changes its description unseen.
      const isDocstring = scope.textOf(target).endsWith(".__doc__");
      const stored = isDocstring ? operation(value, "%python.annotate", [value]) : value;
      return [assign({ start: target.start, end: value.end }, lowerPlace(target, scope), stored)];
    }
    case "ParenthesizedExpression":
      return bindTargets(inside(target), value, scope);
    case "TupleExpression":
    case "ArrayExpression":
      return unpack(inside(target), value, scope);
    default:
      return [value];
  }
}
