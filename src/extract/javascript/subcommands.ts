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
const YARGS = /^(?:yargs\b|require\(["']yargs)/;
/** Code that supplies its own words, or falls back on something that we cannot work out. */
const CHOOSES_WORDS =
  /\bargv(?:\[\d\])? ?(?:=(?!=)(?! ?(?:await|process|yargs))|:|\.(?:push|unshift|splice)\b)|\barg[sv]\[\d\] ?(?:\|\||\?\?)/;
const LEAVES = [Kind.BreakStatement, Kind.ReturnStatement, Kind.ThrowStatement];

/** Commander's `.command("init").action(handler)`. */
export function actionIdiom(node: Call, receiver: Node): Node {
  for (
    let link = receiver;
    link.kind === "call" && link.callee.kind === "member";
    link = link.callee.object
  ) {
    if (lastName(link.callee) === "command") {
      return declare(node, receiver, nameIn(link.args[0]) ?? "");
    }
  }
  return node;
}

/** Yargs's `.command("init", description, builder, handler)`. */
export function commandIdiom(b: Builder, node: Call, receiver: Node): Node {
  const name = nameIn(node.args[0]);
  const isYargs = node.args.length === 4 &&
    YARGS.test(b.file.text.slice(node.start, node.start + 20));
  return isYargs && name !== undefined ? declare(node, receiver, name) : node;
}

function declare(node: Call, receiver: Node, name: string): Node {
  const names = [name, lastName(node.callee)].map((one) => literal(node, one));
  return operation(node, "%subcommand", [receiver, ...names, ...node.args]);
}

function nameIn(usage: Node | undefined): string | undefined {
  return usage?.kind === "literal" ? NAME.exec(usage.text)?.[0] : undefined;
}

/** Marks the branch of `if (word === "init")`, which the engine heeds if the word is an argument. */
export function markIf(b: Builder, condition: ts.Expression, test: Node, branch: Block): void {
  if (!ts.isBinaryExpression(condition)) return;
  const { left, operatorToken: { kind }, right } = condition;
  const isEquality = kind === Kind.EqualsEqualsEqualsToken || kind === Kind.EqualsEqualsToken;
  if (!isEquality || !ts.isStringLiteral(right) || !setsUp(b, right.text)) return;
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
    if (!setsUp(b, text) || (at > 0 && !leaves(clauses[at - 1].statements))) return;
    mark(word ??= b.hold(subject, steps), text, branches[at]);
  });
  return steps[0] ?? subject;
}

function setsUp(b: Builder, word: string): boolean {
  return SETS_UP.test(word) && !b.mentions(CHOOSES_WORDS);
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
