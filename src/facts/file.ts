import type { Escape } from "../plugin/plugin.ts";
import type { Span } from "./source.ts";

/** A file that can run, but that we cannot read. */
export interface OpaqueFile {
  kind: "opaque-file";
  span: Span;
  format: "executable" | "native-module" | "bytecode" | "wasm";
}

/** A link or an archive member that leads out of what holds it. */
export interface EscapingPath extends Omit<Escape, "file"> {
  kind: "escaping-path";
  span: Span;
}

export type FileFact = OpaqueFile | EscapingPath;
