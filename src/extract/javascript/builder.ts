import type { ts } from "ts-morph";
import type { Block, Import, Name, Node, Range } from "../../flow/form.ts";
import { temporaryName } from "../../flow/names.ts";
import { assign, block, importOf, variable } from "../nodes.ts";

/** The variables that are being declared in one function. */
interface FunctionState {
  locals: string[];
  /** Those of the innermost block. */
  blockLocals: string[];
}

/** Makes the nodes of one file, and keeps track of its scopes and imports. */
export class Builder {
  readonly file: ts.SourceFile;
  readonly imports: Import[] = [];
  /** The variable that holds the base of the class being lowered. */
  superclass = "";
  /** Whether the function being lowered is a generator, and not a compiler's `async` function. */
  yieldsItems = false;
  /** Whether the function being lowered has been seen to read `arguments`. */
  usesArguments = false;
  #state: FunctionState = { locals: [], blockLocals: [] };
  #temporaries = 0;
  readonly #mentions = new Map<RegExp, boolean>();

  constructor(file: ts.SourceFile) {
    this.file = file;
  }

  /** Whether the file's text matches, which spares most files the idioms that they never use. */
  mentions(pattern: RegExp): boolean {
    if (!this.#mentions.has(pattern)) this.#mentions.set(pattern, pattern.test(this.file.text));
    return this.#mentions.get(pattern)!;
  }

  rangeOf(node: ts.Node): Range {
    const { pos, end } = node;
    const first = this.file.text.charCodeAt(pos);
    const mayBeTrivia = first <= 32 || first === 47 || first === 35 || first > 126;
    return { start: mayBeTrivia ? node.getStart(this.file) : pos, end };
  }

  /** Lowers a function's body, and gives its variables too. */
  inFunction(lower: () => Node[]): { body: Node[]; locals: string[] } {
    const outer = this.#state;
    const locals: string[] = [];
    this.#state = { locals, blockLocals: locals };
    const body = lower();
    this.#state = outer;
    return { body, locals };
  }

  inBlock(at: Range, conditional: boolean, lower: () => Node[]): Block {
    const outer = this.#state.blockLocals;
    const locals: string[] = this.#state.blockLocals = [];
    const body = lower();
    this.#state.blockLocals = outer;
    return block(at, body, conditional, locals);
  }

  declare(name: string, scope: "function" | "block"): void {
    (scope === "function" ? this.#state.locals : this.#state.blockLocals).push(name);
  }

  /** Runs `value` once into a fresh variable, and gives that variable. */
  hold(value: Node, into: Node[]): Name {
    const holder = variable(value, temporaryName(this.#temporaries++));
    this.declare(holder.name, "function");
    into.push(assign(value, holder, value));
    return holder;
  }

  importOf(at: Range, specifier: Node, style: Import["style"]): Import {
    const node = importOf(at, specifier, style);
    this.imports.push(node);
    return node;
  }
}
