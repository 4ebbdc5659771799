import { Buffer } from "node:buffer";
import { hasMagic } from "../magic.ts";
import { extensionOf } from "../paths.ts";

/** How many of a file's first bytes tell whether it is an archive. */
export const HEAD_BYTES = 512;

const END_MARK = "PK\x05\x06";
const END_RECORD_BYTES = 22;
const LONGEST_COMMENT = 0x10000;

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
  if (endsAsZip(bytes)) return "zip";
  const closed = CLOSED_FORMATS.find(([magic]) => hasMagic(bytes, magic))?.[1];
  if (closed) return closed;
  // Binary data that calls itself an archive must open as one, or it was not read.
  const named = BY_EXTENSION.get(extensionOf(name));
  return named && bytes.subarray(0, HEAD_BYTES).includes(0) ? named : undefined;
}

/** Unpackers and Python look for the end record behind a comment or any other bytes. */
function endsAsZip(bytes: Uint8Array): boolean {
  if (hasMagic(bytes, END_MARK, bytes.length - END_RECORD_BYTES)) return true;
  const from = Math.max(0, bytes.length - END_RECORD_BYTES - LONGEST_COMMENT);
  // Text has no such control character, and a search for one byte is by far the fastest.
  if (!bytes.includes(0x05, from)) return false;
  const zip = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const record = from + zip.subarray(from).lastIndexOf(END_MARK, undefined, "latin1");
  if (record < from || record + END_RECORD_BYTES > zip.length) return false;
  return hasMagic(zip, "PK\x01\x02", record - zip.readUInt32LE(record + 12)) ||
    hasMagic(zip, "PK\x06\x07", record - 20);
}

/** Whether a file's name promises an archive, of a format that we can unpack or not. */
export function isNamedAsArchive(name: string): boolean {
  const extension = extensionOf(name);
  return BY_EXTENSION.has(extension) || OTHER_EXTENSIONS.test(extension);
}

export function isTar(bytes: Uint8Array): boolean {
  return hasMagic(bytes, "ustar\0", 257) || hasMagic(bytes, "ustar  \0", 257);
}
