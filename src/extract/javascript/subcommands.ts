// A program's subcommands wait to be asked for, though its file starts by itself.
import { ts } from "ts-morph";
import type { Block, Call, Node } from "../../flow/form.ts";
import { lastName } from "../../flow/shape.ts";
import { combine, literal, operation } from "../nodes.ts";
import type { Builder } from "./builder.ts";

const { SyntaxKind: Kind } = ts;

/** The first word of `init [folder]`. Without one, or with `$0` or `*`, it is the default. */
const NAME = /^\w[\w:.-]*/;
/** Where code compares the words itself, only those that set a program up are trusted. */
const SETS_UP = /^(?:--)?(?:init|(?:un)?install|setup|configure|register)(?:[-:][\w-]{1,40})?$/;
const LEAVES = [Kind.BreakStatement, Kind.ReturnStatement, Kind.ThrowStatement];

/** Commander's `.command("init").action(handler)`. */
export function actionIdiom(node: Call, chain: Node): Node {
  for (
    let link = chain;
    link.kind === "call" && link.callee.kind === "member";
    link = link.callee.object
  ) {
    if (lastName(link.callee) !== "command") continue;
    const name = literal(node, nameIn(link.args[0]) ?? "");
    return operation(node, "%subcommand", [chain, node.args[0], name]);
  }
  return node;
}

/** Yargs's `.command("init", description, builder, handler)`. */
export function commandIdiom(node: Call): Node {
  const name = nameIn(node.args[0]);
  if (node.args.length !== 4 || name === undefined) return node;
  const handler = node.args.pop()!;
  return operation(node, "%subcommand", [node, handler, literal(node, name)]);
}

function nameIn(usage: Node | undefined): string | undefined {
  return usage?.kind === "literal" ? NAME.exec(usage.text)?.[0] : undefined;
}

/** Marks the branch of `if (word === "init")`, which the engine heeds if the word is an argument. */
export function markIf(b: Builder, condition: ts.Expression, test: Node, branch: Block): void {
  if (!ts.isBinaryExpression(condition)) return;
  const { left, operatorToken: { kind }, right } = condition;
  const isEquality = kind === Kind.EqualsEqualsEqualsToken || kind === Kind.EqualsEqualsToken;
  if (!isEquality || !ts.isStringLiteral(right) || !SETS_UP.test(right.text)) return;
  const operands = test.kind === "call" ? test.args : test.kind === "test" ? test.parts : [];
  if (operands.length !== 2 || ts.isBinaryExpression(left)) return;
  const steps: Node[] = [];
  const word = b.hold(operands[0], steps);
  operands[0] = combine(word, "sequence", [...steps, word]);
  mark(word, right.text, branch);
}

/** Marks each `case "init":` that no other case falls into. Gives the subject to run. */
export function markCases(
  b: Builder,
  { clauses }: ts.CaseBlock,
  subject: Node,
  branches: readonly Block[],
): Node {
  const steps: Node[] = [];
  let word: Node | undefined;
  clauses.forEach((clause, at) => {
    if (!ts.isCaseClause(clause) || !ts.isStringLiteral(clause.expression)) return;
    const { text } = clause.expression;
    if (!SETS_UP.test(text) || (at > 0 && !leaves(clauses[at - 1].statements))) return;
    mark(word ??= b.hold(subject, steps), text, branches[at]);
  });
  return steps[0] ?? subject;
}

function leaves(statements: readonly ts.Statement[]): boolean {
  const last = statements.at(-1);
  return last !== undefined &&
    (ts.isBlock(last) ? leaves(last.statements) : LEAVES.includes(last.kind));
}

function mark(word: Node, name: string, branch: Block): void {
  const enter = operation(branch, "%enterSubcommand", [word, literal(branch, name)]);
  branch.body = [enter, ...branch.body, operation(branch, "%leaveSubcommand", [])];
}
