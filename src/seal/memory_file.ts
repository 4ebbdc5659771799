import { Buffer } from "node:buffer";
import { existsSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { describeCause, UsageError } from "../errors.ts";
import { findRealPath, lookAt } from "../file_system.ts";
import { replaceFile } from "../replace_file.ts";
import { decodeText } from "../text/decode.ts";
import { MAX_ENVELOPE_BYTES, openEnvelope, type SealedValue } from "./envelope.ts";
import { type EntryId, SealError, UnreadableError } from "./errors.ts";
import { isSealKeyFile } from "./key.ts";
import type { Ledger } from "./ledger.ts";
import { writeSealed } from "./session.ts";

/** A plain file of shared memory is sealed by an envelope beside it, with this ending. */
export const SIDECAR_SUFFIX = ".pfseal";

export const DEFAULT_NAMESPACE = "collaboration";

/** An entry whose name is the path of a file in `root`, with forward slashes. */
export interface MemoryFile extends EntryId {
  root: string;
}

/** The real path of a folder of memory. */
export function openMemoryFolder(folder: string): string {
  try {
    if (!Deno.statSync(folder).isDirectory) throw new Error("it is not a folder");
    return Deno.realPathSync(folder);
  } catch (cause) {
    const problem = `Cannot use the memory folder "${folder}": ${describeCause(cause)}`;
    throw new UsageError(`${problem}. Create it, or correct the path.`, { cause });
  }
}

/**
 * The entry name of `path` if it leads into `root`, however it is spelled. It need not exist.
 *
 * @throws {UsageError} if it passes through a link inside `root`, which could lead anywhere.
 */
export function nameInFolder(root: string, path: string): string | undefined {
  let name: string | undefined;
  const rest: string[] = [];
  // The outermost ancestor that is inside decides, so a link further down cannot lead back out.
  for (let ancestor = resolve(path); ancestor !== dirname(ancestor); ancestor = dirname(ancestor)) {
    const real = findRealPath(ancestor);
    const inside = real === undefined ? ".." : relative(root, real);
    if (inside.split(sep)[0] !== ".." && !isAbsolute(inside)) name = join(inside, ...rest);
    rest.unshift(basename(ancestor));
  }
  if (name === undefined) return undefined;
  let existing = dirname(join(root, name));
  while (findRealPath(existing) === undefined) existing = dirname(existing);
  if (findRealPath(existing) !== existing) {
    throw new UsageError(`"${name}" lies behind a link in shared memory. Remove the link.`);
  }
  return name.replaceAll(sep, "/");
}

/**
 * The bytes of a file, or undefined if there is none.
 *
 * @throws {SealError} for a link, a pipe or a huge file: none of them can have been sealed.
 * @throws {UnreadableError} if the system does not tell what is there.
 */
export function readMemoryFile(file: MemoryFile, suffix = ""): Uint8Array | undefined {
  const path = join(file.root, file.name + suffix);
  try {
    const info = Deno.lstatSync(path);
    if (!info.isFile || info.size > MAX_ENVELOPE_BYTES) throw new SealError("unsealed", file);
    return Deno.readFileSync(path);
  } catch (cause) {
    if (cause instanceof SealError) throw cause;
    if (meansAbsent(cause)) return undefined;
    throw new UnreadableError(file.name + suffix, describeCause(cause), { cause });
  }
}

/** Nothing lies below a plain file either. Deno 1.41 has no class for that error. */
function meansAbsent(error: unknown): boolean {
  return error instanceof Deno.errors.NotFound || (error as { code?: string }).code === "ENOTDIR";
}

/** What a file held when it was last sealed, going by its sidecar. */
export function openSidecar(ledger: Ledger, file: MemoryFile): SealedValue {
  const envelope = readMemoryFile(file, SIDECAR_SUFFIX);
  if (!envelope) throw new SealError("unsealed", file);
  return openEnvelope(ledger.key, file, decodeText(envelope));
}

/** Checks a file against its sidecar. */
export function openMemoryFile(ledger: Ledger, file: MemoryFile): SealedValue {
  const content = readMemoryFile(file);
  if (!content) throw new SealError("deleted", file);
  const sealed = openSidecar(ledger, file);
  if (Buffer.compare(content, sealed.value) !== 0) throw new SealError("edited", file);
  return sealed;
}

export function saveEnvelope(path: string, envelope: string): void {
  replaceFile(path, Buffer.from(`${envelope}\n`));
}

/** Seals `value` as the content of a file. */
export function sealMemoryFile(
  ledger: Ledger,
  file: MemoryFile,
  value: Uint8Array,
  writer: string,
): Promise<void> {
  return writeSealed(ledger, { ...file, writer, value }, (envelope) => {
    saveEnvelope(sidecarOf(file), envelope);
  });
}

/** Takes a file as it now is, on a person's word: seals it, or records that it is gone. */
export async function acceptMemoryFile(
  ledger: Ledger,
  file: MemoryFile,
  writer: string,
): Promise<"sealed" | "forgotten"> {
  const path = join(file.root, file.name);
  // The seal beside a file holds a copy of it.
  if (isSealKeyFile(path)) throw new UsageError(`"${file.name}" is a key or ledger. Move it out.`);
  if (existsSync(path) && !Deno.lstatSync(path).isFile) {
    throw new UsageError(`"${file.name}" is not a regular file. Name each file to accept.`);
  }
  const content = readMemoryFile(file);
  if (content) {
    await sealMemoryFile(ledger, file, content, writer);
    return "sealed";
  }
  if (!ledger.has(file) && !lookAt(sidecarOf(file))) {
    throw new UsageError(`"${file.name}" is in neither the folder nor the ledger. Check the path.`);
  }
  ledger.remove(file);
  if (lookAt(sidecarOf(file))) Deno.removeSync(sidecarOf(file));
  return "forgotten";
}

function sidecarOf({ root, name }: MemoryFile): string {
  return join(root, name + SIDECAR_SUFFIX);
}
