import { hasMagic } from "../magic.ts";
import { extensionOf } from "../paths.ts";

/** How many of a file's first bytes tell whether it is an archive. */
export const HEAD_BYTES = 512;

/** Formats that we know on sight but cannot unpack. */
const CLOSED_FORMATS: readonly (readonly [magic: string, name: string])[] = [
  ["7z\xbc\xaf\x27\x1c", "7z"],
  ["Rar!\x1a\x07", "RAR"],
  ["\xfd7zXZ\0", "xz"],
  ["\x28\xb5\x2f\xfd", "Zstandard"],
  ["MSCF\0\0\0\0", "cabinet"],
];

const BY_EXTENSION = new Map([
  ...["zip", "skill", "mcpb", "dxt"].map((extension) => [extension, "zip"] as const),
  ["tar", "tar"],
  ["tgz", "gzip"],
  ["gz", "gzip"],
  ["dmg", "disk image"],
  ["iso", "disk image"],
]);

const OTHER_EXTENSIONS = /^(?:7z|rar|t?xz|t?zst|t?bz2|cab|whl|vsix|jar)$/;

/** `zip`, `gzip`, `tar`, the name of a format that we cannot unpack, or undefined. */
export function archiveFormat(bytes: Uint8Array, name = ""): string | undefined {
  if (hasMagic(bytes, "PK\x03\x04")) return "zip";
  if (hasMagic(bytes, "\x1f\x8b\x08")) return "gzip";
  if (isTar(bytes)) return "tar";
  if (hasMagic(bytes, "BZh") && hasMagic(bytes, "1AY&SY", 4)) return "bzip2";
  // A zip is read from its end, so it still unpacks with an image or a script put before it.
  if (hasMagic(bytes, "PK\x05\x06", bytes.length - 22)) return "zip";
  const closed = CLOSED_FORMATS.find(([magic]) => hasMagic(bytes, magic))?.[1];
  if (closed) return closed;
  // Binary data that calls itself an archive must open as one, or it was not read.
  const named = BY_EXTENSION.get(extensionOf(name));
  return named && bytes.subarray(0, HEAD_BYTES).includes(0) ? named : undefined;
}

/** Whether a file's name promises an archive, of a format that we can unpack or not. */
export function isNamedAsArchive(name: string): boolean {
  const extension = extensionOf(name);
  return BY_EXTENSION.has(extension) || OTHER_EXTENSIONS.test(extension);
}

export function isTar(bytes: Uint8Array): boolean {
  return hasMagic(bytes, "ustar\0", 257) || hasMagic(bytes, "ustar  \0", 257);
}
