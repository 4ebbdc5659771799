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
  spread,
  variable,
} from "../nodes.ts";
import type { Builder } from "./builder.ts";
import { lowerExpression, lowerKey, lowerMethod } from "./expressions.ts";
import { lowerFunction } from "./functions.ts";
import { hasModifier, lowerStatements } from "./statements.ts";

const { SyntaxKind: Kind } = ts;

interface ClassField {
  declaration: ts.PropertyDeclaration;
  key: Node;
}

export function lowerClass(b: Builder, node: ts.ClassLikeDeclaration): Node {
  const at = b.rangeOf(node);
  const steps: Node[] = [];
  const extended = node.heritageClauses?.find((clause) => clause.token === Kind.ExtendsKeyword);
  const bases =
    extended?.types.slice(0, 1).map((base) => b.hold(lowerExpression(b, base), steps)) ?? [];
  const outerSuperclass = b.superclass;
  b.superclass = bases[0]?.name ?? "";

  const fields = node.members.filter(ts.isPropertyDeclaration)
    .map((declaration): ClassField => ({ declaration, key: holdKey(b, declaration.name, steps) }));
  const constructor = lowerConstructor(b, node, fields.filter((it) => !isStatic(it.declaration)));
  const members: Field[] = [{ key: literal(at, "constructor"), value: constructor }];
  const staticSteps: Node[] = [];
  const type = b.hold(classOf(at, bases, members), steps);
  let fieldCount = 0;
  for (const element of node.members) {
    if ((ts.isMethodDeclaration(element) || ts.isAccessor(element)) && element.body) {
      members.push(lowerMethod(b, element, lowerKey(b, element.name)));
    } else if (ts.isConstructorDeclaration(element) && isStatic(element)) {
      members.push(lowerMethod(b, element, literal(at, "constructor")));
    } else if (ts.isClassStaticBlockDeclaration(element)) {
      staticSteps.push(b.inBlock(at, false, () => lowerStatements(b, element.body.statements)));
    } else if (ts.isPropertyDeclaration(element)) {
      const field = fields[fieldCount++];
      if (isStatic(element)) staticSteps.push(...initialize(b, type, field));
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

function isStatic(element: ts.ClassElement): boolean {
  return hasModifier(element, Kind.StaticKeyword);
}

/** A computed key is worked out once, when the class is defined. */
function holdKey(b: Builder, name: ts.PropertyName, into: Node[]): Node {
  const key = lowerKey(b, name);
  return key.kind === "literal" ? key : b.hold(key, into);
}

/** Those of a class or a member, and of its parameters. */
function lowerDecorators(b: Builder, node: ts.Node): Node[] {
  const { parameters = [] } = node as Partial<ts.MethodDeclaration>;
  return [node, ...parameters]
    .flatMap((one) => ts.canHaveDecorators(one) ? ts.getDecorators(one) ?? [] : [])
    .map((decorator) => lowerExpression(b, decorator.expression));
}

/** The constructor, written or implied, with the initial values of the fields before its body. */
function lowerConstructor(
  b: Builder,
  node: ts.ClassLikeDeclaration,
  ownFields: readonly ClassField[],
): FunctionNode {
  const at = b.rangeOf(node);
  const label = node.name?.text ?? "";
  const fields = (): Node[] =>
    ownFields.flatMap((field) => initialize(b, variable(at, "this"), field));
  const written = node.members.filter(ts.isConstructorDeclaration)
    .find((element) => element.body && !isStatic(element));
  if (written) return lowerFunction(b, written, label, fields);

  const inherited = member(at, variable(at, b.superclass), "constructor");
  const args = [inherited, variable(at, "this"), spread(at, variable(at, "%rest"))];
  const handOn = b.superclass ? [call(at, api(at, "%invoke"), args)] : [];
  const { body, locals } = b.inFunction(() => [...handOn, ...fields()]);
  const parameters: Parameter[] = [{ name: "%rest", rest: "positional" }];
  return functionOf(at, { name: label, parameters, locals, body, self: "this" });
}

function initialize(b: Builder, owner: Node, { declaration, key }: ClassField): Node[] {
  if (!declaration.initializer) return [];
  const at = b.rangeOf(declaration);
  const value = lowerExpression(b, declaration.initializer, key.kind === "literal" ? key.text : "");
  return [assign(at, member(at, owner, key), value)];
}
