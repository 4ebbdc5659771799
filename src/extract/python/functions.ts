import type { FunctionNode, Literal, Node, Parameter } from "../../flow/form.ts";
import { after, assign, functionOf, operation, result, variable } from "../nodes.ts";
import { lower } from "./expressions.ts";
import type { Scope } from "./scope.ts";
import { lowerStatements } from "./statements.ts";
import { childOf, inside, splitAt, type Syntax } from "./syntax.ts";

/** How a function is declared, beyond its own text. */
interface Declaration {
  /** The last name of each decorator. */
  decorators: readonly string[];
  /** Set for a method: the bases of its class. */
  bases?: readonly Node[];
}

const RESTS = new Map<string, Parameter["rest"]>([["*", "positional"], ["**", "named"]]);

/** Types that a tool's framework checks, and that leave no room for a command or a path. */
const CLOSED_TYPE =
  /^: *(?:Optional\[|Annotated\[)?(?:int|float|bool|Literal|Context)\b(?! *\| *[^N ])/;

/** Runs an annotation only if it may describe a parameter, as `Annotated[str, "..."]` does. */
export function lowerAnnotation(type: Syntax | undefined, scope: Scope): Node[] {
  if (!type || !/Annotated\[|\(/.test(scope.textOf(type))) return [];
  const annotated = type.children[1];
  const subscript = childOf(annotated, "Subscript");
  const details = inside(subscript ?? type).map((detail) => lower(detail, scope));
  const described = operation(type, "%python.annotate", details);
  return subscript ? [lower(annotated.children[0], scope), described] : [described];
}

/** Runs a part of a definition that only concerns types, if it may hold a call. */
export function lowerCallsIn(types: Syntax | undefined, scope: Scope): Node[] {
  return types && scope.textOf(types).includes("(") ? [lower(types, scope)] : [];
}

/** A default is worked out once, where the function is defined and among that place's variables. */
function lowerDefault(node: Syntax | undefined, outer: Scope, into: Node[]): Node {
  const value = lower(node, outer);
  if (value.kind === "literal" || value.kind === "nothing") return value;
  const kept = outer.temporary(value);
  into.push(assign(value, kept, value));
  return kept;
}

/** Adds to `into` what runs as the function is defined. */
function readParameters(nodes: readonly Syntax[], outer: Scope, scope: Scope, into: Node[]) {
  const parameters: Parameter[] = [];
  const prologue: Node[] = [];
  for (const item of splitAt(nodes, ",")) {
    const at = item.find(({ type }) => type === "VariableName");
    if (!at) continue;
    const { name } = scope.declare(at);
    const hasDefault = item.at(-2)?.type === "AssignOp";
    const fallback = hasDefault ? lowerDefault(item.at(-1), outer, into) : undefined;
    parameters.push({ name, fallback, rest: RESTS.get(item[0].type) });
    const type = item.find((node) => node.type === "TypeDef");
    const annotation = lowerAnnotation(type, outer);
    into.push(...annotation);
    // Python may also put it off until it is asked for, when its variables have other values.
    prologue.push(...annotation);
    if (type && CLOSED_TYPE.test(scope.textOf(type))) {
      const parameter = variable(at, name);
      prologue.push(assign(at, parameter, operation(at, "%python.checked", [parameter])));
    }
  }
  return { parameters, prologue };
}

function localsOf(scope: Scope, parameters: readonly Parameter[], self?: string): string[] {
  const given = new Set([self, ...parameters.map(({ name }) => name)]);
  return [...scope.locals].filter((name) => !given.has(name));
}

function docstringOf(body: readonly Node[]): Literal | undefined {
  return body[0]?.kind === "literal" ? body[0] : undefined;
}

/** Adds to `into` what runs as the function is defined. */
export function lowerFunction(
  node: Syntax,
  outer: Scope,
  { decorators, bases }: Declaration,
  into: Node[],
): FunctionNode {
  const scope = outer.child("function");
  scope.yieldsOnce = decorators.some((name) => name.endsWith("contextmanager"));
  const list = inside(childOf(node, "ParamList") ?? node);
  const { parameters, prologue } = readParameters(list, outer, scope, into);
  into.push(...lowerCallsIn(childOf(node, "TypeDef"), outer));
  const hasReceiver = bases && !decorators.includes("staticmethod") && !parameters[0]?.rest;
  const self = hasReceiver ? parameters.shift()?.name : undefined;
  if (self && bases) scope.method = { self, bases };
  const body = lowerStatements(childOf(node, "Body")?.children ?? [], scope);
  return functionOf(node, {
    name: scope.nameAt(childOf(node, "VariableName") ?? { start: 0, end: 0 }),
    parameters,
    locals: localsOf(scope, parameters, self),
    body: prologue.length === 0 ? body : prologue.concat(body),
    self,
    takesInstance: self !== undefined && !decorators.includes("classmethod"),
    doc: docstringOf(body),
  });
}

export function lowerLambda(node: Syntax, outer: Scope): Node {
  const scope = outer.child("function");
  const defaults: Node[] = [];
  const list = childOf(node, "ParamList")?.children ?? [];
  const { parameters } = readParameters(list, outer, scope, defaults);
  const body = [result(node, lower(node.children.at(-1), scope))];
  const locals = localsOf(scope, parameters);
  return after(node, defaults, functionOf(node, { name: "", parameters, locals, body }));
}
