import { Buffer, isUtf8 } from "node:buffer";
import { join } from "node:path";

const OPENING_FENCE = /^[ \t>]{0,40}```\w[^\n]{0,80}\n/gm;

/**
 * Copies a folder so that no text file or labelled fence equals that of another `variant`, while
 * each means what it did: they differ in their number of blank lines.
 */
export function copyVaried(from: string, to: string, variant: number): void {
  Deno.mkdirSync(to, { recursive: true });
  for (const { name, isDirectory, isFile } of Deno.readDirSync(from)) {
    const [source, copy] = [join(from, name), join(to, name)];
    if (isDirectory) copyVaried(source, copy, variant);
    else if (isFile) Deno.writeFileSync(copy, vary(Deno.readFileSync(source), variant));
  }
}

function vary(bytes: Uint8Array, variant: number): Uint8Array {
  if (bytes.includes(0) || !isUtf8(bytes)) return bytes;
  const blankLines = "\n".repeat(variant);
  const text = Buffer.from(bytes).toString();
  return Buffer.from(text.replace(OPENING_FENCE, `$&${blankLines}`) + blankLines);
}
