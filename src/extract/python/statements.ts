import type { Node, Program } from "../../flow/form.ts";
import { flatMap } from "../../lists.ts";
import { guardCut } from "../guarded_cuts.ts";
import {
  assign,
  branch,
  combine,
  keptBuiltIns,
  loop,
  member,
  operation,
  result,
} from "../nodes.ts";
import { lowerDefinition } from "./definitions.ts";
import { lower, lowerItems, lowerLoopHead, operate } from "./expressions.ts";
import { narrowed } from "./filters.ts";
import { lowerFlood } from "./floods.ts";
import { lowerAnnotation, lowerCallsIn } from "./functions.ts";
import { lowerImport } from "./imports.ts";
import { keepingProxies, soleCondition } from "./proxy_settings.ts";
import { type Module, Scope } from "./scope.ts";
import { childOf, parse, splitAt, type Syntax, withoutPunctuation } from "./syntax.ts";
import { bindTargets } from "./targets.ts";

type Lowering = (node: Syntax, scope: Scope) => Node[];

/** Those that matter. A module that defines `open` can still take the built-in one before that. */
const BUILT_INS = new Set(["eval", "exec", "compile", "open", "getattr", "__import__"]);
const EXITS: ReadonlySet<unknown> = new Set(["BreakStatement", "ReturnStatement"]);
const TESTING = new Set(["if", "elif", "while"]);

function lowerAssignment(node: Syntax, scope: Scope): Node[] {
  const declared = childOf(node, "TypeDef");
  const annotation = lowerAnnotation(declared, scope);
  const parts = declared ? node.children.filter(({ type }) => type !== "TypeDef") : node.children;
  const sides = splitAt(parts, "AssignOp");
  if (sides.length < 2) return [...lowerCallsIn(parts[0], scope), ...annotation];
  const value = lowerItems(sides.pop()!, node, scope);
  if (sides.length === 1) {
    const steps = bindTargets(sides[0], value, scope);
    return declared ? annotation.concat(steps) : steps;
  }
  const shared = scope.temporary(node);
  return [
    assign(node, shared, value),
    ...sides.flatMap((side) => bindTargets(side, shared, scope)),
  ];
}

function lowerUpdate(node: Syntax, scope: Scope): Node[] {
  const [target, operator, ...rest] = node.children;
  const operands = [lower(target, scope), lowerItems(rest, node, scope)];
  const symbol = scope.textOf(operator ?? node).slice(0, -1);
  return bindTargets([target], operate(node, symbol, operands), scope);
}

/** `if`, `while` and `try`: the heads always run, and each body may. */
function lowerBranches(nodes: readonly Syntax[], scope: Scope): Node[] {
  return flatMap(nodes, (node, index) => {
    if (node.type === "Body") {
      const steps = lowerStatements(node.children, scope);
      const keyword = index < 2 ? "" : nodes[index - 2].type;
      if (steps.length > 0 && TESTING.has(keyword)) {
        steps[0] = guardCut(scope.module.text, nodes[index - 1], steps[0]);
      }
      const isTested = keyword === "if" || keyword === "elif";
      const body = isTested ? narrowed(nodes[index - 1], node, steps, scope) : steps;
      return [branch(node, body, EXITS.has(node.children.at(-1)?.type))];
    }
    if (index === 0 || nodes[index - 1].type !== "as") return lowerStatement(node, scope);
    return bindTargets([node], combine(node, "derive", []), scope);
  });
}

function lowerFor(node: Syntax, scope: Scope): Node[] {
  const start = node.children.findIndex(({ type }) => type === "for") + 1;
  const found = node.children.findIndex(({ type }) => type === "Body");
  const end = found < 0 ? node.children.length : found;
  if (node.children[start + 1]?.type === "in") {
    scope.loopVariables.add(scope.nameAt(node.children[start]));
  }
  const head = node.children.slice(start, end);
  const before = lowerFlood(node, scope);
  const steps = lowerLoopHead(head, node, scope, before);
  const kept = keepingProxies(head, soleCondition(head, node.children[end], scope), scope);
  const branches = lowerBranches(node.children.slice(end), scope);
  // After the loop its variable holds the last item, whether or not that passed the test.
  if (kept.length > 0) branches[0] = branch(node, [...kept, branches[0]]);
  return [...before, loop(node, [...steps, ...branches.slice(0, 1)]), ...branches.slice(1)];
}

function lowerWhile(at: Syntax, scope: Scope): Node[] {
  const { children } = at;
  const end = children.findIndex(({ type }) => type === "Body") + 1 || children.length;
  const round = loop(at, lowerBranches(children.slice(0, end), scope));
  return [...lowerFlood(at, scope), round, ...lowerBranches(children.slice(end), scope)];
}

function lowerWith(node: Syntax, scope: Scope): Node[] {
  // The repairs respell some `as` as commas.
  const isAs = (child?: Syntax) =>
    child?.type === "as" ||
    (child?.type === "," && scope.textOf(child) === "a");
  const { children } = node;
  return flatMap(children, (child, index) => {
    if (child.type === "Body") return lowerStatements(child.children, scope);
    if (isAs(children[index - 1])) return [];
    const entered = (manager: Node) => operation(child, "%python.enter", [manager]);
    if (isAs(children[index + 1])) {
      return bindTargets(children.slice(index + 2, index + 3), entered(lower(child, scope)), scope);
    }
    const isName = child.type === "VariableName";
    return (isName ? [lower(child, scope)] : lowerStatement(child, scope)).map(entered);
  });
}

function bindPattern(pattern: Syntax, subject: Node, scope: Scope): Node[] {
  const parts = withoutPunctuation(pattern.children);
  switch (pattern.type) {
    case "CapturePattern":
      return bindTargets(parts, subject, scope);
    case "AsPattern":
      return [
        ...bindPattern(parts[0], subject, scope),
        ...bindTargets(parts.slice(-1), subject, scope),
      ];
    case "SequencePattern":
    case "MappingPattern":
    case "PatternArgList": {
      const part = member(pattern, subject, combine(pattern, "derive", []));
      return parts.flatMap((child) => bindPattern(child, part, scope));
    }
    default:
      return parts.flatMap((child) => bindPattern(child, subject, scope));
  }
}

function lowerMatch(node: Syntax, scope: Scope): Node[] {
  const subject = scope.temporary(node);
  const value = lower(node.children[1], scope);
  const clauses = (childOf(node, "MatchBody")?.children ?? []).map((clause) => {
    const steps = clause.children.flatMap((child) => {
      if (child.type.endsWith("Pattern")) return bindPattern(child, subject, scope);
      return lowerStatement(child, scope);
    });
    return branch(clause, steps);
  });
  return [assign(node, subject, value), ...clauses];
}

function lowerScopeStatement(node: Syntax, scope: Scope): Node[] {
  if (scope.kind !== "function") return [];
  const [keyword, ...names] = withoutPunctuation(node.children);
  for (const name of names.map((child) => scope.nameAt(child))) {
    scope.outer.add(name);
    if (keyword.type === "global") scope.module.locals.add(name);
  }
  return [];
}

const branches: Lowering = (node, scope) => lowerBranches(node.children, scope);
const group: Lowering = (node, scope) => lowerStatements(node.children, scope);

const LOWERINGS = new Map<string, Lowering>(Object.entries(
  {
    ExpressionStatement: (node, scope) => [lowerItems(node.children, node, scope)],
    ReturnStatement: (
      node,
      scope,
    ) => [result(node, lowerItems(node.children.slice(1), node, scope))],
    AssignStatement: lowerAssignment,
    UpdateStatement: lowerUpdate,
    ImportStatement: lowerImport,
    ScopeStatement: lowerScopeStatement,
    IfStatement: branches,
    WhileStatement: lowerWhile,
    TryStatement: branches,
    ForStatement: lowerFor,
    WithStatement: lowerWith,
    MatchStatement: lowerMatch,
    FunctionDefinition: lowerDefinition,
    ClassDefinition: lowerDefinition,
    DecoratedStatement: lowerDefinition,
    TypeDefinition: lowerCallsIn,
    StatementGroup: group,
    Body: group,
    "⚠": group,
  } satisfies Record<string, Lowering>,
));

function lowerStatement(node: Syntax, scope: Scope): Node[] {
  if (node.children.length === 0 && !node.type.endsWith("String")) return [];
  return LOWERINGS.get(node.type)?.(node, scope) ?? [lower(node, scope)];
}

export function lowerStatements(nodes: readonly Syntax[], scope: Scope): Node[] {
  return flatMap(nodes, (node) => lowerStatement(node, scope));
}

/** Lowers a file or a snippet of Python to the common form. */
export function lowerProgram(text: string): Program {
  const { root, error } = parse(text);
  const isAscii = !/[\u0080-\uffff]/.test(text);
  const module: Module = { text, isAscii, imports: [], locals: new Set(), temporaries: 0 };
  const statements = lowerStatements(root.children, new Scope(module, "module"));
  const body = keptBuiltIns(statements, BUILT_INS).concat(statements);
  return { body, locals: [...module.locals], imports: module.imports, error };
}
