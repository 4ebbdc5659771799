import { wholeFile } from "../../facts/source.ts";
import type { Extraction } from "../extraction.ts";

const CACHED = /(?<=^|\/)__pycache__\/([^/.]{1,255})\.[^/]{1,80}\.pyc$/;
/** The header's byte that is set when a hash, and not a time, ties bytecode to its source. */
const FLAGS = 4;

/** Ties cached Python bytecode to its source: whatever loads the one runs the other. */
export function extractBytecodeCaches(out: Extraction): void {
  const { files, tree } = out.plugin;
  for (const file of files.filter((path) => CACHED.test(path))) {
    const source = file.replace(CACHED, "$1.py");
    if (tree.kindOf(source) !== "file") continue;
    out.reference(file, wholeFile(source));
    out.fact({ kind: "bytecode-cache", span: wholeFile(file), expires: !tree.read(file)[FLAGS] });
  }
}
