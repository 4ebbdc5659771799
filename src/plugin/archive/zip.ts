import { Buffer } from "node:buffer";
import { Inflate } from "fflate";
import { overLimit } from "../limits.ts";
import { UnreadableError } from "../plugin.ts";
import { type Archive, normalizeName } from "./archive.ts";

// fflate's own zip reader believes the sizes that an archive declares, and shows neither
// encryption nor links. So the directory is read here, and fflate only inflates.

const END_RECORD = Buffer.from("PK\x05\x06", "latin1");
const END_RECORD_64 = 0x06064b50;
const DIRECTORY_RECORD = 0x02014b50;
const LOCAL_MARK = Buffer.from("PK\x03\x04", "latin1");
const LOCAL_RECORD = LOCAL_MARK.readUInt32LE();
const IN_ZIP64 = 0xffffffff;
const [STORED, DEFLATED] = [0, 8];
const [FILE_TYPE_BITS, LINK_TYPE] = [0o170000, 0o120000];
/** Deflate expands about a thousand times at most, which bounds the overshoot of one step. */
const INFLATE_STEP = 16 * 1024;

interface Entry {
  name: string;
  encrypted: boolean;
  isLink: boolean;
  method: number;
  size: number;
  packedSize: number;
  offset: number;
}

type Extent = [start: number, end: number];

/** Lists a zip's members into `archive`. Each is inflated only when it is read. */
export function readZip(bytes: Uint8Array, archive: Archive): void {
  const zip = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const { limits } = archive.allowance;
  const extents: Extent[] = [];
  for (const entry of readDirectory(zip)) {
    const tooLarge = entry.size > limits.fileBytes;
    // Members may overlap, so even the packed bytes can add up to more than the archive.
    if (!archive.charge(tooLarge ? 0 : Math.max(entry.size, entry.packedSize))) return;
    if (tooLarge) archive.refuse(entry.name, overLimit("fileBytes", limits), "limit");
    else addEntry(zip, entry, archive);
    const local = localRecordAt(zip, entry.offset);
    if (!local) continue;
    extents.push([entry.offset, local.end + entry.packedSize]);
    if (normalizeName(local.name) === normalizeName(entry.name)) continue;
    archive.refuse(entry.name, "the archive gives it two names, and unpackers differ");
  }
  if (hasUnlisted(zip, extents)) {
    archive.refuse("", "it holds members that its directory does not list, and unpackers differ");
  }
}

/** The record that stands before a member's content, if one begins at `at`. */
function localRecordAt(zip: Buffer, at: number): { name: string; end: number } | undefined {
  if (at < 0 || at + 30 > zip.length || zip.readUInt32LE(at) !== LOCAL_RECORD) return undefined;
  const nameEnd = at + 30 + zip.readUInt16LE(at + 26);
  const end = nameEnd + zip.readUInt16LE(at + 28);
  return end <= zip.length ? { name: zip.toString("utf8", at + 30, nameEnd), end } : undefined;
}

/** An unpacker that reads a stream goes from record to record, and never sees the directory. */
function hasUnlisted(zip: Buffer, listed: Extent[]): boolean {
  const last: Extent = [locateDirectory(zip).start, zip.length];
  let reached = 0;
  for (const [start, end] of [...listed.sort(([left], [right]) => left - right), last]) {
    if (start > reached && zip.subarray(reached, start).includes(LOCAL_MARK)) return true;
    reached = Math.max(reached, end);
  }
  return false;
}

function addEntry(zip: Buffer, entry: Entry, archive: Archive): void {
  const { name, size, method } = entry;
  if (/[/\\]$/.test(name) && size === 0) archive.addFolder(name);
  else if (entry.encrypted) archive.refuse(name, "encrypted");
  else if (method !== STORED && method !== DEFLATED) {
    archive.refuse(name, `packed with zip method ${method}, which we cannot unpack`);
  } else if (entry.isLink && size < 4096 && !contentOf(zip, entry).includes(0x0a)) {
    // Some unpackers write a link as a plain file, so one that holds lines is read as a file.
    archive.add(name, { type: "link", destination: contentOf(zip, entry).toString() });
  } else archive.add(name, { type: "file", size, read: () => contentOf(zip, entry) });
}

function* readDirectory(zip: Buffer): Generator<Entry> {
  const { start, end, shift } = locateDirectory(zip);
  for (let at = start; at < end;) {
    if (zip.readUInt32LE(at) !== DIRECTORY_RECORD) throw new Error("its directory is broken");
    const extraStart = at + 46 + zip.readUInt16LE(at + 28);
    const extraEnd = extraStart + zip.readUInt16LE(at + 30);
    const wide = wideFields(zip.subarray(extraStart, extraEnd));
    const [size, packedSize, offset] = [24, 20, 42].map((field) => {
      const value = zip.readUInt32LE(at + field);
      return value === IN_ZIP64 ? wide.shift() ?? value : value;
    });
    yield {
      name: zip.toString("utf8", at + 46, extraStart),
      encrypted: (zip.readUInt16LE(at + 8) & 1) === 1,
      isLink: (zip.readUInt16LE(at + 40) & FILE_TYPE_BITS) === LINK_TYPE,
      method: zip.readUInt16LE(at + 10),
      size,
      packedSize,
      offset: offset + shift,
    };
    at = extraEnd + zip.readUInt16LE(at + 32);
  }
}

/** `shift` is the length of whatever was put before the zip, such as an image or a script. */
function locateDirectory(zip: Buffer): { start: number; end: number; shift: number } {
  const record = zip.lastIndexOf(END_RECORD);
  if (record < 0) throw new Error("it is cut short");
  const record64 = record - 76;
  const isWide = record64 >= 0 && zip.readUInt32LE(record64) === END_RECORD_64;
  const end = isWide ? record64 : record;
  const size = isWide ? Number(zip.readBigUInt64LE(end + 40)) : zip.readUInt32LE(end + 12);
  const offset = isWide ? Number(zip.readBigUInt64LE(end + 48)) : zip.readUInt32LE(end + 16);
  if (size === 0 && end > 0) throw new Error("its directory lists none of its content");
  return { start: end - size, end, shift: end - size - offset };
}

function wideFields(extra: Buffer): number[] {
  for (let at = 0; at + 4 <= extra.length; at += 4 + extra.readUInt16LE(at + 2)) {
    if (extra.readUInt16LE(at) !== 1) continue;
    const length = Math.min(3, extra.readUInt16LE(at + 2) >> 3);
    return Array.from({ length }, (_, index) => Number(extra.readBigUInt64LE(at + 4 + 8 * index)));
  }
  return [];
}

function contentOf(zip: Buffer, { offset, method, size, packedSize }: Entry): Buffer {
  try {
    const start = localRecordAt(zip, offset)?.end;
    if (start === undefined) throw new Error("no such record");
    const packed = zip.subarray(start, start + packedSize);
    const content = method === STORED ? packed : inflate(packed, size);
    if (content.length !== size) throw new Error("wrong size");
    return content;
  } catch (cause) {
    throw new UnreadableError("damaged, or not the size that its archive declares", { cause });
  }
}

function inflate(packed: Uint8Array, size: number): Buffer {
  const content = Buffer.alloc(size);
  let filled = 0;
  const inflater = new Inflate((chunk) => {
    // Throws as soon as the member outgrows its declared size.
    content.set(chunk, filled);
    filled += chunk.length;
  });
  for (let at = 0; at < packed.length; at += INFLATE_STEP) {
    inflater.push(packed.subarray(at, at + INFLATE_STEP), at + INFLATE_STEP >= packed.length);
  }
  return content.subarray(0, filled);
}
