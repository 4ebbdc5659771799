import type { Span } from "./source.ts";

/** A file that can run, but that we cannot read. */
export interface OpaqueFile {
  kind: "opaque-file";
  span: Span;
  format: "executable" | "native-module" | "bytecode" | "wasm";
}

export type FileFact = OpaqueFile;
