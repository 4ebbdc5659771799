import { ts } from "ts-morph";
import type { Node, Range } from "../../flow/form.ts";
import { assign, combine, itemsFrom, member, operation, unknown, variable } from "../nodes.ts";
import type { Builder } from "./builder.ts";
import { lowerExpression, lowerKey } from "./expressions.ts";

/** Declares the names in a pattern and assigns them their parts of `value`. */
export function bind(
  b: Builder,
  pattern: ts.BindingName,
  value: Node | undefined,
  scope: "function" | "block",
  into: Node[],
  at: Range = b.rangeOf(pattern),
): void {
  if (ts.isIdentifier(pattern)) {
    b.declare(pattern.text, scope);
    if (value) into.push(assign(at, variable(at, pattern.text), value));
    return;
  }
  const whole = b.hold(value ?? unknown(at), into);
  const taken: Node[] = [];
  pattern.elements.forEach((element, index) => {
    if (ts.isOmittedExpression(element)) return;
    const place = b.rangeOf(element);
    const key = ts.isArrayBindingPattern(pattern)
      ? String(index)
      : lowerKey(b, element.propertyName ?? element.name as ts.Identifier);
    let part: Node = member(place, whole, key);
    if (element.dotDotDotToken) {
      part = typeof key === "string" ? itemsFrom(place, whole, index) : restOf(place, whole, taken);
    }
    if (typeof key !== "string" && key.kind === "literal") taken.push(key);
    bind(b, element.name, orDefault(b, part, element.initializer), scope, into, place);
  });
}

/** What `...rest` gets, after a pattern has taken some keys. */
function restOf(at: Range, whole: Node, taken: readonly Node[]): Node {
  return taken.length === 0 ? whole : operation(at, "%rest", [whole, ...taken]);
}

function orDefault(b: Builder, value: Node, fallback: ts.Expression | undefined): Node {
  return fallback ? combine(value, "either", [value, lowerExpression(b, fallback)]) : value;
}

/** The names that a pattern declares. */
export function namesIn(pattern: ts.BindingName): string[] {
  if (ts.isIdentifier(pattern)) return [pattern.text];
  return pattern.elements.flatMap((element) => {
    return ts.isOmittedExpression(element) ? [] : namesIn(element.name);
  });
}

/** An assignment to an expression, which may be a pattern written as a list or record. */
export function assignTo(b: Builder, target: ts.Expression, value: Node, at: Range): Node {
  const isPattern = ts.isArrayLiteralExpression(target) || ts.isObjectLiteralExpression(target);
  if (!isPattern) {
    const place = lowerExpression(b, target);
    const isPlace = place.kind === "name" || place.kind === "member";
    return isPlace ? assign(at, place, value) : combine(at, "sequence", [place, value]);
  }
  const steps: Node[] = [];
  const whole = b.hold(value, steps);
  for (const [key, part, fallback] of partsOf(b, target)) {
    const picked = key === undefined ? whole : member(at, whole, key);
    const hasDefault = ts.isBinaryExpression(part);
    const given = orDefault(b, picked, hasDefault ? part.right : fallback);
    steps.push(assignTo(b, hasDefault ? part.left : part, given, at));
  }
  return combine(at, "sequence", [...steps, whole]);
}

type Part = [key: string | Node | undefined, target: ts.Expression, fallback?: ts.Expression];

function partsOf(
  b: Builder,
  pattern: ts.ArrayLiteralExpression | ts.ObjectLiteralExpression,
): Part[] {
  if (ts.isArrayLiteralExpression(pattern)) {
    return pattern.elements.map((element, index) => {
      return ts.isSpreadElement(element)
        ? [undefined, element.expression]
        : [String(index), element];
    });
  }
  return pattern.properties.flatMap((property): Part[] => {
    if (ts.isSpreadAssignment(property)) return [[undefined, property.expression]];
    if (ts.isShorthandPropertyAssignment(property)) {
      return [[property.name.text, property.name, property.objectAssignmentInitializer]];
    }
    return ts.isPropertyAssignment(property)
      ? [[lowerKey(b, property.name), property.initializer]]
      : [];
  });
}
