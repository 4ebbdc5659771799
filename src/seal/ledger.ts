import type { SealedValue } from "./envelope.ts";
import { type EntryId, SealError } from "./errors.ts";
import type { SealKey } from "./key.ts";
import { LedgerFile, type Position } from "./ledger_file.ts";

/** What the ledger knows of one entry. Numbers above `committed`, up to `issued`, are pending. */
interface EntryState extends EntryId {
  issued: number;
  committed: number;
  present: boolean;
}

/** Superseded records are dropped once they outnumber the entries by this many. */
const COMPACTION_SLACK = 1000;

/** Which sequence number of each entry is current. Use it only inside {@link Ledger.hold}. */
export class Ledger {
  readonly #states = new Map<string, EntryState>();
  #recordCount = 0;
  #position?: Position;
  #file?: LedgerFile;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(private readonly path: string, readonly key: SealKey) {}

  /** Runs `work` with the ledger up to date, and locked against every other caller and process. */
  hold<Result>(work: (ledger: Ledger) => Result | Promise<Result>): Promise<Result> {
    const turn = this.#queue.then(async () => {
      const file = this.#file = await LedgerFile.lock(this.path, this.key);
      try {
        this.#catchUp(file);
        const recordsBefore = this.#recordCount;
        const result = await work(this);
        if (this.#recordCount > recordsBefore) this.#compact(file);
        return result;
      } finally {
        this.#file = undefined;
        file.unlock();
      }
    });
    // The caller gets the failure through `turn`; the next in line must not.
    this.#queue = turn.catch(() => {});
    return turn;
  }

  /** The entries that should exist, and those that may, because a write of theirs is pending. */
  known(): EntryId[] {
    return [...this.#states.values()].filter((state) =>
      state.present || state.issued > state.committed
    )
      .map(({ namespace, name }) => ({ namespace, name }));
  }

  /** Whether the entry should exist. */
  has(entry: EntryId): boolean {
    return this.#stateOf(entry).present;
  }

  /** Records the next sequence number as pending. The committed one stays valid. */
  reserve(entry: EntryId): number {
    const state = this.#stateOf(entry);
    this.#record({ ...state, issued: state.issued + 1 });
    return state.issued + 1;
  }

  /** Makes a pending number the only valid one, unless it or a later one already is. */
  commit(entry: EntryId, sequence: number): void {
    const state = this.#stateOf(entry);
    if (sequence > state.committed) this.#record({ ...state, committed: sequence, present: true });
  }

  /** Records that an entry is meant to be gone. None of its values verifies afterwards. */
  remove(entry: EntryId): void {
    const state = this.#stateOf(entry);
    const sequence = state.issued + 1;
    this.#record({ ...state, issued: sequence, committed: sequence, present: false });
  }

  /** @throws {SealError} unless an authentic value is the committed one, or pending after it. */
  check(sealed: SealedValue): void {
    const { committed, issued } = this.#stateOf(sealed);
    if (sealed.sequence < committed) throw new SealError("replayed", sealed);
    if (sealed.sequence > issued) throw new SealError("unrecorded", sealed);
  }

  /** Checks a value that is about to be used, and finishes the commit if its writer died first. */
  admit(sealed: SealedValue): void {
    this.check(sealed);
    this.commit(sealed, sealed.sequence);
  }

  #stateOf(entry: EntryId): EntryState {
    const { namespace, name } = entry;
    return this.#states.get(keyOf(entry)) ??
      { namespace, name, issued: 0, committed: 0, present: false };
  }

  #catchUp(file: LedgerFile): void {
    const { records, position, isWhole } = file.read(this.#position);
    if (isWhole) {
      this.#states.clear();
      this.#recordCount = 0;
    }
    for (const record of records) {
      const [namespace, name, issued, committed, present] = JSON.parse(record);
      this.#remember({ namespace, name, issued, committed, present });
    }
    this.#position = position;
  }

  #record(state: EntryState): void {
    this.#position = this.#file!.append(this.#position!, formatRecord(state));
    this.#remember(state);
  }

  #remember(state: EntryState): void {
    this.#states.set(keyOf(state), state);
    this.#recordCount++;
  }

  #compact(file: LedgerFile): void {
    if (this.#recordCount < 2 * this.#states.size + COMPACTION_SLACK) return;
    file.rewrite([...this.#states.values()].map(formatRecord));
    this.#position = undefined;
  }
}

/** A text that tells one entry from every other. */
export function keyOf({ namespace, name }: EntryId): string {
  return `${namespace.length}:${namespace}${name}`;
}

function formatRecord({ namespace, name, issued, committed, present }: EntryState): string {
  return JSON.stringify([namespace, name, issued, committed, present]);
}
