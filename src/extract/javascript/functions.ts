import { ts } from "ts-morph";
import type { FunctionNode, Node, Parameter } from "../../flow/form.ts";
import { assign, functionOf, member, result, variable } from "../nodes.ts";
import { bind } from "./bindings.ts";
import type { Builder } from "./builder.ts";
import { lowerExpression } from "./expressions.ts";
import { lowerStatements } from "./statements.ts";

const USES_ARGUMENTS = /\barguments\b/;

/** Lowers any kind of function. `prologue` gives what runs before its body. */
export function lowerFunction(
  b: Builder,
  node: ts.FunctionLikeDeclaration,
  label: string,
  prologue: () => Node[] = () => [],
): FunctionNode {
  const at = b.rangeOf(node);
  const isArrow = ts.isArrowFunction(node);
  const parameters: Parameter[] = [];
  const { body, locals } = b.inFunction(() => {
    const steps: Node[] = [];
    if (ts.isFunctionExpression(node) && node.name) b.declare(node.name.text, "function");
    for (const parameter of node.parameters) {
      const isTypeOfThis = ts.isIdentifier(parameter.name) && parameter.name.text === "this";
      if (!isTypeOfThis) parameters.push(lowerParameter(b, parameter, parameters.length, steps));
    }
    steps.push(...prologue());
    if (!node.body) return steps;
    if (ts.isBlock(node.body)) return steps.concat(lowerStatements(b, node.body.statements));
    const value = lowerExpression(b, node.body);
    return [...steps, result(value, value)];
  });
  const mayUseArguments = !isArrow && parameters.length === 0 && b.mentions(USES_ARGUMENTS);
  if (mayUseArguments) parameters.push({ name: "arguments", rest: "positional" });
  const self = isArrow ? undefined : "this";
  return functionOf(at, { name: label, parameters, locals, body, self });
}

function lowerParameter(
  b: Builder,
  node: ts.ParameterDeclaration,
  position: number,
  into: Node[],
): Parameter {
  const at = b.rangeOf(node);
  const parameterName = ts.isIdentifier(node.name) ? node.name.text : `%parameter${position}`;
  if (!ts.isIdentifier(node.name)) {
    bind(b, node.name, variable(at, parameterName), "function", into);
  }
  // `constructor(private key)` also makes a field.
  if (node.modifiers?.length) {
    into.push(
      assign(at, member(at, variable(at, "this"), parameterName), variable(at, parameterName)),
    );
  }
  return {
    name: parameterName,
    fallback: node.initializer && lowerExpression(b, node.initializer),
    rest: node.dotDotDotToken && "positional",
  };
}
