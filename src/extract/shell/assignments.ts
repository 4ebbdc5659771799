import type { Node, Range } from "../../flow/form.ts";
import { HOLE } from "../../flow/text.ts";
import { readVariable } from "./expansions.ts";
import {
  allFunctions,
  assign,
  combine,
  literal,
  operate,
  type Scope,
  sourceOf,
  variable,
} from "./lowering.ts";
import { MAY_RUN, withoutQuotes } from "./substitutions.ts";
import { childAt, type Syntax } from "./syntax.ts";
import { lowerEvaluated, lowerSum, lowerUnused, lowerWord } from "./words.ts";

/** A shell has these in its environment already, so assigning one exports it. */
const ALWAYS_EXPORTED = /^(?:PATH|HISTFILE|HISTSIZE|PROMPT_COMMAND)$/;
/** A shell expands these each time that it shows them. */
const PROMPT = /^PS[0-4]$/;
/** `name='(…)'`, which a shell expands when it declares an array. Elsewhere it is only text. */
const QUOTED_LIST = /^(?:\w+='|'\w+=)\([^']*\)'$/;

export function setVariable(name: string, value: Node, at: Range, scope: Scope): Node {
  const { variables } = scope.lowering;
  // `[ -z "$KEY" ] && KEY=default` leaves the environment's value in place on the other branch.
  const mayKeep = scope.isConditional && variables.get(name) === "inherited";
  variables.set(name, "assigned");
  return assign(name, mayKeep ? combine("either", [variable(name, at), value], at) : value, at);
}

function nameOf(assignment: Syntax, scope: Scope): string {
  const target = childAt(assignment, "name") ?? assignment;
  return sourceOf(childAt(target, "name") ?? target, scope).replaceAll("\\\n", "");
}

function valueOf(assignment: Syntax, scope: Scope): Node {
  const value = childAt(assignment, "value");
  return value ? lowerEvaluated(value, scope) : literal("", assignment);
}

/** Lowers `name=value`, `name+=value` or `name[key]=value`. */
export function lowerAssignment(node: Syntax, scope: Scope, isExported = false): Node {
  const name = nameOf(node, scope);
  let value = valueOf(node, scope);
  const appends = node.children.some(({ type }) => type === "+=");
  const target = childAt(node, "name");
  const steps: Node[] = [];
  if (target?.type === "subscript") {
    if (MAY_RUN.test(sourceOf(target, scope))) steps.push(lowerSum(target, scope));
    const others = scope.lowering.variables.has(name) ? [variable(name, node)] : [];
    value = operate("unordered", [...others, value], node);
  } else if (appends) {
    const parts = [readVariable(name, node, scope), value];
    const isArray = childAt(node, "value")?.type === "array";
    value = isArray ? operate("array", parts, node) : combine("concat", parts, node);
  }
  steps.push(setVariable(name, value, node, scope));
  if (PROMPT.test(name)) {
    steps.push(operate("prompt", [variable(name, node), allFunctions(node, scope)], node));
  }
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
  const finish = (unused: Syntax[], output: Node): Node => {
    return combine("sequence", [...lowerUnused(unused, scope), output], node);
  };
  if (/f/i.test(flags)) return finish(words, literal(HOLE, node));
  if (operands.length === 0) return finish(words, operate("environment", [], node));
  const isExported = keyword.type === "export" || flags.includes("x");
  const isLocal = scope.owner !== undefined && !flags.includes("g") &&
    keyword.type !== "export" && keyword.type !== "readonly";
  const mayBeList = /a/i.test(flags) || /^(?:declare|typeset)$/.test(keyword.type);
  const lists = operands.filter((word) => mayBeList && QUOTED_LIST.test(sourceOf(word, scope)))
    .map((word) => lowerWord(withoutQuotes(childAt(word, "value") ?? word), scope));
  const steps = operands.map((word) => {
    const isAssignment = word.type === "variable_assignment";
    if (!isAssignment && word.type !== "variable_name") {
      return operate(isExported ? "exportPair" : "trim", [lowerEvaluated(word, scope)], word);
    }
    const name = nameOf(word, scope);
    if (isLocal) scope.locals.push(name);
    if (isAssignment) return lowerAssignment(word, scope, isExported);
    if (isExported) return exportVariable(name, word);
    return setVariable(name, literal(HOLE, word), word, scope);
  });
  return finish(
    words.filter(isFlag),
    combine("sequence", [...lists, ...steps, literal("", node)], node),
  );
}

/** Lowers `unset`. Only the variable that turns off the history is of interest. */
export function lowerUnset(node: Syntax, scope: Scope): Node {
  const hides = node.children.some((word) => sourceOf(word, scope) === "HISTFILE");
  const empty = literal("", node);
  const output = hides ? operate("export", [literal("HISTFILE", node), empty], node) : empty;
  return combine("sequence", [...lowerUnused(node.children, scope), output], node);
}
