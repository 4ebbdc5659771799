import { join } from "node:path";
import { findRealPath } from "../file_system.ts";
import { looksLikeDraft } from "../replace_file.ts";
import { decodeText } from "../text/decode.ts";
import type { Memory, Slot } from "./audit.ts";
import { claimedEntry, openEnvelope, type SealedValue } from "./envelope.ts";
import { type EntryId, SealError, UnreadableError } from "./errors.ts";
import { listFolderFiles } from "./folder_files.ts";
import { isSealKeyFile, ledgerFileOf, stagedKeyFileOf } from "./key.ts";
import { keyOf, type Ledger } from "./ledger.ts";
import {
  DEFAULT_NAMESPACE,
  openMemoryFile,
  openMemoryFolder,
  readMemoryFile,
  saveEnvelope,
  SIDECAR_SUFFIX,
} from "./memory_file.ts";

interface FolderOptions {
  /** The one namespace that the folder holds. By default it holds every one in the ledger. */
  namespace?: string;
  /** Key files that may lie in the folder, and are no entries. Their ledgers are implied. */
  keyFiles?: readonly string[];
}

/** A folder of entries: envelopes as `seal sign` prints them, or files with seals beside them. */
export function folderMemory(folder: string, options: FolderOptions = {}): Memory {
  const root = openMemoryFolder(folder);
  return (ledger) => new FolderListing(root, ledger, options).slots();
}

class FolderListing {
  readonly #seen = new Set<string>();
  readonly #envelopesSeen = new Set<string>();

  constructor(
    private readonly root: string,
    private readonly ledger: Ledger,
    private readonly options: FolderOptions,
  ) {}

  /** Deletions come last, and rely on each earlier slot having been opened. */
  *slots(): Generator<Slot> {
    const { files, garbled } = listFolderFiles(this.root);
    const secrets = findSecrets(this.options.keyFiles ?? []);
    const paths = new Set(files.filter((path) => !secrets.has(join(this.root, path))));
    const known = this.ledger.known();
    const owners = new Map(known.flatMap((entry) => spellingsOf(entry).map((it) => [it, entry])));
    const ownerOf = (path: string) => stemsOf(path).map((stem) => owners.get(stem)).find(Boolean);
    // Once any file is named after an entry, all must be, or a move could not be told.
    const isNamedLayout = [...paths].some(ownerOf);

    for (const path of paths) {
      if (paths.has(path + SIDECAR_SUFFIX)) continue;
      const isSidecar = path.endsWith(SIDECAR_SUFFIX);
      const location = isSidecar ? path.slice(0, -SIDECAR_SUFFIX.length) : path;
      yield {
        location,
        open: () =>
          isSidecar ? this.#openPair(location) : this.#open(path, isNamedLayout, ownerOf(path)),
        save: (envelope) => saveEnvelope(join(this.root, path), envelope),
      };
    }
    for (const location of garbled) {
      const refuse = (): never => {
        throw new UnreadableError(location, "its name is not UTF-8");
      };
      yield { location, open: refuse, save: refuse };
    }
    for (const entry of known) {
      if (this.#seen.has(keyOf(entry)) || !this.ledger.has(entry)) continue;
      if ((this.options.namespace ?? entry.namespace) !== entry.namespace) continue;
      const location = `${entry.namespace}/${entry.name}`;
      yield { location, open: () => fail("deleted", entry), save: () => fail("deleted", entry) };
    }
  }

  #openPair(name: string): SealedValue {
    const claimed = claimedEntry(this.#read(name + SIDECAR_SUFFIX));
    const namespace = this.options.namespace ?? claimed?.namespace ?? DEFAULT_NAMESPACE;
    this.#seen.add(keyOf({ namespace, name }));
    return openMemoryFile(this.ledger, { root: this.root, namespace, name });
  }

  #open(path: string, isNamedLayout: boolean, owner?: EntryId): SealedValue {
    // A draft may hold an authentic envelope, or a part of one, but it never took its place.
    if (looksLikeDraft(path)) fail("unsealed", { namespace: DEFAULT_NAMESPACE, name: path });
    const text = this.#read(path);
    const entry = claimedEntry(text) ?? owner ?? { namespace: DEFAULT_NAMESPACE, name: path };
    const stems = stemsOf(path);
    const isInPlace = !isNamedLayout || spellingsOf(entry).some((it) => stems.includes(it));
    if (isInPlace) this.#seen.add(keyOf(entry));

    const sealed = openEnvelope(this.ledger.key, entry, text);
    const isForeign = (this.options.namespace ?? entry.namespace) !== entry.namespace &&
      !path.startsWith(`${entry.namespace}/`);
    const keptName = stems.some((stem) => stem.endsWith(`/${entry.name}`));
    if (isForeign || (!isInPlace && keptName)) fail("wrong-namespace", entry);
    const version = `${keyOf(entry)}:${sealed.sequence}`;
    if (!isInPlace || this.#envelopesSeen.has(version)) fail("wrong-name", entry);
    this.#envelopesSeen.add(version);
    return sealed;
  }

  #read(name: string): string {
    const bytes = readMemoryFile({ root: this.root, namespace: DEFAULT_NAMESPACE, name });
    return bytes ? decodeText(bytes) : "";
  }
}

function fail(reason: SealError["reason"], entry: EntryId): never {
  throw new SealError(reason, entry);
}

/** The paths that a file named after an entry may have, less any extension. */
function spellingsOf({ namespace, name }: EntryId): string[] {
  return [name, ...["/", ".", "-", "_", "__"].map((joint) => namespace + joint + name)];
}

/** A path with all, some and none of its extensions. */
function stemsOf(path: string): string[] {
  const dots = [...path.matchAll(/\./g)].filter(({ index }) => index! > path.lastIndexOf("/"));
  return [path, ...dots.map(({ index }) => path.slice(0, index))];
}

/** The real paths of the keys and their ledgers. */
function findSecrets(keyFiles: readonly string[]): Set<string | undefined> {
  const keys = keyFiles.flatMap((file) => [file, stagedKeyFileOf(file)]);
  const secrets = keys.flatMap((file) => [file, ledgerFileOf(file)]);
  return new Set(secrets.filter(isSealKeyFile).map(findRealPath));
}
