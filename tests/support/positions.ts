import assert from "node:assert/strict";
import { scanFiles, unreadIn } from "./scan.ts";

/**
 * Puts a request to a host of its own in place of each `HOLE`, and expects a scan to find them all.
 * `request` writes one for an address.
 */
export async function assertEveryHoleIsSeen(snippets, extension, request) {
  const places = new Map();
  const files = snippets.map((snippet, number) => {
    const code = snippet.replaceAll("HOLE", (_, at) => {
      const host = `h${places.size}.example`;
      places.set(host, `${snippet.slice(0, at)}<HERE>${snippet.slice(at + "HOLE".length)}`);
      return request(`https://${host}`);
    });
    return [`case${number}.${extension}`, `${code}\n`];
  });
  const result = await scanFiles(Object.fromEntries(files));
  for (const host of result.capabilities.net) places.delete(host);
  assert.deepEqual([...places.values()], []);
  assert.deepEqual(unreadIn(result).filter((reason) => !reason.startsWith("imports")), []);
}
