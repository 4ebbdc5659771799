import type { Language } from "../extract/extraction.ts";
import type { FileTree } from "../plugin/plugin.ts";
import type { Effects } from "./effects.ts";
import type { Import, Program } from "./form.ts";
import { NOTHING, type Value } from "./value.ts";

/** The arguments of one call. */
export interface Arguments {
  readonly args: readonly Value[];
  readonly named?: ReadonlyMap<string, Value>;
  /** The object before the dot. */
  readonly receiver: Value;
}

/** A call, as a model sees it. */
export interface Call extends Arguments {
  /** The qualified name, or the method's. */
  readonly name: string;
  readonly effects: Effects;
}

/** Says what an API does, through `call.effects`, and what it gives. Undefined declines. */
export type Model = (call: Call) => Value | undefined;

/** An argument by position or, failing that, by keyword. NOTHING if it was not given. */
export function argument(call: Arguments, position: number, keyword?: string): Value {
  return call.args[position] ?? (keyword ? call.named?.get(keyword) : undefined) ?? NOTHING;
}

/** All arguments, by position and by keyword. */
export function inputsOf({ args, named }: Arguments): readonly Value[] {
  if (!named) return args;
  const inputs = args.slice();
  named.forEach((value) => inputs.push(value));
  return inputs;
}

/** The model of an API that gives back its first argument. */
export const first: Model = (call) => argument(call, 0);

/** Table rows that give one model to each of some space-separated names, after `prefix`. */
export function each<T>(prefix: string, names: string, model: T): [string, T][] {
  return names.trim().split(/\s+/).map((name) => [prefix + name, model]);
}

/** The same rows, for code that a person wrote. In libraries and bundles they decline. */
export function inHandWritten(rows: readonly (readonly [string, Model])[]): [string, Model][] {
  return rows.map(([name, model]) => [
    name,
    (call) => call.effects.isHandWritten ? model(call) : undefined,
  ]);
}

/** Where an import leads. */
export interface Resolution {
  /** The qualified name that the catalog knows the module by. */
  api?: string;
  /** The file to load. */
  file?: string;
  /** Another file that it may load in place of that one. */
  namesake?: string;
  /** Compiled code that the runtime takes, whether or not there is also a `file`. */
  compiled?: string;
  /** The installed package that the import enters. */
  package?: string;
  /** Why code that it would load cannot be read. What is `unrequired`, no installer was asked for. */
  problem?: "not-installed" | "unrequired" | "optional" | "missing" | "outside" | "remote";
}

/** All that the engine needs to know about one language. */
export interface Dialect {
  readonly language: Language;
  /** Never throws on bad syntax: it sets `Program.error`. Code in a document has placeholders. */
  lower(text: string, inDocument: boolean): Program;
  /** What a module gives its importers: its variable `module.exports`, or all its variables. */
  readonly exports: "module.exports" | "variables";
  resolve(specifier: string, style: Import["style"], from: string, tree: FileTree): Resolution;
  /** What a name that no scope declares stands for. */
  freeName(name: string, effects: Effects): Value;
  /** The one spelling of a qualified name that the tables below use. */
  canonical(name: string): string;
  /** The same for a member of such a name. */
  canonicalMember(owner: string, key: string): string;
  /** Qualified names that stand for a value when read: `process.env`. */
  readonly properties: ReadonlyMap<string, (effects: Effects) => Value>;
  /** Calls by qualified name. They replace the code of an installed package. */
  readonly models: ReadonlyMap<string, Model>;
  /** Calls by their last name alone, tried before the callee's own code: `registerTool`. */
  readonly registrations: ReadonlyMap<string, Model>;
  /** Methods by name, tried when nothing else knows the callee, before the shared ones. */
  readonly methods: ReadonlyMap<string, Model>;
  /**
   * Whether an API without a model gives back its arguments in some form, as a serialiser does.
   * A client that is handed an API key does not put that key in its answers.
   */
  carries(name: string): boolean;
}
