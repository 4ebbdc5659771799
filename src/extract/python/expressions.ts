import type { Field, Node, Range } from "../../flow/form.ts";
import { guardCut } from "../guarded_cuts.ts";
import { assign, combine, literal, nothing, operation, record, result, spread } from "../nodes.ts";
import { lowerCall, lowerMember } from "./access.ts";
import { lowerLambda } from "./functions.ts";
import { keepingProxies } from "./proxy_settings.ts";
import type { Scope } from "./scope.ts";
import { lowerString } from "./strings.ts";
import { inside, splitAt, type Syntax } from "./syntax.ts";
import { bindTargets } from "./targets.ts";

type Lowering = (node: Syntax, scope: Scope) => Node;

const OPERATIONS = new Map([
  ["+", "%add"],
  ["/", "%python.divide"],
  ["%", "%python.percent"],
  ["*", "%python.multiply"],
]);
const ALTERNATIVES = new Set(["or", "and", "|"]);
const COMPARISONS = new Set(["CompareOp", "in", "is", "not"]);

/** Applies a binary operator, given as it is written. */
export function operate(at: Range, operator: string, operands: Node[]): Node {
  const name = OPERATIONS.get(operator);
  if (name) return operation(at, name, operands);
  return combine(at, ALTERNATIVES.has(operator) ? "either" : "derive", operands);
}

function lowerBinary(node: Syntax, scope: Scope): Node {
  const [, operator] = node.children;
  const operands = [node.children[0], node.children.at(-1)].map((side) => lower(side, scope));
  if (!operator || COMPARISONS.has(operator.type)) return combine(node, "test", operands);
  const symbol = scope.textOf(operator);
  // `a and b` is `a` only if that is empty.
  return symbol === "and" ? combine(node, "sequence", operands) : operate(node, symbol, operands);
}

function lowerUnary(node: Syntax, scope: Scope): Node {
  const [operator, operand] = node.children;
  const value = lower(operand, scope);
  if (operator?.type === "not") return combine(node, "test", [value]);
  const isNegative = value.kind === "literal" && scope.textOf(operator) === "-";
  return isNegative ? literal(node, `-${value.text}`) : value;
}

function lowerConditional(node: Syntax, scope: Scope): Node {
  const [chosen, , condition, , other] = node.children;
  const guarded = guardCut(scope.module.text, condition ?? node, lower(chosen, scope));
  const options = combine(node, "either", [guarded, lower(other, scope)]);
  return combine(node, "sequence", [lower(condition, scope), options]);
}

function lowerYield(node: Syntax, scope: Scope): Node {
  const [, ...rest] = node.children;
  if (rest[0]?.type === "from") return result(node, lower(rest[1], scope));
  const value = lowerItems(rest, node, scope);
  return result(node, scope.yieldsOnce ? value : operation(node, "%listOf", [value]));
}

/** `name := value`, which sets a variable of the function even inside a comprehension. */
export function lowerWalrus([name, , value]: readonly Syntax[], scope: Scope): Node {
  let owner = scope;
  while (owner.kind === "comprehension" && owner.parent) owner = owner.parent;
  const assigned = lower(value, scope);
  const target = owner.declare(name);
  return combine(name, "sequence", [assign(name, target, assigned), target]);
}

/** One item of a list or of a call's arguments, which may be starred. */
export function lowerItem(item: readonly Syntax[], scope: Scope): Node {
  if (item[0].type !== "*") return lowerAll(item, item[0], scope);
  return spread(item[0], lower(item[1], scope));
}

function lowerList(nodes: readonly Syntax[], at: Range, scope: Scope): Node {
  return combine(at, "list", splitAt(nodes, ",").map((item) => lowerItem(item, scope)));
}

/** One expression, or a tuple without brackets. */
export function lowerItems(nodes: readonly Syntax[], at: Range, scope: Scope): Node {
  const isTuple = nodes.some(({ type }) => type === ",");
  return isTuple ? lowerList(nodes, at, scope) : lowerAll(nodes, at, scope);
}

/** Usually one expression; there are more after a syntax error. */
function lowerAll(nodes: readonly Syntax[], at: Range, scope: Scope): Node {
  if (nodes.length === 1) return lower(nodes[0], scope);
  return combine(at, "either", nodes.map((node) => lower(node, scope)));
}

function lowerField(entry: readonly Syntax[], scope: Scope): Field {
  if (entry[0].type === "**") return { value: lower(entry[1], scope) };
  return { key: lower(entry[0], scope), value: lower(entry[2], scope) };
}

const CLAUSE_WORDS = new Set(["for", "if", "async"]);

/** A comprehension or a generator, from its result to its last clause. */
export function lowerComprehension(nodes: readonly Syntax[], at: Range, outer: Scope): Node {
  const scope = outer.child("comprehension");
  const clauses: Syntax[][] = [[]];
  for (const node of nodes) {
    if (CLAUSE_WORDS.has(node.type)) clauses.push([]);
    else clauses[clauses.length - 1].push(node);
  }
  const [head, ...rest] = clauses;
  const steps = rest.flatMap((clause) => lowerLoopHead(clause, at, scope));
  if (rest.length === 2 && rest[1].length === 1) {
    steps.push(...keepingProxies(rest[0], rest[1][0], scope));
  }
  if (head.length === 0) return combine(at, "test", steps);
  const made = head[1]?.type === ":" || head[0].type === "**"
    ? record(at, [lowerField(head, scope)])
    : operation(at, "%listOf", [lowerItem(head, scope)]);
  return combine(at, "sequence", [...steps, made]);
}

/** `targets in items`, or a bare condition. Adds to `before` what runs only once, if it is given. */
export function lowerLoopHead(
  nodes: readonly Syntax[],
  at: Range,
  scope: Scope,
  before?: Node[],
): Node[] {
  const [targets = [], items] = splitAt(nodes, "in");
  if (!items) return targets.map((node) => lower(node, scope));
  let all = lowerItems(items, at, scope);
  if (before) {
    const held = scope.temporary(all);
    before.push(assign(all, held, all));
    all = held;
  }
  return bindTargets(targets, operation(items[0], "%python.iterate", [all]), scope);
}

const bracketed = (lowering: typeof lowerList): Lowering => (node, scope) =>
  lowering(inside(node), node, scope);

function lowerNumber(node: Syntax, scope: Scope): Node {
  const digits = scope.textOf(node).replaceAll("_", "");
  return literal(node, /^0[xob]/i.test(digits) ? String(Number(digits)) : digits);
}

const LOWERINGS = new Map<string, Lowering>(Object.entries(
  {
    VariableName: (node, scope) => scope.read(node),
    Number: lowerNumber,
    // `shell=True` decides how a command is read, so truth is kept as a number.
    Boolean: (node, scope) => scope.textOf(node) === "True" ? literal(node, "1") : nothing(node),
    String: lowerString,
    FormatString: lowerString,
    ContinuedString: lowerString,
    BinaryExpression: lowerBinary,
    Sum: (node, scope) => operate(node, "+", node.children.map((term) => lower(term, scope))),
    UnaryExpression: lowerUnary,
    ConditionalExpression: lowerConditional,
    AwaitExpression: (node, scope) => lower(node.children[1], scope),
    YieldExpression: lowerYield,
    YieldStatement: lowerYield,
    NamedExpression: (node, scope) => lowerWalrus(node.children, scope),
    LambdaExpression: lowerLambda,
    CallExpression: lowerCall,
    MemberExpression: lowerMember,
    ParenthesizedExpression: bracketed(lowerItems),
    TupleExpression: bracketed(lowerList),
    ArrayExpression: bracketed(lowerList),
    SetExpression: bracketed(lowerList),
    DictionaryExpression: (node, scope) =>
      record(node, splitAt(inside(node), ",").map((entry) => lowerField(entry, scope))),
    ComprehensionExpression: bracketed(lowerComprehension),
    ArrayComprehensionExpression: bracketed(lowerComprehension),
    SetComprehensionExpression: bracketed(lowerComprehension),
    DictionaryComprehensionExpression: bracketed(lowerComprehension),
  } satisfies Record<string, Lowering>,
));

/** Lowers an expression. Of anything else, it keeps the expressions inside. */
export function lower(node: Syntax | undefined, scope: Scope): Node {
  if (!node) return nothing({ start: 0, end: 0 });
  const lowering = LOWERINGS.get(node.type);
  if (lowering) return lowering(node, scope);
  if (node.children.length === 0) return nothing(node);
  return combine(node, "test", node.children.map((child) => lower(child, scope)));
}
