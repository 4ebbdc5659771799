import { ts } from "ts-morph";
import type { FunctionNode, Node, Parameter, Range } from "../../flow/form.ts";
import { assign, combine, functionOf, member, result, spread, variable } from "../nodes.ts";
import { bind } from "./bindings.ts";
import type { Builder } from "./builder.ts";
import { lowerExpression } from "./expressions.ts";
import { lowerStatements } from "./statements.ts";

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
  const { yieldsItems, usesArguments } = b;
  // Compilers hand a nameless one to a helper.
  b.yieldsItems = label !== "" || !ts.isFunctionExpression(node) || node.name !== undefined;
  if (!isArrow) b.usesArguments = false;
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
  b.yieldsItems = yieldsItems;
  if (!isArrow) {
    if (b.usesArguments) gatherArguments(at, parameters, locals, body);
    b.usesArguments = usesArguments;
  }
  const self = isArrow ? undefined : "this";
  return functionOf(at, { name: label, parameters, locals, body, self });
}

function gatherArguments(at: Range, parameters: Parameter[], locals: string[], body: Node[]): void {
  if (parameters.length === 0) {
    return void parameters.push({ name: "arguments", rest: "positional" });
  }
  if (!parameters.at(-1)!.rest) parameters.push({ name: "%more", rest: "positional" });
  const all = parameters.map(({ name, rest }) => {
    return rest ? spread(at, variable(at, name)) : variable(at, name);
  });
  locals.push("arguments");
  body.unshift(assign(at, variable(at, "arguments"), combine(at, "list", all)));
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
