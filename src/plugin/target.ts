import { posix } from "node:path";
import { Archive, fullAllowance } from "./archive/archive.ts";
import { archiveFormat } from "./archive/format.ts";
import { unpack } from "./archive/unpack.ts";
import { checkTarget, readHead } from "./check_target.ts";
import type { Limits } from "./limits.ts";
import { baseName, isWithin } from "./paths.ts";
import { Volume } from "./volume.ts";

/** What the user asked to scan, opened. */
export interface Target {
  volume: Volume;
  limits: Limits;
  /** The real path of the folder, of the archive's top, or of the folder that holds the file. */
  top: string;
  /** Its name, without the ending of an archive. */
  name: string;
  /** Set when the target is one plain file, or a pipe or device. */
  loneFile?: string;
  archive?: Archive;
}

/** Hidden folders that a lone file may lead into. Others, such as `.ssh`, are the user's own. */
const AGENT_FOLDER = /^\.(?:agents|(?:claude|codex|cursor)(?:-plugin)?|gemini|openclaw)$/;

/** An archive is opened to be listed and again for each plugin, with a few other jobs in between. */
const recentArchives = new Map<string, Archive>();
const MOST_RECENT_ARCHIVES = 4;
/** One that unpacks to more is kept only until the next is opened. */
const SMALL_ARCHIVE_BYTES = 8 * 2 ** 20;

export async function openTarget(target: string, limits: Limits): Promise<Target> {
  const nativePath = checkTarget(target);
  const volume = new Volume(nativePath);
  const path = volume.fromNative(nativePath);
  const name = baseName(path);
  const type = volume.typeOf(path);
  if (type === "folder") return { volume, limits, top: path, name };
  const archive = type === "file" ? await openArchive(nativePath, name, limits) : undefined;
  if (!archive) return { volume, limits, top: posix.dirname(path), name, loneFile: name };
  const stem = name.replace(/(?<=.)\.(?:tar\.gz|\w{2,5})$/i, "");
  return { volume, limits, top: volume.mount(path, archive), name: stem, archive };
}

/** Whether a scan of `target` may read the real path `path`. */
export function mayRead(target: Target, path: string): boolean {
  const { top, loneFile, archive } = target;
  if (archive) return isWithin(path, top);
  if (isWithin(path, top) && (loneFile === undefined || isOpenToLoneFile(target, path))) {
    return true;
  }
  const packages = `${path}/`.indexOf("/node_modules/");
  return packages >= 0 && isWithin(top, path.slice(0, packages) || "/");
}

function isOpenToLoneFile({ top, loneFile }: Target, path: string): boolean {
  const names = path.slice(top.length).split("/").filter(Boolean);
  if (names[0] === loneFile || names[0] === `${loneFile}!`) return true;
  return names.every((name) => !name.startsWith(".") || AGENT_FOLDER.test(name));
}

async function openArchive(
  nativePath: string,
  name: string,
  limits: Limits,
): Promise<Archive | undefined> {
  const head = readHead(nativePath);
  if (!head || !archiveFormat(head, name)) return undefined;
  const { size, mtime, ino } = Deno.statSync(nativePath);
  const key = JSON.stringify([nativePath, size, mtime, ino, limits]);
  const known = recentArchives.get(key);
  if (known) return known;
  for (const [other, { allowance }] of recentArchives) {
    const isSmall = allowance.limits.unpackedBytes - allowance.bytes <= SMALL_ARCHIVE_BYTES;
    if (!isSmall || recentArchives.size >= MOST_RECENT_ARCHIVES) recentArchives.delete(other);
  }
  let archive = new Archive(fullAllowance(limits));
  if (size > limits.unpackedBytes) archive.charge(size);
  else archive = await unpack(Deno.readFileSync(nativePath), name, archive.allowance);
  recentArchives.set(key, archive);
  return archive;
}
