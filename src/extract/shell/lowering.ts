import type { Combination, Flaw, Import, Node, Range } from "../../flow/form.ts";
import { temporaryName } from "../../flow/names.ts";
import * as nodes from "../nodes.ts";
import type { Operation } from "./operations.ts";
import { noteLimit, type Parse, type Syntax } from "./syntax.ts";

/** Variables that hold what a shell keeps outside its variables. */
export const INPUT = "%input";
export const ARGUMENTS = "%args";
export const DIRECTORY = "%directory";

/** The state of one lowering. */
export interface Lowering {
  readonly parse: Parse;
  /** The text is an example in a document, which its reader may tidy before running it. */
  readonly inDocument: boolean;
  readonly imports: Import[];
  /** The functions that the text defines. */
  readonly functions: ReadonlySet<string>;
  /** Variables that were assigned, or read before any assignment, in the text so far. */
  readonly variables: Map<string, "assigned" | "inherited">;
  /** Lowers statements to their output. Words and statements nest in one another. */
  readonly capture: (statements: Syntax[], at: Range, scope: Scope) => Node;
  temporaries: number;
  error: Flaw | undefined;
}

/** Where a piece of syntax stands. */
export interface Scope {
  readonly lowering: Lowering;
  /** The text that was parsed, and where it stands. Inside a string, its escapes are undone. */
  readonly text: string;
  readonly offset: number;
  /** The variables of the enclosing function or script. */
  readonly locals: string[];
  /** The name of the enclosing function. */
  readonly owner?: string;
  /** The variable that holds standard input. */
  readonly input: string;
  readonly isConditional: boolean;
  /** How many times the text was parsed again, as the inside of a string or of an error. */
  readonly reparses: number;
}

export function sourceOf(node: Range, scope: Scope): string {
  return scope.text.slice(node.start - scope.offset, node.end - scope.offset);
}

/** The variable that holds a function, which no shell variable can clash with. */
export function functionVariable(name: string): string {
  return `${name}()`;
}

const MAX_FUNCTIONS = 100;

/** The script's functions by name, for code that is known only later and may call them. */
export function allFunctions(at: Range, { lowering }: Scope): Node {
  const fields = [...lowering.functions].slice(0, MAX_FUNCTIONS).map((name) => {
    return { key: literal(name, at), value: variable(functionVariable(name), at) };
  });
  return nodes.record(at, fields);
}

export function temporary(scope: Scope): string {
  const name = temporaryName(scope.lowering.temporaries++);
  scope.locals.push(name);
  return name;
}

const MAX_REPARSES = 3;

/**
 * Parses a range by itself, for code inside a string or a broken statement. `text` is what a shell
 * makes of the range, and is no longer than it.
 */
export function reparse(
  range: Range,
  scope: Scope,
  text = sourceOf(range, scope),
): [Syntax[], Scope] {
  const { lowering, reparses } = scope;
  const inner = { ...scope, text, offset: range.start, reparses: reparses + 1 };
  if (reparses >= MAX_REPARSES) {
    noteLimit(lowering, range, "nested too deeply");
    return [[], inner];
  }
  const { root, error } = lowering.parse(text, range.start);
  if (error?.isLimit) noteLimit(lowering, error, error.message);
  else lowering.error ??= error;
  return [[root], inner];
}

// The common builders, with the place last and variables by name.

export function literal(text: string, at: Range): Node {
  return nodes.literal(at, text);
}

export function variable(name: string, at: Range): Node {
  return nodes.variable(at, name);
}

export function assign(name: string, value: Node, at: Range): Node {
  return nodes.assign(at, nodes.variable(at, name), value);
}

export function combine(kind: Combination["kind"], parts: Node[], at: Range): Node {
  const isRedundant = parts.length === 1 && (kind === "concat" || kind === "sequence");
  return isRedundant ? parts[0] : nodes.combine(at, kind, parts);
}

export function operate(name: Operation, args: Node[], at: Range): Node {
  return nodes.operation(at, name, args);
}

export function branch(body: Node[], at: Range): Node {
  return nodes.branch(at, body);
}
