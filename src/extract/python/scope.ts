import type { Import, Name, Node, Range } from "../../flow/form.ts";
import { nameIn, temporaryName } from "../../flow/names.ts";
import { variable } from "../nodes.ts";

/** What all the scopes of one file share. */
export interface Module {
  readonly text: string;
  readonly isAscii: boolean;
  readonly imports: Import[];
  readonly locals: Set<string>;
  temporaries: number;
}

/** The method that the code is in, for `super()`. */
interface Method {
  self: string;
  bases: readonly Node[];
}

/**
 * The variables of a module, function, class body or comprehension. The last two are not scopes of
 * the common form, so their variables live on in the enclosing function under new names.
 */
export class Scope {
  readonly locals: Set<string>;
  readonly renamed = new Map<string, string>();
  /** Names that `global` or `nonlocal` leaves to an outer scope. */
  readonly outer = new Set<string>();
  readonly loopVariables = new Set<string>();
  method: Method | undefined;
  /** Whether `yield` hands over one value, as in a context manager, and not one of many. */
  yieldsOnce = false;

  constructor(
    readonly module: Module,
    readonly kind: "module" | "function" | "class" | "comprehension",
    readonly parent?: Scope,
  ) {
    this.locals = kind === "function" ? new Set() : parent?.locals ?? module.locals;
    this.method = parent?.method;
  }

  child(kind: Scope["kind"]): Scope {
    return new Scope(this.module, kind, this);
  }

  textOf({ start, end }: Range): string {
    return this.module.text.slice(start, end);
  }

  /** Python normalises names, so a full-width `ｅｖａｌ` is `eval`. */
  nameAt(range: Range): string {
    const name = nameIn(this.module.text, range.start, range.end);
    return this.module.isAscii || /^\w*$/.test(name) ? name : name.normalize("NFKC");
  }

  read(at: Range, name = this.nameAt(at)): Name {
    return variable(at, this.#lookUp(name, true) ?? name);
  }

  /** The variable that an assignment to `name` sets. */
  declare(at: Range, name = this.nameAt(at)): Name {
    if (this.kind === "class" || this.kind === "comprehension") {
      if (!this.renamed.has(name)) this.renamed.set(name, this.temporary(at).name);
      return this.read(at, name);
    }
    if (!this.outer.has(name)) this.locals.add(name);
    return variable(at, name);
  }

  temporary(at: Range): Name {
    const name = temporaryName(this.module.temporaries++);
    this.locals.add(name);
    return variable(at, name);
  }

  #lookUp(name: string, seesClass: boolean): string | undefined {
    const mayRename = this.renamed.size > 0 && (seesClass || this.kind !== "class");
    const renamed = mayRename ? this.renamed.get(name) : undefined;
    if (renamed || !this.parent || (this.kind === "function" && this.locals.has(name))) {
      return renamed;
    }
    return this.parent.#lookUp(name, seesClass && this.kind !== "function");
  }
}
