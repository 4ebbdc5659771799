import type { Node } from "../../flow/form.ts";
import { assign, literal, operation } from "../nodes.ts";
import { lower } from "./expressions.ts";
import type { Scope } from "./scope.ts";
import { childOf, inside, type Syntax } from "./syntax.ts";

// The common form has no conditions. But in a loop over a folder, a condition on the file's name
// says which files are read, so the name is narrowed for the length of the branch.

interface Filter {
  subject: Syntax;
  /** The names, or their endings. */
  options: Syntax;
  isEnding: boolean;
}

/** `file`, for `file`, `file.name`, `file.suffix` and `file.lower()`. */
function subjectOf(node: Syntax | undefined, scope: Scope): Syntax | undefined {
  if (!node || node.type === "VariableName") return node;
  const isView = node.end - node.start < 100 &&
    /^\w+(?:\.name|\.suffix)?(?:\.lower\(\))?$/.test(scope.textOf(node));
  return isView ? subjectOf(node.children[0], scope) : undefined;
}

function filtersIn(node: Syntax, scope: Scope): Filter[] {
  const [left, operator, right] = node.children;
  if (node.type === "ParenthesizedExpression") {
    return inside(node).flatMap((n) => filtersIn(n, scope));
  }
  if (node.type === "CallExpression") {
    const method = childOf(left, "PropertyName");
    if (!method || scope.textOf(method) !== "endswith") return [];
    return filterOf(left.children[0], operator && inside(operator)[0], true, scope);
  }
  if (node.type !== "BinaryExpression" || !right) return [];
  const symbol = scope.textOf(operator);
  if (symbol === "or" || symbol === "and") return [left, right].flatMap((n) => filtersIn(n, scope));
  if (symbol !== "in" && symbol !== "==") return [];
  return filterOf(left, right, scope.textOf(left).includes(".suffix"), scope);
}

function filterOf(tested: Syntax, options: Syntax | undefined, isEnding: boolean, scope: Scope) {
  const subject = subjectOf(tested, scope);
  const isPlain = options &&
    /^(?:String|VariableName|(?:Tuple|Array|Set)Expression)$/.test(options.type) &&
    options.children.every(({ children }) => children.length === 0);
  return subject && isPlain && scope.loopVariables.has(scope.nameAt(subject))
    ? [{ subject, options, isEnding }]
    : [];
}

function assigns(node: Syntax, name: string, scope: Scope): boolean {
  const isAssignment = /^(?:Assign|Update|Named)/.test(node.type);
  if (isAssignment && node.children[0] && scope.textOf(node.children[0]) === name) return true;
  return node.children.some((child) => assigns(child, name, scope));
}

/** The steps of a branch, with its loop variable narrowed to the names that `condition` admits. */
export function narrowed(condition: Syntax, body: Syntax, steps: Node[], scope: Scope): Node[] {
  const filters = filtersIn(condition, scope);
  if (filters.length === 0) return steps;
  const name = scope.nameAt(filters[0].subject);
  if (assigns(body, name, scope)) return steps;
  const patterns = filters.filter(({ subject }) => scope.nameAt(subject) === name)
    .flatMap((
      { options, isEnding },
    ) => [literal(options, isEnding ? "*" : ""), lower(options, scope)]);
  const [target, before] = [scope.read(condition, name), scope.temporary(condition)];
  return [
    assign(condition, before, target),
    assign(condition, target, operation(condition, "%python.narrow", [target, ...patterns])),
    ...steps,
    assign(condition, target, before),
  ];
}
