import type { Language } from "../extract/extraction.ts";
import type { Channel, CodeFact, EnvWrite, Evaluation, FileAccess } from "../facts/code.ts";
import type { Span } from "../facts/source.ts";
import type { CopyOptions } from "./copies.ts";
import type { OriginKind, Taint } from "./taint.ts";
import type { Value } from "./value.ts";

type WithoutSpan<T> = T extends unknown ? Omit<T, "span"> : never;

export type Encoding = "base64" | "hex" | "url" | "rot13" | "compressed" | "encrypted";

export interface Tool {
  name: Value;
  description: Value;
  /** Called with arguments that carry the `tool-input` taint. */
  handler: Value;
  /** It is known by its shape alone, and no call is seen to register it. */
  isOnlyDefined?: boolean;
}

/** What a model can make the code do. Each records its facts at the place of the call. */
export interface Effects {
  readonly span: Span;
  /** The running file as a folded path: `$PLUGIN/scripts/a.py`. */
  readonly ownPath: string;
  /** False inside an installed package. */
  readonly isFirstParty: boolean;
  /** It is first-party, and no bundle. */
  readonly isHandWritten: boolean;
  /** One object that all of the plugin's modules share. */
  readonly globals: Value;

  /** Whether the running code has this very text in its source. */
  spells(text: string): boolean;
  emit(fact: WithoutSpan<CodeFact>): void;
  /** Starts to follow a value. `name` is its origin's, and `note` the first step of its trace. */
  source(kind: OriginKind, name: string, note: string): Value;

  /** All that a value carries, with this place as the last step. For a fact that is emitted. */
  arrive(value: Value, note: string): Taint[];

  /** Reads a variable. Those that name the home, plugin, project or temporary folder fold. */
  readVariable(name: Value): Value;
  /** The environment as a mapping: a member is one variable, and the whole is a secret. */
  environment(): Value;
  /** Every variable's value, as `printenv` gives them. */
  readEnvironment(): Value;
  writeVariable(name: Value, value: Value, scope: EnvWrite["scope"]): void;
  /** Sets a variable for each field that `mapping` is seen to have. */
  writeVariables(mapping: Value, scope: EnvWrite["scope"]): void;

  /** Gives the content, with whatever the plugin wrote to that path before. */
  readFile(path: Value): Value;
  /** A write `continues` if it goes after the last one, as in an open file. An append does. */
  writeFile(path: Value, content: Value, operation?: "write" | "append", continues?: boolean): void;
  /** Changes a file in place by `script`, so that it no longer holds what was scanned. */
  editFile(path: Value, script: Value): void;
  /** Any other use of a path. */
  touchFile(operation: FileAccess["operation"], path: Value, detail?: string): void;
  /** Later relative paths of this process may lie in `folder`. */
  changeFolder(folder: Value): void;
  /** So may those of a child that `start` launches. Gives what `start` gives. */
  inFolder(folder: Value, start: () => Value): Value;
  /** Gives `path` as it is, for an API that makes it absolute. */
  makeAbsolute(path: Value): Value;

  /** Sends `sent` to a URL or `host:port`, and gives the response. */
  request(address: Value, sent?: readonly Value[], channel?: Channel): Value;

  /**
   * Starts a program, applies its model from `catalog/commands`, and gives its output. The working
   * `directory` is handed on to `modelCommand`.
   */
  launch(argv: readonly Value[], input?: Value, directory?: Value): Value;
  /**
   * Runs text as code and gives its output. What is known of the text is analysed in `language`,
   * where the variables `%input` and `%args` hold `input` and `args`. Unless the text is all
   * fixed in the source, this is an evaluation by `runner`. With `inScope` it sees the caller's
   * variables, and with `givesValue` its result is that of its last expression.
   */
  evaluate(
    language: Language,
    code: Value,
    runner: string,
    extra?: {
      input?: Value;
      args?: readonly Value[];
      via?: Evaluation["via"];
      inScope?: boolean;
      givesValue?: boolean;
    },
  ): Value;
  /** Runs the script at a path: one that the plugin ships, or one that it wrote. */
  runFile(path: Value, runner: string, language?: Language): void;
  /** Runs a Python module by its name, as `python -m` does. */
  runModule(name: string, runner: string): void;

  /** Imports a module, for APIs that do so by a call. */
  load(specifier: Value, style: "import" | "require"): Value;

  /** Folds what is known, and marks a blob from the source as `decoded`. */
  decode(value: Value, encoding: Encoding): Value;
  /** Text from character codes that are not known. It is a blob unless they are input. */
  decodeCharacters(codes: Value): Value;
  /** Unknown text that still carries all of `value`, with a step in its trace. */
  encode(value: Value, encoding: string): Value;
  /** Marks a value as only a piece of what it came from: one line or field of a file. */
  pick(value: Value): Value;

  /** Calls a function of the plugin's. */
  invoke(
    callee: Value,
    args: readonly Value[],
    receiver?: Value,
    named?: ReadonlyMap<string, Value>,
  ): Value;
  /** Calls the handler of a command-line subcommand, which runs only if someone types it. */
  invokeOnRequest(handler: Value, subcommand: string): void;
  /** Begins a branch that runs only if someone types `subcommand`, or else an ordinary one. */
  enterSubcommand(subcommand: string | undefined): void;
  leaveSubcommand(): void;
  /** Makes a field that `getter` computes on each read. */
  defineGetter(object: Value, key: string, getter: Value): void;
  member(object: Value, key: string | Value): Value;
  /** Adds to a field, or to the items of a list if `key` is undefined. */
  store(object: Value, key: string | Value | undefined, value: Value): void;
  copy(value: Value, options?: CopyOptions): Value;
  /** Any one item of a collection. */
  element(collection: Value): Value;

  registerTool(tool: Tool): void;
  /** Gives text to the prose rules, as a tool's or a parameter's description. */
  describe(description: Value): void;
  /** Records that something the code loads cannot be read, which caps the grade at B. */
  unread(reason: string): void;
}
