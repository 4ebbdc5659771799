import type { Escape } from "../plugin/plugin.ts";
import type { Span } from "./source.ts";

/** A file that can run, but that we cannot read. */
export interface OpaqueFile {
  kind: "opaque-file";
  span: Span;
  format: "executable" | "native-module" | "bytecode" | "wasm";
}

/** A link or an archive member that leads out of what holds it. */
interface EscapingPath extends Omit<Escape, "file"> {
  kind: "escaping-path";
  span: Span;
}

/** Python bytecode in `__pycache__`, which is loaded in place of the source file beside it. */
interface BytecodeCache {
  kind: "bytecode-cache";
  span: Span;
  /** Python drops it once the source's time of change differs, as it does after most installs. */
  expires: boolean;
}

/** A file of the plugin that a container's recipe copies into its image. */
interface ImageFile {
  kind: "image-file";
  span: Span;
  path: string;
}

export type FileFact = OpaqueFile | EscapingPath | BytecodeCache | ImageFile;
