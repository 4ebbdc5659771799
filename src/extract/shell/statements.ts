import type { Node, Program, Range } from "../../flow/form.ts";
import { HOLE } from "../../flow/text.ts";
import { flatMap } from "../../lists.ts";
import { functionOf, loop, result } from "../nodes.ts";
import { lowerAssignment, lowerDeclaration, lowerUnset, setVariable } from "./assignments.ts";
import { flatten, type Link } from "./chains.ts";
import { lowerCommand } from "./commands.ts";
import {
  ARGUMENTS,
  assign,
  branch,
  combine,
  DIRECTORY,
  functionVariable,
  INPUT,
  literal,
  type Lowering,
  operate,
  reparse,
  type Scope,
  sourceOf,
  temporary,
  variable,
} from "./lowering.ts";
import { prepare } from "./prepare.ts";
import { isRedirection, lowerRedirections, strayArguments } from "./redirections.ts";
import { childAt, childrenAt, type Parse, type Syntax } from "./syntax.ts";
import {
  hasParts,
  inSubshell,
  lowerArgument,
  lowerExpression,
  lowerSum,
  lowerUnused,
  lowerWord,
} from "./words.ts";

/** Makes the node that passes on one statement's output. */
type Sink = (output: Node) => Node;

const RETURN: Sink = (value) => result(value, value);

const GROUPS = new Set(["program", "compound_statement", "do_group", "variable_assignments"]);
const BRANCHES = new Set([
  "if_statement",
  "elif_clause",
  "else_clause",
  "case_statement",
  "case_item",
]);
const LOOPS = new Set(["for_statement", "c_style_for_statement", "while_statement"]);
const SIMPLE = new Set(
  `command list pipeline redirected_statement negated_command file_redirect subshell test_command
  declaration_command unset_command`.split(/\s+/),
);

/**
 * A line from its first word on, or a whole line of comment. That may be the end of a string
 * instead, so it counts as a comment only if no command can start in it.
 */
const LINE = /#(?<=^[ \t]{0,80}#)[^\n;&|(`]*$|[\w$./~](?:\\\n|.)+/gm;

/** Lowers a script or a command line to the common form. */
export function lowerShell(source: string, inDocument: boolean, parse: Parse): Program {
  const text = prepare(source, inDocument);
  const { root, error } = parse(text, 0);
  const lowering: Lowering = {
    parse,
    imports: [],
    functions: new Set(functionsIn(root).map(({ start, end }) => text.slice(start, end))),
    variables: new Map(),
    capture,
    inDocument,
    temporaries: 0,
    error,
  };
  const scope: Scope = {
    lowering,
    text,
    offset: 0,
    locals: [],
    input: INPUT,
    isConditional: false,
    reparses: 0,
  };
  const body = lowerStatement(root, scope, RETURN);
  return { body, locals: scope.locals, imports: lowering.imports, error: lowering.error };
}

/** The names of the functions that are defined at any depth. */
function functionsIn(node: Syntax, names: Syntax[] = []): Syntax[] {
  if (node.type === "function_definition") names.push(...childrenAt(node, "name"));
  if (node.type !== "command") { for (const child of node.children) functionsIn(child, names); }
  return names;
}

function capture(statements: Syntax[], at: Range, scope: Scope): Node {
  const [only, ...others] = statements.filter(isStatement);
  const links = only && others.length === 0 && SIMPLE.has(only.type) ? flatten(only) : [];
  const [pipeline, ...more] = pipelinesOf(links);
  if (pipeline && more.length === 0) return lowerPipeline(pipeline, scope);
  const held = temporary(scope);
  const body = lowerStatements(statements, scope, (output) => {
    return assign(held, combine("concat", [variable(held, at), output], at), at);
  });
  return combine("sequence", [assign(held, literal("", at), at), ...body, variable(held, at)], at);
}

function isStatement({ type }: Syntax): boolean {
  return SIMPLE.has(type) || GROUPS.has(type) || BRANCHES.has(type) || LOOPS.has(type) ||
    type === "variable_assignment" || type === "function_definition" || type === "ERROR";
}

function lowerStatements(nodes: Syntax[], scope: Scope, sink: Sink): Node[] {
  return flatMap(nodes, (node) => lowerStatement(node, scope, sink));
}

function lowerStatement(node: Syntax, scope: Scope, sink: Sink): Node[] {
  if (node.type === "command" && !node.children.some(isRedirection)) {
    return [sink(lowerCommand(node, [], variable(scope.input, node), scope))];
  }
  if (SIMPLE.has(node.type)) return lowerList(flatten(node), scope, sink);
  if (node.children[0]?.type === "((") return [lowerSum(node, scope)];
  if (GROUPS.has(node.type)) return lowerStatements(node.children, scope, sink);
  if (node.type === "variable_assignment") return [lowerAssignment(node, scope)];
  if (node.type === "function_definition") return lowerFunction(node, scope);
  if (node.type === "ERROR") return recover(node, scope, sink);
  if (LOOPS.has(node.type)) return lowerLoop(node, scope, sink);
  if (BRANCHES.has(node.type)) {
    return [branch(lowerStatements(node.children, { ...scope, isConditional: true }, sink), node)];
  }
  return hasParts(node, scope) ? [lowerWord(node, scope)] : [];
}

function pipelinesOf(links: Link[]): Link[][] {
  const pipelines: Link[][] = [];
  for (const link of links) {
    if (link.operator === "|" && pipelines.length > 0) pipelines.at(-1)!.push(link);
    else pipelines.push([link]);
  }
  return pipelines;
}

function lowerList(links: Link[], scope: Scope, sink: Sink): Node[] {
  const nodes: Node[] = [];
  /** The commands that `&&` joins, which see one another's effects. */
  let chain: Node[] | undefined;
  let isCertain = true;
  for (const pipeline of pipelinesOf(links)) {
    const [first] = pipeline;
    if (first.operator === "||" || (!isCertain && !chain)) nodes.push(branch(chain = [], first));
    const inner = chain ? { ...scope, isConditional: true } : scope;
    (chain ?? nodes).push(sink(lowerPipeline(pipeline, inner)));
    // A change of folder is taken to succeed, so that `cd "$here" && pwd` has one answer.
    isCertain &&= /^(?:cd|pushd|mkdir)\s/.test(sourceOf(first, scope));
  }
  return nodes;
}

function lowerPipeline(links: Link[], scope: Scope): Node {
  const at = { start: links[0].start, end: links.at(-1)!.end };
  if (links.length === 1) return lowerLink(links[0], scope);
  const input = temporary(scope);
  const steps = links.map((link, index) => {
    return assign(input, lowerLink(link, index === 0 ? scope : { ...scope, input }), link);
  });
  const callsItself = (link: Link): boolean => sourceOf(link, scope) === scope.owner;
  if (links.every(callsItself)) steps.push(operate("forkBomb", [], at));
  return combine("sequence", [...steps, variable(input, at)], at);
}

function lowerLink(link: Link, outer: Scope): Node {
  if (link.redirections.length === 0) return lowerBody(link, outer);
  const { opens, input, writers } = lowerRedirections(link.redirections, link, outer);
  const scope = input ? { ...outer, input: temporary(outer) } : outer;
  const steps = input ? [...opens, assign(scope.input, input, link)] : opens;
  const output = lowerBody(link, scope);
  if (writers.length === 0) return combine("sequence", [...steps, output], link);
  const held = temporary(scope);
  const writes = writers.map((write) => write(variable(held, link)));
  return combine("sequence", [...steps, assign(held, output, link), ...writes], link);
}

function lowerBody(at: Link, scope: Scope): Node {
  const { body, redirections } = at;
  const extra = flatMap(redirections, (redirection) => strayArguments(redirection, scope));
  const input = variable(scope.input, at);
  if (body?.type === "command") return lowerCommand(body, extra, input, scope);
  if (extra.length === 0) return lowerCompound(body, at, scope);
  if (!body || body.type.startsWith("variable_assignment")) {
    // In `name=value >file program`, the grammar takes the program for a second target.
    const children = body?.type === "variable_assignments" ? body.children : body ? [body] : [];
    const command = { type: "command", field: null, start: at.start, end: at.end, children };
    return lowerCommand(command, extra, input, scope);
  }
  return combine("sequence", [...lowerUnused(extra, scope), lowerCompound(body, at, scope)], at);
}

/** Lowers any body but a simple command. */
function lowerCompound(body: Syntax | undefined, at: Range, scope: Scope): Node {
  switch (body?.type) {
    case undefined:
      // `$(<file)` is the file's content, and `>file` empties it.
      return /^\s*</.test(sourceOf(at, scope)) ? variable(scope.input, at) : literal("", at);
    case "unread": {
      const [statements, inner] = reparse(body, scope);
      return capture(statements, at, inner);
    }
    case "declaration_command":
      return lowerDeclaration(body, scope);
    case "unset_command":
      return lowerUnset(body, scope);
    case "test_command":
      return combine("sequence", [lowerExpression(body, scope), literal("", at)], at);
    case "subshell":
      return inSubshell(body.children, body, scope);
    default:
      return capture([body!], at, scope);
  }
}

function lowerLoop(node: Syntax, outer: Scope, sink: Sink): Node[] {
  const scope = { ...outer, isConditional: true };
  const name = childAt(node, "variable");
  const before: Node[] = [];
  const steps: Node[] = [];
  if (name) {
    const words = childrenAt(node, "value").map((word) => lowerArgument(word, scope));
    const items = words.length > 0 ? words : [variable(ARGUMENTS, node)];
    const item = temporary(scope);
    before.push(assign(item, operate("any", items, name), name));
    steps.push(setVariable(sourceOf(name, scope), variable(item, name), name, outer));
  }
  if (/\bshift\b/.test(sourceOf(node, scope))) {
    steps.push(assign(ARGUMENTS, operate("scatter", [variable(ARGUMENTS, node)], node), node));
  }
  const body = node.children.filter(({ field }) => field !== "value");
  return [...before, loop(node, [...steps, branch(lowerStatements(body, scope, sink), node)])];
}

function lowerFunction(node: Syntax, outer: Scope): Node[] {
  const [nameNode, body] = [childAt(node, "name"), childAt(node, "body")];
  if (!nameNode || !body) return [];
  const name = sourceOf(nameNode, outer);
  const scope: Scope = { ...outer, locals: [], owner: name, input: INPUT, isConditional: false };
  const { start, end } = node;
  const redirections = childrenAt(node, "redirect");
  const statements = redirections.length === 0
    ? lowerStatement(body, scope, RETURN)
    : lowerList([{ operator: "", body, redirections, start, end }], scope, RETURN);
  const parameters = [{ name: INPUT }, { name: DIRECTORY }, { name: ARGUMENTS }];
  const locals = [...new Set(scope.locals)];
  const defined = functionOf(node, {
    name: functionVariable(name),
    parameters,
    locals,
    body: statements,
  });
  // A definition that may never run must not hide the program of the same name.
  const options = outer.isConditional ? [defined, literal(HOLE, node)] : [defined];
  return [assign(functionVariable(name), combine("either", options, node), node)];
}

/** Keeps the statements that parsed, and reads the text between them again, line by line. */
function recover(error: Syntax, scope: Scope, sink: Sink): Node[] {
  const pieces: Node[][] = [];
  let at = error.start;
  const rereadUpTo = (end: number): void => {
    if (scope.reparses > 0) return;
    for (const line of sourceOf({ start: at, end }, scope).matchAll(LINE)) {
      if (line[0].startsWith("#")) continue;
      const start = at + line.index;
      const [statements, inner] = reparse({ start, end: start + line[0].length }, scope);
      pieces.push(lowerStatements(statements, { ...inner, isConditional: true }, sink));
    }
  };
  for (const child of error.children.filter(isStatement)) {
    rereadUpTo(child.start);
    pieces.push(lowerStatement(child, scope, sink));
    at = child.end;
  }
  rereadUpTo(error.end);
  return [branch(pieces.flat(), error)];
}
