/**
 * The common form that every language lowers to. It keeps what moves values and drops the rest:
 * there are no conditions, only blocks that may or may not run, and that may be loops.
 */

/** Offsets into the source text. */
export interface Range {
  start: number;
  end: number;
}

/** A string or a number, as text. */
export interface Literal extends Range {
  kind: "literal";
  text: string;
}

/** `null`, `None`, `undefined`, a boolean: no text, and nothing to follow. */
interface Nothing extends Range {
  kind: "nothing";
}

/** A variable. If no scope has it, the dialect says what it is. */
export interface Name extends Range {
  kind: "name";
  name: string;
}

/** A qualified name from the dialect's catalog, which no scope can shadow. */
interface Api extends Range {
  kind: "api";
  name: string;
}

export interface Member extends Range {
  kind: "member";
  object: Node;
  property: Node;
}

export interface Call extends Range {
  kind: "call";
  callee: Node;
  args: Node[];
  /** Keyword arguments. A field without a key spreads its value. */
  named?: Field[];
  /** `new`: a plain function is called on a fresh instance. */
  construct?: boolean;
}

/** The items of `value`, in place, among arguments or in a list. */
interface Spread extends Range {
  kind: "spread";
  value: Node;
}

/**
 * A value made of parts. `concat` joins their text, `either` is one of them, `derive` is computed
 * from them and carries their secrets, `test` runs them and keeps nothing, and `sequence` runs
 * them and is the last.
 */
export interface Combination extends Range {
  kind: "concat" | "either" | "derive" | "test" | "sequence" | "list";
  parts: Node[];
}

export interface Field {
  /** Absent for a spread. */
  key?: Node;
  /** The value is a function that computes the field on each read. */
  isGetter?: boolean;
  value: Node;
}

export interface RecordNode extends Range {
  kind: "record";
  fields: Field[];
}

/** Any one item of a collection, as a loop variable receives it; with `keys`, any one key. */
interface Element extends Range {
  kind: "element";
  of: Node;
  keys?: boolean;
}

export interface Parameter {
  name: string;
  fallback?: Node;
  /** Collects the remaining positional or keyword arguments. */
  rest?: "positional" | "named";
}

export interface FunctionNode extends Range {
  kind: "function";
  /** Empty if it has none. */
  name: string;
  parameters: Parameter[];
  /** Variables of its own, beside the parameters. */
  locals: string[];
  body: Node[];
  /** The variable that holds the receiver (`this`, `self`). It is not among the parameters. */
  self?: string;
  /** Called through its class, it takes the receiver as its first argument. */
  takesInstance?: boolean;
  /** Its docstring. */
  doc?: Literal;
}

/** Calling a class makes an instance and runs the member named `constructor`. */
export interface ClassNode extends Range {
  kind: "class";
  bases: Node[];
  members: Field[];
}

/** Destructuring lowers to several of these. A name that no scope has is the module's. */
export interface Assign extends Range {
  kind: "assign";
  target: Name | Member;
  value: Node;
  /** `value` is run on each read and not now, as for an imported or exported binding. */
  isLive?: boolean;
}

/** Loads a module and is its exports. */
export interface Import extends Range {
  kind: "import";
  specifier: Node;
  /** `require` and `import` choose different export conditions. `source` shares the variables. */
  style: "import" | "require" | "source";
}

export interface Block extends Range {
  kind: "block";
  body: Node[];
  /** Variables that exist only inside it. */
  locals?: string[];
  /** A branch or a loop body: what it assigns is added to what the variable held before. */
  conditional: boolean;
  /** The body of a `try`: a package that it cannot find is optional. */
  isAttempt?: boolean;
  /** All that runs in each round of a loop: its head and its body. */
  isLoop?: boolean;
  /** Its last statement leaves the loop that it is in, if any: `break` or `return`. */
  endsLoop?: boolean;
}

/** Adds to the function's result, as `yield` does too. It does not end the function. */
interface Return extends Range {
  kind: "return";
  value: Node;
}

export type Node =
  | Literal
  | Nothing
  | Name
  | Api
  | Member
  | Call
  | Spread
  | Combination
  | RecordNode
  | Element
  | FunctionNode
  | ClassNode
  | Assign
  | Import
  | Block
  | Return;

/** One lowered file or snippet. It depends on the text alone, so it can be cached. */
export interface Program {
  body: Node[];
  /** The module's own variables. */
  locals: string[];
  /** Every import in `body`, at any depth. */
  imports: Import[];
  /** The first limit that was met, or else the first syntax error. `body` holds all the rest. */
  error?: Flaw;
}

/** A place that a parser could not read. */
export interface Flaw extends Range {
  message: string;
  /** The code may be valid, and is more than we can take. */
  isLimit?: boolean;
}
