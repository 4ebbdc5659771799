import { ts } from "ts-morph";
import type { Field, FunctionNode, Node, Parameter } from "../../flow/form.ts";
import {
  api,
  assign,
  block,
  call,
  classOf,
  combine,
  functionOf,
  literal,
  member,
  result,
  spread,
  variable,
} from "../nodes.ts";
import { bind } from "./bindings.ts";
import type { Builder } from "./builder.ts";
import { lowerExpression, lowerKey, lowerMethod } from "./expressions.ts";
import { hasModifier, lowerStatements } from "./statements.ts";

const { SyntaxKind: Kind } = ts;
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

export function lowerClass(b: Builder, node: ts.ClassLikeDeclaration): Node {
  const at = b.rangeOf(node);
  const steps: Node[] = [];
  const extended = node.heritageClauses?.find((clause) => clause.token === Kind.ExtendsKeyword);
  const bases =
    extended?.types.slice(0, 1).map((base) => b.hold(lowerExpression(b, base), steps)) ?? [];
  const outerSuperclass = b.superclass;
  b.superclass = bases[0]?.name ?? "";

  const members: Field[] = [{ key: literal(at, "constructor"), value: lowerConstructor(b, node) }];
  const staticSteps: Node[] = [];
  const type = b.hold(classOf(at, bases, members), steps);
  for (const element of node.members) {
    if ((ts.isMethodDeclaration(element) || ts.isAccessor(element)) && element.body) {
      members.push(lowerMethod(b, element, lowerKey(b, element.name)));
    } else if (ts.isClassStaticBlockDeclaration(element)) {
      staticSteps.push(b.inBlock(at, false, () => lowerStatements(b, element.body.statements)));
    } else if (ts.isPropertyDeclaration(element) && hasModifier(element, Kind.StaticKeyword)) {
      staticSteps.push(...initialize(b, type, element));
    }
    staticSteps.push(...lowerDecorators(b, element));
  }
  b.superclass = outerSuperclass;
  if (node.name) {
    b.declare(node.name.text, "block");
    steps.push(assign(at, variable(at, node.name.text), type));
  }
  const setsThis = assign(at, variable(at, "this"), type);
  const inClass = block(at, [setsThis, ...staticSteps], false, ["this"]);
  return combine(at, "sequence", [...steps, ...lowerDecorators(b, node), inClass, type]);
}

function lowerDecorators(b: Builder, node: ts.Node): Node[] {
  const decorators = ts.canHaveDecorators(node) ? ts.getDecorators(node) ?? [] : [];
  return decorators.map((decorator) => lowerExpression(b, decorator.expression));
}

/** The constructor, written or implied, with the initial values of the fields before its body. */
function lowerConstructor(b: Builder, node: ts.ClassLikeDeclaration): FunctionNode {
  const at = b.rangeOf(node);
  const label = node.name?.text ?? "";
  const fields = (): Node[] =>
    node.members.filter(ts.isPropertyDeclaration)
      .filter((field) => !hasModifier(field, Kind.StaticKeyword))
      .flatMap((field) => initialize(b, variable(at, "this"), field));
  const written = node.members.filter(ts.isConstructorDeclaration).find((element) => element.body);
  if (written) return lowerFunction(b, written, label, fields);

  const inherited = member(at, variable(at, b.superclass), "constructor");
  const args = [inherited, variable(at, "this"), spread(at, variable(at, "%rest"))];
  const handOn = b.superclass ? [call(at, api(at, "%invoke"), args)] : [];
  const { body, locals } = b.inFunction(() => [...handOn, ...fields()]);
  const parameters: Parameter[] = [{ name: "%rest", rest: "positional" }];
  return functionOf(at, { name: label, parameters, locals, body, self: "this" });
}

function initialize(b: Builder, owner: Node, field: ts.PropertyDeclaration): Node[] {
  if (!field.initializer) return [];
  const at = b.rangeOf(field);
  const key = lowerKey(b, field.name);
  const value = lowerExpression(b, field.initializer, key.kind === "literal" ? key.text : "");
  return [assign(at, member(at, owner, key), value)];
}
