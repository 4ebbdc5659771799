import type { Span } from "../../facts/source.ts";
import { HOLE } from "../../flow/text.ts";
import { decodeBase64 } from "../../text/base64.ts";
import type { Extraction } from "../extraction.ts";
import { DECODES, ENCODED_COMMAND, SHELL_LINE } from "./patterns.ts";

const BLOB = /["']([A-Za-z\d+/]{24,}={0,2})["']/g;
const ENCODED_COMMANDS = new RegExp(ENCODED_COMMAND, "gi");

/** Hands on the code that a line holds in a string: a command line, or an encoded script. */
export function extractEmbedded(line: string, { source, start, end }: Span, out: Extraction): void {
  for (const [, double, single] of line.matchAll(SHELL_LINE)) {
    const command = single ?? double.replace(/\\(["\\])/g, "$1").replace(/#\{[^}]{0,80}\}/g, HOLE);
    out.code("shell", source.embed(command, start, end));
  }
  const commands = ENCODED_COMMAND.test(line) ? line.matchAll(ENCODED_COMMANDS) : [];
  const blobs = [...commands, ...DECODES.test(line) ? line.matchAll(BLOB) : []];
  for (const script of new Set(blobs.map(([, blob]) => decodeScript(blob)))) {
    if (script) out.code("other", source.embed(script, start, end, { concealed: "encoded" }));
  }
}

/** PowerShell encodes its commands as UTF-16. */
function decodeScript(blob: string): string | undefined {
  const bytes = decodeBase64(blob);
  const script = bytes.toString(bytes[1] === 0 ? "utf16le" : "utf8");
  return script.includes("\uFFFD") ? undefined : script;
}
