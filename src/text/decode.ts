/** A round figure below the longest string that the runtime can hold. */
export const MOST_TEXT_MEGABYTES = 500;

const UTF8 = new TextDecoder();

/** Decodes text as editors save it: UTF-8 or UTF-16, marked or not. Bad bytes become U+FFFD. */
export function decodeText(bytes: Uint8Array): string {
  const encoding = detectEncoding(bytes);
  return (encoding === "utf-8" ? UTF8 : new TextDecoder(encoding)).decode(bytes);
}

export function detectEncoding(bytes: Uint8Array): "utf-8" | "utf-16le" | "utf-16be" {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf-16be";
  const hasShebang = bytes[0] === 0x23 && bytes[1] === 0x21;
  if (hasShebang || bytes.lastIndexOf(0, 511) < 0) return "utf-8";
  const pairs = Math.min(bytes.length >> 1, 256);
  let lowOnly = 0;
  let highOnly = 0;
  for (let pair = 0; pair < pairs; pair++) {
    const [first, second] = [bytes[2 * pair], bytes[2 * pair + 1]];
    if (first !== 0 && second === 0) lowOnly++;
    if (first === 0 && second !== 0) highOnly++;
  }
  if (pairs > 0 && lowOnly > pairs * 0.9) return "utf-16le";
  if (pairs > 0 && highOnly > pairs * 0.9) return "utf-16be";
  return "utf-8";
}
