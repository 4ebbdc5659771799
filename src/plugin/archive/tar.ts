import { Buffer } from "node:buffer";
import { Gunzip } from "fflate";
import { createTarDecoder, type ParsedTarEntry } from "modern-tar";
import { overLimit } from "../limits.ts";
import { type Archive, normalizeName } from "./archive.ts";
import { isTar } from "./format.ts";

const STEP = 16 * 1024;

/** Reads a tar's members into `archive`. */
export async function readTar(bytes: Uint8Array, archive: Archive): Promise<void> {
  const decoder = createTarDecoder({ strict: true });
  for await (const entry of streamOf(bytes).pipeThrough(decoder)) {
    if (!archive.charge(entry.header.size)) return await entry.body.cancel();
    await addEntry(entry, archive);
  }
}

/** Reads a gzip file: a tar, or else one member called `name`. */
export async function readGzip(bytes: Uint8Array, name: string, archive: Archive): Promise<void> {
  const { limits, bytes: room } = archive.allowance;
  // Measuring first keeps nothing, so a bomb costs no memory.
  const { size, holdsTar } = measure(bytes, room, limits.fileBytes);
  if (!holdsTar && size > limits.fileBytes) {
    return archive.refuse(name, overLimit("fileBytes", limits), "limit");
  }
  if (size > room || !holdsTar) {
    if (!archive.charge(size)) return;
  }
  const content = Buffer.alloc(size);
  let filled = 0;
  for (const chunk of gunzip(bytes)) {
    content.set(chunk, filled);
    filled += chunk.length;
  }
  if (holdsTar) await readTar(content, archive);
  else archive.add(name, { type: "file", size, read: () => content });
}

function measure(
  bytes: Uint8Array,
  tarLimit: number,
  fileLimit: number,
): { size: number; holdsTar: boolean } {
  let head = Buffer.alloc(0);
  let size = 0;
  for (const chunk of gunzip(bytes)) {
    if (head.length < 512) head = Buffer.concat([head, chunk.subarray(0, 512)]);
    size += chunk.length;
    if (size > (isTar(head) ? tarLimit : fileLimit)) break;
  }
  return { size, holdsTar: isTar(head) };
}

function* gunzip(bytes: Uint8Array): Generator<Uint8Array> {
  const chunks: Uint8Array[] = [];
  const inflater = new Gunzip((chunk) => chunks.push(chunk));
  for (let at = 0; at < bytes.length; at += STEP) {
    inflater.push(bytes.subarray(at, at + STEP), at + STEP >= bytes.length);
    yield* chunks.splice(0);
  }
}

function streamOf(bytes: Uint8Array): ReadableStream<Uint8Array> {
  let at = 0;
  return new ReadableStream({
    pull(controller) {
      if (at >= bytes.length) controller.close();
      else controller.enqueue(bytes.subarray(at, at += 4 * STEP));
    },
  });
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
