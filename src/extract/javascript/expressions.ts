import { ts } from "ts-morph";
import type { Field, Node, Range } from "../../flow/form.ts";
import { setterName, TEMPLATE_VALUES } from "../../flow/names.ts";
import { ROOT_PATTERN, TRUE } from "../../flow/text.ts";
import { guardCut } from "../guarded_cuts.ts";
import {
  after,
  api,
  call,
  combine,
  literal,
  member,
  nothing,
  operation,
  record,
  result,
  spread,
  unknown,
  variable,
} from "../nodes.ts";
import { assignTo } from "./bindings.ts";
import type { Builder } from "./builder.ts";
import { lowerClass } from "./classes.ts";
import { perhaps, setsVariable } from "./conditions.ts";
import { lowerFunction } from "./functions.ts";
import { callIdiom, comparisonIdiom, recordIdiom } from "./idioms.ts";
import { lowerImportOf } from "./modules.ts";

/** `/^\/+/`, `/^[\\/]/` and `/^\/+|\/+$/g`. */
const MATCHES_ROOT = /^\/\^(?:\\\/|\[\\{0,3}\/\\{0,2}\])[+*]?[|/]/;

const { SyntaxKind: Kind } = ts;
const SHORT_CIRCUITS = [Kind.AmpersandAmpersandToken, Kind.BarBarToken, Kind.QuestionQuestionToken];

/** Lowers an expression. `label` names a function that is given no name of its own. */
export function lowerExpression(b: Builder, node: ts.Node, label = ""): Node {
  const at = b.rangeOf(node);
  switch (node.kind) {
    case Kind.Identifier: {
      const { text } = node as ts.Identifier;
      if (text === "arguments") b.usesArguments = true;
      return text === "undefined" ? nothing(at) : variable(at, text);
    }
    case Kind.PropertyAccessExpression: {
      const access = node as ts.PropertyAccessExpression;
      const object = lowerExpression(b, access.expression);
      const isFunctionType = object.kind === "function" && access.name.text === "constructor";
      if (isFunctionType) return after(at, [object], api(at, "Function"));
      return member(at, object, access.name.text);
    }
    case Kind.StringLiteral:
    case Kind.NumericLiteral:
    case Kind.NoSubstitutionTemplateLiteral:
      return literal(at, (node as ts.LiteralExpression).text);
    case Kind.CallExpression:
    case Kind.NewExpression:
      return lowerCall(b, node as ts.CallExpression, at);
    case Kind.BinaryExpression:
      return lowerBinary(b, node as ts.BinaryExpression, at);
    case Kind.ThisKeyword:
      return variable(at, "this");
    case Kind.SuperKeyword:
      return variable(at, b.superclass);
    case Kind.TrueKeyword:
      return literal(at, TRUE);
    case Kind.FalseKeyword:
    case Kind.NullKeyword:
    case Kind.OmittedExpression:
      return nothing(at);
    case Kind.ElementAccessExpression: {
      const { expression, argumentExpression } = node as ts.ElementAccessExpression;
      return member(at, lowerExpression(b, expression), lowerExpression(b, argumentExpression));
    }
    case Kind.ArrowFunction:
    case Kind.FunctionExpression:
      return lowerFunction(b, node as ts.FunctionExpression, label);
    case Kind.ClassExpression:
      return lowerClass(b, node as ts.ClassExpression);
    case Kind.ObjectLiteralExpression:
      return lowerRecord(b, node as ts.ObjectLiteralExpression, at);
    case Kind.ArrayLiteralExpression:
      return combine(at, "list", lowerAll(b, (node as ts.ArrayLiteralExpression).elements));
    case Kind.SpreadElement:
      return spread(at, lowerExpression(b, (node as ts.SpreadElement).expression));
    case Kind.ParenthesizedExpression:
    case Kind.AwaitExpression:
    case Kind.AsExpression:
    case Kind.SatisfiesExpression:
    case Kind.NonNullExpression:
    case Kind.TypeAssertionExpression:
    case Kind.ExpressionWithTypeArguments:
      return lowerExpression(b, (node as ts.ParenthesizedExpression).expression, label);
    default:
      return lowerRarer(b, node, at);
  }
}

function lowerRarer(b: Builder, node: ts.Node, at: Range): Node {
  if (ts.isConditionalExpression(node)) {
    const [first, other] = lowerAll(b, [node.whenTrue, node.whenFalse]);
    const chosen = guardCut(b.file.text, b.rangeOf(node.condition), first);
    // If both arms assign, the earlier value is gone.
    const options = combine(at, "either", [
      setsVariable(other) ? chosen : perhaps(b, chosen),
      perhaps(b, other),
    ]);
    return combine(at, "sequence", [lowerExpression(b, node.condition), options]);
  }
  if (ts.isPrefixUnaryExpression(node) || ts.isPostfixUnaryExpression(node)) {
    const counts = node.operator === Kind.PlusPlusToken || node.operator === Kind.MinusMinusToken;
    if (counts) return assignTo(b, node.operand, unknown(at), at);
    const operand = lowerExpression(b, node.operand);
    // Minifiers write true and false as `!0` and `!1`.
    if (node.operator === Kind.ExclamationToken && operand.kind === "literal") {
      return operand.text === "0" ? literal(at, TRUE) : nothing(at);
    }
    const isNegative = node.operator === Kind.MinusToken && operand.kind === "literal";
    return isNegative ? literal(at, `-${operand.text}`) : combine(at, "test", [operand]);
  }
  if (ts.isTemplateExpression(node)) {
    const parts = node.templateSpans.flatMap(({ expression, literal: tail }) => {
      return [lowerExpression(b, expression), literal(at, tail.text)];
    });
    return combine(at, "concat", [literal(at, node.head.text), ...parts]);
  }
  if (ts.isTaggedTemplateExpression(node)) return lowerTagged(b, node, at);
  if (ts.isVoidExpression(node)) {
    return combine(at, "sequence", [lowerExpression(b, node.expression), nothing(at)]);
  }
  if (ts.isYieldExpression(node) && node.expression) {
    // Compilers write `await` as `yield`, so the value also goes on.
    const steps: Node[] = [];
    const value = b.hold(lowerExpression(b, node.expression), steps);
    const isItem = b.yieldsItems && !node.asteriskToken;
    const yielded = result(at, isItem ? operation(at, "%listOf", [value]) : value);
    return combine(at, "sequence", [...steps, yielded, value]);
  }
  if (ts.isMetaProperty(node)) {
    return node.name.text === "meta" ? api(at, "import.meta") : unknown(at);
  }
  if (ts.isRegularExpressionLiteral(node)) {
    if (MATCHES_ROOT.test(node.text)) return api(at, ROOT_PATTERN);
    const plain = /^\/((?:[\w @#%&=~,;:!-]|\\\W){1,200})\/g?$/.exec(node.text);
    return plain ? literal(at, plain[1].replace(/\\(.)/g, "$1")) : unknown(at);
  }
  return combine(at, "test", lowerChildren(b, node));
}

function lowerTagged(b: Builder, { tag, template }: ts.TaggedTemplateExpression, at: Range): Node {
  const callee = lowerExpression(b, tag);
  const whole = lowerExpression(b, template);
  if (whole.kind !== "concat") return call(at, callee, [whole]);
  const steps: Node[] = [];
  whole.parts = whole.parts.map((part, index) => index % 2 === 1 ? b.hold(part, steps) : part);
  const values = combine(at, "list", whole.parts.filter((_, index) => index % 2 === 1));
  const named = [{ key: literal(at, TEMPLATE_VALUES), value: values }];
  return call(at, callee, [after(whole, steps, whole)], named);
}

/** The expressions inside syntax that we do not model, such as JSX. */
function lowerChildren(b: Builder, node: ts.Node): Node[] {
  const parts: Node[] = [];
  const isMarkup = node.kind >= Kind.JsxElement && node.kind <= Kind.JsxNamespacedName &&
    node.kind !== Kind.JsxExpression && node.kind !== Kind.JsxSpreadAttribute;
  ts.forEachChild(node, (child) => {
    const isName = isMarkup && ts.isIdentifier(child);
    const isType = ts.isTypeNode(child) && !ts.isExpressionWithTypeArguments(child);
    if (!isName && !isType) parts.push(lowerExpression(b, child));
  });
  return parts;
}

function lowerAll(b: Builder, nodes: readonly ts.Node[]): Node[] {
  return nodes.map((node) => lowerExpression(b, node));
}

function lowerCall(b: Builder, node: ts.CallExpression, at: Range): Node {
  const { expression } = node;
  const args = lowerAll(b, node.arguments ?? []);
  if (expression.kind === Kind.ImportKeyword) {
    return after(at, args.slice(1), lowerImportOf(b, at, args[0] ?? unknown(at), "import"));
  }
  const callee = lowerExpression(b, expression);
  const isSuper = expression.kind === Kind.SuperKeyword;
  if (
    isSuper ||
    (ts.isPropertyAccessExpression(expression) && expression.expression.kind === Kind.SuperKeyword)
  ) {
    const inherited = isSuper ? member(at, callee, "constructor") : callee;
    return call(at, api(at, "%invoke"), [inherited, variable(at, "this"), ...args]);
  }
  const lowered = call(at, callee, args);
  if (ts.isNewExpression(node)) lowered.construct = true;
  // Only a plain call by this very name lets the code see the caller's variables.
  if (callee.kind === "name" && callee.name === "eval" && !node.questionDotToken) {
    lowered.named = [{ key: literal(at, "%direct"), value: nothing(at) }];
  }
  return callIdiom(b, lowered);
}

function lowerBinary(b: Builder, node: ts.BinaryExpression, at: Range): Node {
  const operator = node.operatorToken.kind;
  if (operator >= Kind.FirstAssignment && operator <= Kind.LastAssignment) {
    const label = ts.isPropertyAccessExpression(node.left) ? node.left.name.text : "";
    const value = lowerExpression(b, node.right, label);
    const updated = operator === Kind.EqualsToken
      ? value
      : operate(b, at, operator, [lowerExpression(b, node.left), value]);
    return assignTo(b, node.left, updated, at);
  }
  // Minified code chains thousands of operands, which would overflow the stack one at a time.
  const operands = [node.right];
  let { left } = node;
  for (; ts.isBinaryExpression(left) && left.operatorToken.kind === operator; left = left.left) {
    operands.push(left.right);
  }
  const parts = lowerAll(b, [left, ...operands.reverse()]);
  // Only the last operand is a statement. The others are tests, and what follows relies on them.
  if (SHORT_CIRCUITS.includes(operator)) parts.push(perhaps(b, parts.pop()!));
  return operate(b, at, operator, parts);
}

function operate(b: Builder, at: Range, operator: ts.SyntaxKind, parts: Node[]): Node {
  switch (operator) {
    case Kind.PlusToken:
    case Kind.PlusEqualsToken: {
      const literals = parts.filter((part) => part.kind === "literal");
      const isSum = literals.length > 0 &&
        literals.every((part) => /\d/.test(b.file.text[part.start]));
      return combine(at, isSum ? "derive" : "concat", parts);
    }
    case Kind.BarBarToken:
    case Kind.BarBarEqualsToken:
    case Kind.QuestionQuestionToken:
    case Kind.QuestionQuestionEqualsToken:
      return combine(at, "either", parts);
    case Kind.CommaToken:
    case Kind.AmpersandAmpersandToken:
    case Kind.AmpersandAmpersandEqualsToken:
      return combine(at, "sequence", parts);
    case Kind.EqualsEqualsEqualsToken:
    case Kind.EqualsEqualsToken:
    case Kind.ExclamationEqualsEqualsToken:
    case Kind.ExclamationEqualsToken:
      return comparisonIdiom(b, at, parts);
    case Kind.CaretToken:
    case Kind.CaretEqualsToken:
      return combine(at, "derive", parts);
    default:
      return combine(at, "test", parts);
  }
}

function lowerRecord(b: Builder, node: ts.ObjectLiteralExpression, at: Range): Node {
  const fields = node.properties.map((property): Field => {
    if (ts.isSpreadAssignment(property)) return { value: lowerExpression(b, property.expression) };
    const key = lowerKey(b, property.name);
    const label = key.kind === "literal" ? key.text : "";
    if (ts.isPropertyAssignment(property)) {
      return { key, value: lowerExpression(b, property.initializer, label) };
    }
    if (ts.isShorthandPropertyAssignment(property)) return { key, value: variable(key, label) };
    return lowerMethod(b, property, key);
  });
  return recordIdiom(b, record(at, fields));
}

export function lowerMethod(
  b: Builder,
  node: ts.FunctionLikeDeclaration,
  key: Node,
): Field {
  const value = lowerFunction(b, node, key.kind === "literal" ? key.text : "");
  if (ts.isSetAccessor(node)) {
    if (key.kind === "literal") return { key: literal(key, setterName(key.text)), value };
    return { key: combine(key, "concat", [literal(key, setterName("")), key]), value };
  }
  return { key, value, isGetter: ts.isGetAccessor(node) };
}

export function lowerKey(b: Builder, key: ts.PropertyName): Node {
  return ts.isComputedPropertyName(key)
    ? lowerExpression(b, key.expression)
    : literal(b.rangeOf(key), key.text);
}
