import { type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { describeCause, UsageError } from "../errors.ts";
import { Source } from "../facts/source.ts";
import { decodeText } from "../text/decode.ts";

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

/** Reads a JSON file that the user named. Every failure is a `UsageError` that gives the place. */
export function readDocument<Result>(
  path: string,
  what: string,
  interpret: (root: Node) => Result,
): Result {
  let text: string;
  try {
    text = decodeText(Deno.readFileSync(path));
  } catch (cause) {
    const reason = describeCause(cause);
    throw new UsageError(`Cannot read the ${what} ${path}: ${reason}. Check the path.`, { cause });
  }
  try {
    return interpret(parseDocument(text));
  } catch (cause) {
    if (!(cause instanceof DocumentError)) throw cause;
    const { line, column } = new Source(path, text).position(cause.start);
    throw new UsageError(`Cannot use the ${what} ${path}:${line}:${column}: ${cause.message}.`, {
      cause,
    });
  }
}
