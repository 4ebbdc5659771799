import { Buffer } from "node:buffer";
import { UsageError } from "../errors.ts";
import { type AuditedEntry, auditMemory, type Slot } from "./audit.ts";
import { isEncodable, openEnvelope, type SealedValue } from "./envelope.ts";
import { type EntryId, SealError } from "./errors.ts";
import type { Ledger } from "./ledger.ts";
import { rotateSession, type Rotation } from "./rotate.ts";
import { DEFAULT_WRITER, openSession, writeSealed } from "./session.ts";

type Stored = string | null | undefined;

/** Any store of text by namespace and name. Its methods may be synchronous or not. */
export interface KeyValueStore {
  get(namespace: string, name: string): Stored | Promise<Stored>;
  set(namespace: string, name: string, value: string): unknown;
  delete?(namespace: string, name: string): unknown;
}

export interface SealedStoreOptions {
  /** A file from `seal keygen`. Whoever holds it is in the session. */
  keyFile: string;
  /** Who writes through this object. */
  writer?: string;
  /** The namespaces to seal. Any other passes through untouched. */
  namespaces?: readonly string[];
}

export const SHARED_NAMESPACES = ["collaboration", "patterns"] as const;

/** Wraps a store so that shared values are sealed when written, and verified before they are read. */
export class SealedStore {
  readonly #store: KeyValueStore;
  readonly #keyFile: string;
  readonly #writer: string;
  readonly #namespaces: ReadonlySet<string>;
  #session: Ledger;

  constructor(store: KeyValueStore, options: SealedStoreOptions) {
    this.#store = store;
    this.#keyFile = options.keyFile;
    this.#writer = options.writer ?? DEFAULT_WRITER;
    this.#namespaces = new Set(options.namespaces ?? SHARED_NAMESPACES);
    this.#session = openSession(options.keyFile);
  }

  /**
   * Gives the verified value, or undefined if there should be none.
   *
   * @throws {SealError} if the entry was tampered with, which includes being deleted.
   */
  async get(namespace: string, name: string): Promise<string | undefined> {
    if (!this.#namespaces.has(namespace)) {
      return await this.#store.get(namespace, name) ?? undefined;
    }
    // The store is read under the lock, or a write in between would make the value look replayed.
    return await this.#session.hold(async (ledger) => {
      const sealed = await this.#open(ledger, { namespace, name });
      if (!sealed) return undefined;
      ledger.admit(sealed);
      return Buffer.from(sealed.value).toString();
    });
  }

  /** Records the write as pending, stores it, then commits it. A crash leaves the old or the new. */
  async set(namespace: string, name: string, text: string): Promise<void> {
    const save = (stored: string) => this.#store.set(namespace, name, stored);
    if (!this.#namespaces.has(namespace)) return void await save(text);
    if (!isEncodable(text)) throw new UsageError(`Cannot seal ${name}: it holds a lone surrogate.`);
    const draft = { namespace, name, writer: this.#writer, value: Buffer.from(text) };
    await this.#session.hold((ledger) => writeSealed(ledger, draft, save));
  }

  /** Deletes an entry on purpose, so that its absence is no longer an error. */
  async delete(namespace: string, name: string): Promise<void> {
    const remove = this.#store.delete?.bind(this.#store, namespace, name);
    if (!remove) throw new UsageError("Cannot delete: give the wrapped store a delete method.");
    if (!this.#namespaces.has(namespace)) return void await remove();
    await this.#session.hold((ledger) => {
      ledger.remove({ namespace, name });
      return remove();
    });
  }

  /** Checks every entry that the ledger holds for the sealed namespaces. */
  audit(): Promise<AuditedEntry[]> {
    return this.#session.hold((ledger) => auditMemory(ledger, () => this.#slots(ledger)));
  }

  /** Replaces the key, carrying over what verifies. Other holders must then open a new object. */
  async rotate(): Promise<Rotation> {
    const rotation = await rotateSession(this.#keyFile, (ledger) => this.#slots(ledger));
    this.#session = openSession(this.#keyFile);
    return rotation;
  }

  #slots(ledger: Ledger): Slot[] {
    return ledger.known().filter(({ namespace }) => this.#namespaces.has(namespace)).map(
      (entry) => {
        const { namespace, name } = entry;
        return {
          location: `${namespace}/${name}`,
          open: () => this.#open(ledger, entry),
          save: (envelope: string) => this.#store.set(namespace, name, envelope),
        };
      },
    );
  }

  async #open(ledger: Ledger, entry: EntryId): Promise<SealedValue | undefined> {
    const envelope = await this.#store.get(entry.namespace, entry.name) ?? undefined;
    if (envelope !== undefined) return openEnvelope(ledger.key, entry, envelope);
    if (ledger.has(entry)) throw new SealError("deleted", entry);
    return undefined;
  }
}
