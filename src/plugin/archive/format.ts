import { hasMagic } from "../magic.ts";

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

/** `zip`, `gzip`, `tar`, the name of a format that we cannot unpack, or undefined. */
export function archiveFormat(bytes: Uint8Array): string | undefined {
  if (hasMagic(bytes, "PK\x03\x04")) return "zip";
  if (hasMagic(bytes, "\x1f\x8b\x08")) return "gzip";
  if (isTar(bytes)) return "tar";
  if (hasMagic(bytes, "BZh") && hasMagic(bytes, "1AY&SY", 4)) return "bzip2";
  // A zip is read from its end, so it still unpacks with an image or a script put before it.
  if (hasMagic(bytes, "PK\x05\x06", bytes.length - 22)) return "zip";
  return CLOSED_FORMATS.find(([magic]) => hasMagic(bytes, magic))?.[1];
}

export function isTar(bytes: Uint8Array): boolean {
  return hasMagic(bytes, "ustar\0", 257) || hasMagic(bytes, "ustar  \0", 257);
}
