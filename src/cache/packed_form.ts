// The common form as bytes: about five for each node.
import type {
  Field,
  FunctionNode,
  Import,
  Literal,
  Node,
  Parameter,
  Program,
} from "../flow/form.ts";
import { NONE } from "../flow/value.ts";
import { Packer, Unpacker } from "./packing.ts";

const KINDS = [
  "name",
  "literal",
  "member",
  "call",
  "assign",
  "api",
  "block",
  "nothing",
  "return",
  "concat",
  "either",
  "derive",
  "test",
  "sequence",
  "list",
  "record",
  "function",
  "class",
  "import",
  "spread",
  "element",
] as const satisfies readonly Node["kind"][];
const NUMBERS = new Map<Node["kind"], number>(KINDS.map((kind, number) => [kind, number]));
/** The engine knows a function by its node, so one that stands in two places must stay one. */
const SAME_FUNCTION = KINDS.length;
const STYLES = ["import", "require", "source"] as const satisfies readonly Import["style"][];
const MOST_BYTES = 2 ** 21;
const MOST_DEPTH = 500;

/** The bytes for the program of `source`, or undefined if it is too large or too deep to keep. */
export function packProgram(program: Program, source: string): Uint8Array | undefined {
  const writer = new Writer(source);
  writer.nodes(program.body, 0);
  writer.nodes(program.imports, 0);
  writer.names(program.locals);
  writer.data(program.error);
  return writer.isWhole ? writer.finish() : undefined;
}

/** A new program like the one that was packed. */
export function unpackProgram(bytes: Uint8Array, source: string): Program {
  const reader = new Reader(bytes, source);
  const body = reader.nodes();
  const imports = reader.nodes() as Import[];
  return { body, imports, locals: reader.names(), error: reader.data() };
}

class Writer extends Packer {
  isWhole = true;
  readonly #functions = new Map<Node, number>();
  #start = 0;

  nodes(nodes: readonly Node[], depth: number): void {
    this.count(nodes.length);
    for (const node of nodes) this.#node(node, depth);
  }

  names(names: readonly string[]): void {
    this.count(names.length);
    for (const name of names) this.text(name);
  }

  #node(node: Node, outerDepth: number): void {
    const { kind, start, end } = node;
    const depth = outerDepth + 1;
    this.isWhole &&= depth <= MOST_DEPTH && this.length <= MOST_BYTES;
    if (!this.isWhole) return;
    const seen = kind === "function" ? this.#functions.get(node) : undefined;
    this.count(seen === undefined ? NUMBERS.get(kind)! : SAME_FUNCTION);
    if (seen !== undefined) return this.count(seen);
    this.step(start - this.#start);
    this.step(end - start);
    this.#start = start;
    switch (kind) {
      case "name":
      case "api":
        return this.textIn(node.name, start, end);
      case "literal":
        return this.textIn(node.text, start, end);
      case "member":
        this.#node(node.object, depth);
        return this.#node(node.property, depth);
      case "call":
        this.#node(node.callee, depth);
        this.nodes(node.args, depth);
        this.flag(node.named !== undefined);
        if (node.named) this.#fields(node.named, depth);
        return this.flag(node.construct);
      case "assign":
        this.#node(node.target, depth);
        this.#node(node.value, depth);
        return this.flag(node.isLive);
      case "block":
        this.nodes(node.body, depth);
        this.names(node.locals ?? NONE);
        this.flag(node.conditional);
        this.flag(node.isAttempt);
        this.flag(node.isLoop);
        return this.flag(node.endsLoop);
      case "nothing":
        return;
      case "return":
      case "spread":
        return this.#node(node.value, depth);
      case "record":
        return this.#fields(node.fields, depth);
      case "function":
        return this.#function(node, depth);
      case "class":
        this.nodes(node.bases, depth);
        return this.#fields(node.members, depth);
      case "import":
        this.#node(node.specifier, depth);
        return this.count(STYLES.indexOf(node.style));
      case "element":
        this.#node(node.of, depth);
        return this.flag(node.keys);
      default:
        return this.nodes(node.parts, depth);
    }
  }

  #function(node: FunctionNode, depth: number): void {
    this.text(node.name);
    this.count(node.parameters.length);
    for (const { name, fallback, rest } of node.parameters) {
      this.text(name);
      this.#optional(fallback, depth);
      this.text(rest ?? "");
    }
    this.names(node.locals);
    this.nodes(node.body, depth);
    this.text(node.self ?? "");
    this.flag(node.takesInstance);
    this.#optional(node.doc, depth);
    this.#functions.set(node, this.#functions.size);
  }

  #fields(fields: readonly Field[], depth: number): void {
    this.count(fields.length);
    for (const { key, value, isGetter } of fields) {
      this.#optional(key, depth);
      this.#node(value, depth);
      this.flag(isGetter);
    }
  }

  #optional(node: Node | undefined, depth: number): void {
    this.flag(node !== undefined);
    if (node) this.#node(node, depth);
  }
}

/** Reads in the order that `Writer` writes. */
class Reader extends Unpacker {
  readonly #functions: FunctionNode[] = [];
  #start = 0;

  nodes(): Node[] {
    return this.list(() => this.#node());
  }

  names(): string[] {
    return this.list(() => this.text());
  }

  #node<Kind extends Node = Node>(): Kind {
    const number = this.count();
    if (number === SAME_FUNCTION) return this.#functions[this.count()] as Kind;
    const start = this.#start += this.step();
    return this.#content(KINDS[number], start, start + this.step()) as Kind;
  }

  #content(kind: Node["kind"], start: number, end: number): Node {
    switch (kind) {
      case "name":
      case "api":
        return { kind, start, end, name: this.textIn(start) };
      case "literal":
        return { kind, start, end, text: this.textIn(start) };
      case "member":
        return { kind, start, end, object: this.#node(), property: this.#node() };
      case "call": {
        const [callee, args] = [this.#node(), this.nodes()];
        const named = this.flag() ? this.#fields() : undefined;
        return { kind, start, end, callee, args, named, construct: this.flag() };
      }
      case "assign":
        return { kind, start, end, target: this.#node(), value: this.#node(), isLive: this.flag() };
      case "block": {
        const [body, locals] = [this.nodes(), this.names()];
        const [conditional, isAttempt, isLoop] = [this.flag(), this.flag(), this.flag()];
        return {
          kind,
          start,
          end,
          body,
          locals,
          conditional,
          isAttempt,
          isLoop,
          endsLoop: this.flag(),
        };
      }
      case "nothing":
        return { kind, start, end };
      case "return":
      case "spread":
        return { kind, start, end, value: this.#node() };
      case "record":
        return { kind, start, end, fields: this.#fields() };
      case "function":
        return this.#function(start, end);
      case "class":
        return { kind, start, end, bases: this.nodes(), members: this.#fields() };
      case "import":
        return { kind, start, end, specifier: this.#node(), style: STYLES[this.count()] };
      case "element":
        return { kind, start, end, of: this.#node(), keys: this.flag() };
      default:
        return { kind, start, end, parts: this.nodes() };
    }
  }

  #function(start: number, end: number): FunctionNode {
    const node: FunctionNode = {
      kind: "function",
      start,
      end,
      name: this.text(),
      parameters: this.list(() => ({
        name: this.text(),
        fallback: this.#optional(),
        rest: this.text() as Parameter["rest"] || undefined,
      })),
      locals: this.names(),
      body: this.nodes(),
      self: this.text() || undefined,
      takesInstance: this.flag(),
      doc: this.#optional() as Literal | undefined,
    };
    this.#functions.push(node);
    return node;
  }

  #fields(): Field[] {
    return this.list(() => ({ key: this.#optional(), value: this.#node(), isGetter: this.flag() }));
  }

  #optional(): Node | undefined {
    return this.flag() ? this.#node() : undefined;
  }
}
