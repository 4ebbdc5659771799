import { type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { describeCause, UsageError } from "../errors.ts";
import { Source } from "../facts/source.ts";
import { readFileUpTo } from "../file_system.ts";
import { decodeText, MOST_TEXT_MEGABYTES } from "../text/decode.ts";

/** Something is wrong at one place of a JSON file. */
export class DocumentError extends Error {
  override name = "DocumentError";
  readonly start: number;
  readonly end: number;

  constructor(message: string, at: { offset: number; length: number }) {
    super(message);
    this.start = at.offset;
    this.end = at.offset + at.length;
  }
}

const WHOLE = { offset: 0, length: 0 };
/** Far more than any of our files has, and far less than overflows the stack of what reads it. */
const MOST_LEVELS = 500;

/** Parses a JSON object as people save it: comments and trailing commas are fine. */
export function parseDocument(text: string): Node {
  if (text.trim() === "") throw new DocumentError("the file is empty", WHOLE);
  const errors: ParseError[] = [];
  let root: Node | undefined;
  try {
    root = parseTree(text, errors, { allowTrailingComma: true });
  } catch (error) {
    if (error instanceof RangeError) throw new DocumentError("it is nested too deeply", WHOLE);
    throw error;
  }
  if (errors.length > 0 && text.includes("\0")) {
    throw new DocumentError("it holds NULs, as UTF-32 does: save it as UTF-8", errors[0]);
  }
  if (errors.length > 0) {
    const cause = printParseErrorCode(errors[0].error).replace(/\B[A-Z]/g, " $&").toLowerCase();
    throw new DocumentError(`it is not valid JSON (${cause})`, errors[0]);
  }
  if (root?.type !== "object") throw new DocumentError("it must be a JSON object", root ?? WHOLE);
  return root;
}

/** An object's fields. A key that comes twice is refused, since readers disagree on which wins. */
export function fieldsOf(node: Node, label: string): Map<string, Node> {
  if (node.type !== "object") throw new DocumentError(`${label} must be an object`, node);
  const fields = new Map<string, Node>();
  for (const property of node.children ?? []) {
    const [key, value] = property.children!;
    if (fields.has(key.value)) throw new DocumentError(`"${key.value}" is given twice`, key);
    fields.set(key.value, value);
  }
  return fields;
}

/** Refuses a key that is not `known`, so that a typing mistake cannot pass for a setting. */
export function refuseOtherKeys(
  fields: Map<string, Node>,
  known: readonly string[],
  label: string,
): void {
  for (const [key, value] of fields) {
    if (known.includes(key)) continue;
    throw new DocumentError(
      `${label} has the unknown key "${key}" (its keys are ${known.join(", ")})`,
      value.parent!.children![0],
    );
  }
}

/** As {@link parseDocument}, for a reader that may recurse through all of it. */
export function parseShallowDocument(text: string): Node {
  const root = parseDocument(text);
  let level = [root];
  for (let depth = 0; level.length > 0; depth++) {
    if (depth > MOST_LEVELS) throw new DocumentError("it is nested too deeply", level[0]);
    level = level.flatMap((node) => node.children ?? []);
  }
  return root;
}

/** The text of a file or pipe that the user named. Every failure is a `UsageError`. */
export function readText(path: string, what: string): string {
  try {
    const bytes = readFileUpTo(path, MOST_TEXT_MEGABYTES * 2 ** 20);
    if (bytes) return decodeText(bytes);
  } catch (cause) {
    const reason = describeCause(cause);
    throw new UsageError(`Cannot read the ${what} ${path}: ${reason}. Check the path.`, { cause });
  }
  throw new UsageError(
    `Cannot read the ${what} ${path}: it is over the limit of ${MOST_TEXT_MEGABYTES} MB. ` +
      "Make one for fewer plugins.",
  );
}

/** Reads a JSON file that the user named. Every failure is a `UsageError` that gives the place. */
export function readDocument<Result>(
  path: string,
  what: string,
  interpret: (root: Node) => Result,
): Result {
  const text = readText(path, what);
  try {
    return interpret(parseShallowDocument(text));
  } catch (cause) {
    if (!(cause instanceof DocumentError)) throw cause;
    const { line, column } = new Source(path, text).position(cause.start);
    throw new UsageError(`Cannot use the ${what} ${path}:${line}:${column}: ${cause.message}.`, {
      cause,
    });
  }
}
