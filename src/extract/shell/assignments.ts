import type { Node, Range } from "../../flow/form.ts";
import { HOLE } from "../../flow/text.ts";
import { readVariable } from "./expansions.ts";
import { assign, combine, literal, operate, type Scope, sourceOf, variable } from "./lowering.ts";
import { childAt, type Syntax } from "./syntax.ts";
import { lowerWord } from "./words.ts";

/** A shell has these in its environment already, so assigning one exports it. */
const ALWAYS_EXPORTED = /^(?:PATH|HISTFILE|HISTSIZE|PROMPT_COMMAND)$/;

export function setVariable(name: string, value: Node, at: Range, scope: Scope): Node {
  const { variables } = scope.lowering;
  // `[ -z "$KEY" ] && KEY=default` leaves the environment's value in place on the other branch.
  const mayKeep = scope.isConditional && variables.get(name) === "inherited";
  variables.set(name, "assigned");
  return assign(name, mayKeep ? combine("either", [variable(name, at), value], at) : value, at);
}

function nameOf(assignment: Syntax, scope: Scope): string {
  const target = childAt(assignment, "name") ?? assignment;
  return sourceOf(childAt(target, "name") ?? target, scope);
}

function valueOf(assignment: Syntax, scope: Scope): Node {
  const value = childAt(assignment, "value");
  return value ? lowerWord(value, scope) : literal("", assignment);
}

/** Lowers `name=value`, `name+=value` or `name[key]=value`. */
export function lowerAssignment(node: Syntax, scope: Scope, isExported = false): Node {
  const name = nameOf(node, scope);
  let value = valueOf(node, scope);
  const appends = node.children.some(({ type }) => type === "+=");
  if (childAt(node, "name")?.type === "subscript") {
    const others = scope.lowering.variables.has(name) ? [variable(name, node)] : [];
    value = operate("unordered", [...others, value], node);
  } else if (appends) {
    const parts = [readVariable(name, node, scope), value];
    const isArray = childAt(node, "value")?.type === "array";
    value = isArray ? operate("array", parts, node) : combine("concat", parts, node);
  }
  const steps = [setVariable(name, value, node, scope)];
  if (isExported || ALWAYS_EXPORTED.test(name)) steps.push(exportVariable(name, node));
  return combine("sequence", steps, node);
}

/** Lowers the `name=value` before a command, which holds for that command alone. */
export function lowerPrefix(node: Syntax, scope: Scope): Node {
  return operate("exportOnce", [literal(nameOf(node, scope), node), valueOf(node, scope)], node);
}

function exportVariable(name: string, at: Range): Node {
  return operate("export", [literal(name, at), variable(name, at)], at);
}

/** Lowers `export`, `local`, `declare`, `typeset` or `readonly` to its output. */
export function lowerDeclaration(node: Syntax, scope: Scope): Node {
  const [keyword, ...words] = node.children;
  const isFlag = (word: Syntax): boolean => sourceOf(word, scope).startsWith("-");
  const flags = words.filter(isFlag).map((word) => sourceOf(word, scope)).join("");
  const operands = words.filter((word) => !isFlag(word));
  if (/f/i.test(flags)) return literal(HOLE, node);
  if (operands.length === 0) return operate("environment", [], node);
  const isExported = keyword.type === "export" || flags.includes("x");
  const isLocal = scope.owner !== undefined && !flags.includes("g") &&
    keyword.type !== "export" && keyword.type !== "readonly";
  const steps = operands.map((word) => {
    const isAssignment = word.type === "variable_assignment";
    if (!isAssignment && word.type !== "variable_name") {
      return operate(isExported ? "exportPair" : "trim", [lowerWord(word, scope)], word);
    }
    const name = nameOf(word, scope);
    if (isLocal) scope.locals.push(name);
    if (isAssignment) return lowerAssignment(word, scope, isExported);
    if (isExported) return exportVariable(name, word);
    return setVariable(name, literal(HOLE, word), word, scope);
  });
  return combine("sequence", [...steps, literal("", node)], node);
}

/** Lowers `unset`. Only the variable that turns off the history is of interest. */
export function lowerUnset(node: Syntax, scope: Scope): Node {
  const hides = node.children.some((word) => sourceOf(word, scope) === "HISTFILE");
  const empty = literal("", node);
  return hides ? operate("export", [literal("HISTFILE", node), empty], node) : empty;
}
