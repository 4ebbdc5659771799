import { Buffer } from "node:buffer";

/** Decodes as leniently as Node does: up to the first `=`, and past anything that does not belong. */
export function decodeBase64(text: string): Buffer {
  const digits = text.split("=", 1)[0].replace(/[^\w+/-]/g, "");
  // One digit left over holds no byte, and not every runtime forgives it.
  return Buffer.from(digits.length % 4 === 1 ? digits.slice(0, -1) : digits, "base64");
}
