import { ts } from "ts-morph";
import type { Block, Node } from "../../flow/form.ts";
import { THROWN } from "../../flow/names.ts";
import { guardCut } from "../guarded_cuts.ts";
import {
  assign,
  branch,
  combine,
  elementOf,
  literal,
  loop,
  operation,
  record,
  result,
  unknown,
  variable,
} from "../nodes.ts";
import { assignTo, bind } from "./bindings.ts";
import type { Builder } from "./builder.ts";
import { lowerClass } from "./classes.ts";
import { lowerExpression, lowerKey } from "./expressions.ts";
import { lowerFunction } from "./functions.ts";
import { exportDeclared, exportValue, lowerModuleStatement } from "./modules.ts";
import { markCases, markIf } from "./subcommands.ts";

const { SyntaxKind: Kind } = ts;
const EXITS: readonly unknown[] = [Kind.BreakStatement, Kind.ReturnStatement];

export function hasModifier(node: ts.Node, kind: ts.SyntaxKind): boolean {
  return (node as ts.HasModifiers).modifiers?.some((modifier) => modifier.kind === kind) ?? false;
}

/** Lowers a list of statements in the order that they take effect: functions, imports, the rest. */
export function lowerStatements(b: Builder, statements: readonly ts.Statement[]): Node[] {
  const functions: Node[] = [];
  const imports: Node[] = [];
  const rest: Node[] = [];
  for (const statement of statements) {
    if (hasModifier(statement, Kind.DeclareKeyword)) continue;
    if (ts.isImportDeclaration(statement) || ts.isExportDeclaration(statement)) {
      lowerModuleStatement(b, statement, imports);
      continue;
    }
    lowerStatement(b, statement, statement.kind === Kind.FunctionDeclaration ? functions : rest);
    if (hasModifier(statement, Kind.ExportKeyword)) exportDeclared(b, statement, functions);
  }
  return functions.length + imports.length === 0 ? rest : functions.concat(imports, rest);
}

function lowerStatement(b: Builder, node: ts.Statement, into: Node[]): void {
  if (ts.isExpressionStatement(node)) into.push(lowerExpression(b, node.expression));
  else if (ts.isThrowStatement(node)) into.push(lowerThrow(b, node));
  else if (ts.isVariableStatement(node)) lowerDeclarations(b, node.declarationList, into);
  else if (ts.isReturnStatement(node)) {
    if (node.expression) {
      into.push(result(b.rangeOf(node), lowerExpression(b, node.expression)));
    }
  } else if (ts.isIfStatement(node)) lowerIf(b, node, into);
  else if (ts.isBlock(node)) into.push(lowerBody(b, node, false));
  else if (ts.isFunctionDeclaration(node) || ts.isClassDeclaration(node)) {
    lowerDeclared(b, node, into);
  } else if (ts.isIterationStatement(node, false)) {
    into.push(b.inBlock(b.rangeOf(node), false, () => lowerLoop(b, node)));
  } else if (ts.isTryStatement(node)) lowerTry(b, node, into);
  else if (ts.isSwitchStatement(node)) into.push(lowerSwitch(b, node));
  else if (ts.isLabeledStatement(node)) lowerStatement(b, node.statement, into);
  else if (ts.isWithStatement(node)) {
    const object = lowerExpression(b, node.expression);
    into.push(operation(object, "%with", [object]), lowerBody(b, node.statement, false));
  } else if (ts.isEnumDeclaration(node)) lowerEnum(b, node, into);
  else if (ts.isModuleDeclaration(node)) lowerNamespace(b, node, into);
  else lowerModuleStatement(b, node, into);
}

function lowerBody(b: Builder, node: ts.Statement, conditional: boolean): Block {
  const statements = ts.isBlock(node) ? node.statements : [node];
  const body = b.inBlock(b.rangeOf(node), conditional, () => lowerStatements(b, statements));
  body.endsLoop = EXITS.includes(statements.at(-1)?.kind);
  return body;
}

function lowerDeclarations(
  b: Builder,
  list: ts.VariableDeclarationList,
  into: Node[],
  given?: Node,
): void {
  const scope = list.flags & ts.NodeFlags.BlockScoped ? "block" : "function";
  for (const declaration of list.declarations) {
    const { name: pattern, initializer } = declaration;
    const label = ts.isIdentifier(pattern) ? pattern.text : "";
    let value = initializer && lowerExpression(b, initializer, label);
    if (given) value = value ? combine(given, "either", [value, given]) : given;
    // A loop's body runs once, so a counter must not be taken for its first value.
    if (initializer && ts.isNumericLiteral(initializer) && Number(initializer.text) <= 1) {
      value = combine(value!, "either", [value!, unknown(value!)]);
    }
    bind(b, pattern, value, scope, into, b.rangeOf(declaration));
  }
}

function lowerDeclared(
  b: Builder,
  node: ts.FunctionDeclaration | ts.ClassDeclaration,
  into: Node[],
): void {
  if (ts.isFunctionDeclaration(node) && !node.body) return;
  const at = b.rangeOf(node);
  const label = node.name?.text;
  const value = ts.isClassDeclaration(node)
    ? lowerClass(b, node)
    : lowerFunction(b, node, label ?? "");
  if (label === undefined) return void into.push(exportValue(at, "default", value));
  b.declare(label, "block");
  into.push(assign(at, variable(at, label), value));
}

function lowerIf(b: Builder, first: ts.IfStatement, into: Node[]): void {
  let node: ts.Statement | undefined = first;
  for (; node && ts.isIfStatement(node); node = node.elseStatement) {
    into.push(...lowerTested(b, node.expression, node.thenStatement));
  }
  if (node) into.push(lowerBody(b, node, true));
}

function lowerTested(b: Builder, condition: ts.Expression, body: ts.Statement): Node[] {
  const test = lowerExpression(b, condition);
  const steps = lowerBody(b, body, true);
  guardCut(b.file.text, b.rangeOf(condition), steps);
  markIf(b, condition, test, steps);
  return [test, steps];
}

function lowerLoop(b: Builder, node: ts.IterationStatement): Node[] {
  const at = b.rangeOf(node);
  if (ts.isWhileStatement(node)) return [loop(at, lowerTested(b, node.expression, node.statement))];
  const start: Node[] = [];
  const head: Node[] = [];
  if (ts.isForOfStatement(node) || ts.isForInStatement(node)) {
    const item = elementOf(
      b.hold(lowerExpression(b, node.expression), start),
      ts.isForInStatement(node),
    );
    if (ts.isVariableDeclarationList(node.initializer)) {
      lowerDeclarations(b, node.initializer, head, item);
    } else head.push(assignTo(b, node.initializer, item, at));
  } else if (ts.isForStatement(node)) {
    const { initializer, condition, incrementor } = node;
    if (initializer && ts.isVariableDeclarationList(initializer)) {
      lowerDeclarations(b, initializer, start);
    } else if (initializer) start.push(lowerExpression(b, initializer));
    if (condition) head.push(lowerExpression(b, condition));
    if (incrementor) head.push(b.inBlock(at, true, () => [lowerExpression(b, incrementor)]));
  } else head.push(lowerExpression(b, (node as ts.DoStatement).expression));
  return [...start, loop(at, [...head, lowerBody(b, node.statement, true)])];
}

/** What is thrown is followed to a `catch` of the same function. */
function lowerThrow(b: Builder, node: ts.ThrowStatement): Node {
  const at = b.rangeOf(node);
  b.declare(THROWN, "function");
  return assign(at, variable(at, THROWN), lowerExpression(b, node.expression));
}

function lowerTry(
  b: Builder,
  { tryBlock, catchClause, finallyBlock }: ts.TryStatement,
  into: Node[],
): void {
  const attempt = lowerBody(b, tryBlock, true);
  attempt.isAttempt = true;
  into.push(attempt);
  if (catchClause) {
    const at = b.rangeOf(catchClause);
    into.push(b.inBlock(at, true, () => {
      const steps: Node[] = [];
      const caught = catchClause.variableDeclaration;
      b.declare(THROWN, "function");
      const error = combine(at, "derive", [variable(at, THROWN)]);
      if (caught) bind(b, caught.name, error, "block", steps);
      return steps.concat(lowerStatements(b, catchClause.block.statements));
    }));
  }
  if (finallyBlock) into.push(lowerBody(b, finallyBlock, false));
}

function lowerSwitch(b: Builder, node: ts.SwitchStatement): Node {
  const at = b.rangeOf(node);
  const subject = lowerExpression(b, node.expression);
  const cases = b.inBlock(at, false, () =>
    node.caseBlock.clauses.map((clause): Node => {
      const label = ts.isCaseClause(clause) ? [lowerExpression(b, clause.expression)] : [];
      return branch(at, label.concat(lowerStatements(b, clause.statements)));
    }));
  const marked = markCases(b, node.caseBlock, subject, cases.body as Block[]);
  return combine(at, "sequence", [marked, cases]);
}

function lowerEnum(b: Builder, node: ts.EnumDeclaration, into: Node[]): void {
  const at = b.rangeOf(node);
  const fields = node.members.map(({ name: key, initializer }, index) => ({
    key: lowerKey(b, key),
    value: initializer ? lowerExpression(b, initializer) : literal(at, String(index)),
  }));
  bind(b, node.name, record(at, fields), "block", into);
}

/** A namespace is a block with exports of its own. */
function lowerNamespace(b: Builder, node: ts.ModuleDeclaration, into: Node[]): void {
  const { body } = node;
  if (!body || !ts.isIdentifier(node.name)) return;
  const at = b.rangeOf(node);
  const namespace = b.hold(record(at, []), into);
  bind(b, node.name, namespace, "block", into);
  into.push(b.inBlock(at, false, () => {
    b.declare("%exports", "block");
    const statements = ts.isModuleBlock(body) ? body.statements : [body as ts.ModuleDeclaration];
    return [assign(at, variable(at, "%exports"), namespace), ...lowerStatements(b, statements)];
  }));
}
