import { gzipSync } from "node:zlib";
import { packTar } from "modern-tar";
import { compareText } from "../../src/text/order.ts";
import { VERSION } from "../../src/version.ts";
import type { Platform } from "./platforms.ts";

/** Contents by path. */
export type Files = Map<string, Uint8Array | string>;

/** A fixed time, so that the same files give the same archive. */
const MODIFIED = new Date("2020-01-01T00:00:00Z");

/** The name of an archive without its extension, and of the one folder in it. */
export function archiveStem({ os, cpu }: Platform, isCompat = false): string {
  return `plugfence-${VERSION}-${os}-${cpu}${isCompat ? "-compat" : ""}`;
}

/** Packs the binary and the files that go with it as a .tar.gz. */
export async function packArchive(
  stem: string,
  binary: Uint8Array,
  files: Files,
): Promise<Uint8Array> {
  const members = [...files, ["plugfence", binary] as const]
    .sort(([left], [right]) => compareText(left, right));
  const tar = await packTar(members.map(([path, content]) => {
    const body = typeof content === "string" ? new TextEncoder().encode(content) : content;
    const mode = content === binary ? 0o755 : 0o644;
    return { header: { name: `${stem}/${path}`, size: body.length, mode, mtime: MODIFIED }, body };
  }));
  return gzipSync(tar);
}
