import type { Reach } from "../scan/result.ts";
import type { CodeFact } from "./code.ts";
import type { ConfigFact } from "./config.ts";
import type { FileFact } from "./file.ts";
import type { Span } from "./source.ts";
import type { TextFact } from "./text.ts";

/** Something that an extractor or the flow engine saw. Each has a `kind` and a `span`. */
export type Fact = CodeFact | ConfigFact | FileFact | TextFact;

/** A place with a remark, as one step of a trace. */
export interface Step {
  span: Span;
  note: string;
}

/** An installed package that the plugin loads. */
export interface Dependency {
  name: string;
  /** The imports that lead from the plugin to it. */
  chain: Step[];
}

/** What the pipeline adds to a fact once the whole plugin is known. */
export interface Standing {
  reach: Reach;
  /** Set when the fact lies in a dependency. */
  dependency?: Dependency;
  /** False for a dependency's function that neither its import nor the plugin leads to. */
  called: boolean;
  /** In a git hook that only Git starts. It belongs to the checkout, and not to the plugin. */
  inCheckout?: boolean;
  /** In a script that a dependency starts. No caller steers it, so it has no library's excuses. */
  inHelper?: boolean;
}

/** A fact as rules see it. */
export type Placed<Kind extends Fact["kind"] = Fact["kind"]> =
  & Extract<Fact, { kind: Kind }>
  & Standing;
