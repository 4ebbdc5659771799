import { Buffer } from "node:buffer";

/** Decodes as Node does, up to the first pair that is not hex. Not every runtime stops there. */
export function decodeHex(text: string): Buffer {
  const stray = text.search(/[^\da-f]/i);
  return Buffer.from(text.slice(0, (stray < 0 ? text.length : stray) & ~1), "hex");
}
