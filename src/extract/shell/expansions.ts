import type { Node, Range } from "../../flow/form.ts";
import { HOLE } from "../../flow/text.ts";
import {
  allFunctions,
  ARGUMENTS,
  assign,
  combine,
  DIRECTORY,
  literal,
  operate,
  type Scope,
  sourceOf,
  variable,
} from "./lowering.ts";
import { MAY_RUN, withoutQuotes } from "./substitutions.ts";
import { childAt, type Syntax } from "./syntax.ts";

type LowerWord = (node: Syntax, scope: Scope) => Node;

const PARAMETERS = new Set(["variable_name", "special_variable_name", "subscript"]);

/** Whether an expansion stands for every argument, or for every item of an array. */
export function isListExpansion(node: Syntax, scope: Scope): boolean {
  return node.type.endsWith("expansion") &&
    /^\$(?:[@*]|\{(?:[@*]|\w{1,80}\[[@*]\]))/.test(sourceOf(node, scope));
}

/** Lowers `$name` or `${name...}`. */
export function lowerExpansion(node: Syntax, scope: Scope, lowerWord: LowerWord): Node {
  const index = node.children.findIndex(({ type }) => PARAMETERS.has(type));
  const unknown = (parts: Syntax[]): Node => {
    const running = parts.filter((part) => MAY_RUN.test(sourceOf(part, scope)));
    const steps = running.map((part) => lowerWord(part, scope));
    return combine("sequence", [...steps, literal(HOLE, node)], node);
  };
  if (index < 0) return unknown(node.children);
  let value = lowerParameter(node.children[index], node, scope, lowerWord);
  const prefix = node.children[index - 1]?.type;
  if (prefix === "#") return combine("sequence", [value, literal(HOLE, node)], node);
  const [operator, ...rest] = node.children.slice(index + 1).filter(({ type }) => type !== "}");
  if (prefix === "!") {
    if (node.children[index].type === "subscript") return unknown(node.children.slice(index));
    value = operate("indirect", [value], node);
    if (rest.length === 0) return value;
  }
  if (rest[0]?.type === "P") return operate("prompt", [value, allFunctions(node, scope)], node);
  if (!operator) return value;
  const operands = rest.filter(({ field }) => field !== "operator")
    .map((operand) => lowerWord(operand, scope));
  const operand = operands.length > 0 ? combine("concat", operands, node) : undefined;
  switch (operator.type.replace(/^:(?=.)/, "")) {
    case "-":
      return operand ? combine("either", [value, operand], node) : value;
    case "=": {
      const name = sourceOf(node.children[index], scope);
      const chosen = operand ? combine("either", [value, operand], node) : value;
      return combine("sequence", [assign(name, chosen, node), variable(name, node)], node);
    }
    case "+":
      return combine("sequence", [value, operand ?? literal("", node)], node);
    case "?":
      return combine("sequence", [...operands, value], node);
    default:
      return operate("edit", [value, literal(operator.type, node), ...operands], node);
  }
}

function lowerParameter(node: Syntax, at: Range, scope: Scope, lowerWord: LowerWord): Node {
  if (node.type !== "subscript") return readVariable(sourceOf(node, scope), at, scope);
  const [name, index] = [childAt(node, "name"), childAt(node, "index")];
  if (!name || !index) return literal(HOLE, at);
  const array = readVariable(sourceOf(name, scope), at, scope);
  if (/^[@*]$/.test(sourceOf(index, scope))) return array;
  return operate("item", [array, lowerWord(withoutQuotes(index), scope)], at);
}

export function readVariable(name: string, at: Range, scope: Scope): Node {
  if (name.includes("\\\n")) return readVariable(name.replaceAll("\\\n", ""), at, scope);
  if (name === "@" || name === "*") return variable(ARGUMENTS, at);
  if (name === "0" || name === "BASH_SOURCE") return operate("ownPath", [], at);
  if (name === "PWD") return operate("directory", [variable(DIRECTORY, at)], at);
  if (/^\d+$/.test(name)) {
    return operate("item", [variable(ARGUMENTS, at), literal(`${Number(name) - 1}`, at)], at);
  }
  if (!/^\w/.test(name)) return literal(HOLE, at);
  const { variables } = scope.lowering;
  if (!variables.has(name)) variables.set(name, "inherited");
  return variable(name, at);
}
