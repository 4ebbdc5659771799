import { Buffer } from "node:buffer";
import { Gunzip } from "fflate";
import { createTarDecoder, type ParsedTarEntry } from "modern-tar";
import { overLimit } from "../limits.ts";
import { Archive, normalizeName } from "./archive.ts";
import { HEAD_BYTES, isTar } from "./format.ts";

const STEP = 16 * 1024;
/** Deflate expands about a thousand times at most, so a gzip this small cannot fill memory. */
const HARMLESS_GZIP = 64 * 1024;
/** How much of the start of a tar that is over the limit is still read. */
const SAMPLE_BYTES = 32 * 1024 * 1024;
/** Generous room for the headers and padding of one member. */
const OVERHEAD_BYTES = 2048;

/** Reads a tar's members into `archive`. */
export async function readTar(bytes: Uint8Array, archive: Archive): Promise<void> {
  await readMembers(piecesOf(bytes), archive, addEntry);
}

/** Reads a gzip file: a tar, or else one member called `name`. */
export async function readGzip(bytes: Uint8Array, name: string, archive: Archive): Promise<void> {
  const { allowance } = archive;
  const { limits } = allowance;
  if (!isTar(startOf(bytes, HEAD_BYTES))) {
    const content = startOf(bytes, limits.fileBytes + 1);
    const size = content.length;
    if (size > limits.fileBytes) archive.refuse(name, overLimit("fileBytes", limits), "limit");
    else if (archive.charge(size)) archive.add(name, { type: "file", size, read: () => content });
    return;
  }
  const most = limits.unpackedBytes + limits.files * OVERHEAD_BYTES;
  if (bytes.length > HARMLESS_GZIP) {
    // A trial keeps nothing, so a bomb of many members costs no memory.
    const trial = new Archive({ ...allowance });
    await readMembers(gunzip(bytes, most), trial, ({ body }) => body.cancel()).catch(() => {});
    if (trial.allowance.bytes < 0) allowance.bytes = Math.min(allowance.bytes, SAMPLE_BYTES);
  }
  await readMembers(gunzip(bytes, most), archive, addEntry);
}

async function readMembers(
  pieces: Iterator<Uint8Array>,
  archive: Archive,
  take: (entry: ParsedTarEntry, archive: Archive) => Promise<void>,
): Promise<void> {
  const stream = new ReadableStream<Uint8Array>({
    pull(controller) {
      const { done, value } = pieces.next();
      if (done) controller.close();
      else controller.enqueue(value);
    },
  });
  for await (const entry of stream.pipeThrough(createTarDecoder({ strict: true }))) {
    if (!archive.charge(entry.header.size)) return;
    await take(entry, archive);
  }
}

/** At least the first `length` bytes of a gzip's content, if it has so many. */
function startOf(bytes: Uint8Array, length: number): Uint8Array {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for (const chunk of gunzip(bytes, Infinity)) {
    chunks.push(chunk);
    if ((size += chunk.length) >= length) break;
  }
  return Buffer.concat(chunks);
}

function* gunzip(bytes: Uint8Array, most: number): Generator<Uint8Array> {
  const chunks: Uint8Array[] = [];
  const inflater = new Gunzip((chunk) => chunks.push(chunk));
  let [read, size] = [0, 0];
  for (const piece of piecesOf(bytes)) {
    inflater.push(piece, (read += piece.length) === bytes.length);
    for (const chunk of chunks.splice(0)) {
      if ((size += chunk.length) > most) throw new Error("it expands far beyond its members");
      yield chunk;
    }
  }
}

function* piecesOf(bytes: Uint8Array): Generator<Uint8Array> {
  for (let at = 0; at < bytes.length; at += STEP) yield bytes.subarray(at, at + STEP);
}

async function addEntry({ header, body }: ParsedTarEntry, archive: Archive): Promise<void> {
  const { name, size, type = "file", linkname = "" } = header;
  const { limits } = archive.allowance;
  if (type === "file" && size <= limits.fileBytes) {
    const content = new Uint8Array(await new Response(body).arrayBuffer());
    return archive.add(name, { type: "file", size, read: () => content });
  }
  await body.cancel();
  if (type === "file") archive.refuse(name, overLimit("fileBytes", limits), "limit");
  else if (type === "directory") archive.addFolder(name);
  else if (type === "symlink") archive.add(name, { type: "link", destination: linkname });
  else if (type === "link") addHardLink(name, linkname, archive);
  else archive.add(name, { type: "special" });
}

function addHardLink(name: string, destination: string, archive: Archive): void {
  const original = archive.members.get(normalizeName(destination));
  archive.add(name, original?.type === "file" ? original : { type: "link", destination });
}
