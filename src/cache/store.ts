// Threads share the store without a lock, since one that is stopped would never release it.

const SLOTS = 1 << 17;
const UNIT = Uint16Array.BYTES_PER_ELEMENT;
const WORD = Int32Array.BYTES_PER_ELEMENT;
/** An entry begins with the hash of its key, the lengths of its key and value, and a checksum. */
const HEADER_WORDS = 4;
const TABLE_BYTES = (SLOTS + 1) * BigInt64Array.BYTES_PER_ELEMENT;
/** So that one huge entry cannot push out all the rest. */
const LARGEST_SHARE = 1 / 8;

/** Memory for a store whose entries take up to `bytes`. Pages count only once they are written. */
export function allocateStore(bytes: number): SharedArrayBuffer {
  return new SharedArrayBuffer(TABLE_BYTES + Math.ceil(bytes / WORD) * WORD);
}

/** Bytes by key, in a ring of shared memory where each new entry overwrites the oldest. */
export class Store {
  /** By slot, one more than where its entry lies, in words since the first write. Last, the end. */
  readonly #table: BigInt64Array;
  readonly #ring: Int32Array;

  constructor(memory: SharedArrayBuffer) {
    this.#table = new BigInt64Array(memory, 0, SLOTS + 1);
    this.#ring = new Int32Array(memory, TABLE_BYTES);
  }

  /** What was stored under `key`, unless it has been overwritten. The next call reuses the bytes. */
  get(key: string): Uint8Array | undefined {
    const hash = hashOf(key);
    return this.#read(slotOf(hash, 0), hash, key) ?? this.#read(slotOf(hash, 1), hash, key);
  }

  set(key: string, value: Uint8Array): void {
    const ring = this.#ring;
    const count = wordsFor(key.length, value.length);
    if (count > ring.length * LARGEST_SHARE) return;
    const { words, units, bytes } = scratch(count);
    words[count - 1] = 0;
    for (let at = 0; at < key.length; at++) units[at] = key.charCodeAt(at);
    bytes.set(value, key.length * UNIT);
    const position = this.#reserve(HEADER_WORDS + count);
    const [hash, at] = [hashOf(key), position % ring.length];
    // A loop, since `set` copies shared memory a byte at a time.
    for (let word = 0; word < count; word++) ring[at + HEADER_WORDS + word] = words[word];
    ring[at] = hash;
    ring[at + 1] = key.length;
    ring[at + 2] = value.length;
    ring[at + 3] = checksumOf(words, count);
    const [first, second] = [slotOf(hash, 0), slotOf(hash, 1)];
    const older = this.#positionIn(first) <= this.#positionIn(second) ? first : second;
    Atomics.store(this.#table, older, BigInt(position + 1));
  }

  /** Finds room that does not run over the end of the ring. */
  #reserve(words: number): number {
    while (true) {
      const position = Number(Atomics.add(this.#table, SLOTS, BigInt(words)));
      if (position % this.#ring.length + words <= this.#ring.length) return position;
    }
  }

  /** Negative for an empty slot. */
  #positionIn(slot: number): number {
    return Number(Atomics.load(this.#table, slot)) - 1;
  }

  #read(slot: number, hash: number, key: string): Uint8Array | undefined {
    const ring = this.#ring;
    const position = this.#positionIn(slot);
    const at = position % ring.length;
    if (position < 0 || ring[at] !== hash || ring[at + 1] !== key.length) return undefined;
    const [length, checksum] = [ring[at + 2], ring[at + 3]];
    const [start, count] = [at + HEADER_WORDS, wordsFor(key.length, length)];
    if (length < 0 || start + count > ring.length) return undefined;
    const { words, units, bytes } = scratch(count);
    for (let word = 0; word < count; word++) words[word] = ring[start + word];
    // Once the ring has come round, scanned text lies here, and could be made to look like an entry.
    if (Number(Atomics.load(this.#table, SLOTS)) - position > ring.length) return undefined;
    // A thread that stalled for a whole round writes over newer entries when it goes on.
    if (checksumOf(words, count) !== checksum) return undefined;
    for (let at = 0; at < key.length; at++) if (units[at] !== key.charCodeAt(at)) return undefined;
    return bytes.subarray(key.length * UNIT, key.length * UNIT + length);
  }
}

/** Memory that no other thread sees, in each of the sizes that it is read in. */
interface Scratch {
  words: Int32Array;
  units: Uint16Array;
  bytes: Uint8Array;
}

let reused: Scratch | undefined;

function scratch(count: number): Scratch {
  if (reused && count <= reused.words.length) return reused;
  const words = new Int32Array(2 * count);
  return reused = {
    words,
    units: new Uint16Array(words.buffer),
    bytes: new Uint8Array(words.buffer),
  };
}

function wordsFor(keyLength: number, valueLength: number): number {
  return Math.ceil((keyLength * UNIT + valueLength) / WORD);
}

/** A key has two slots, so that two keys with the same first do not push each other out. */
function slotOf(hash: number, way: 0 | 1): number {
  return (hash ^ way) & SLOTS - 1;
}

/** FNV-1a, with its upper bits folded in. */
function hashOf(key: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < key.length; at++) hash = Math.imul(hash ^ key.charCodeAt(at), 0x01000193);
  return hash ^ hash >>> 15;
}

function checksumOf(words: Int32Array, count: number): number {
  let sum = count;
  for (let at = 0; at < count; at++) {
    sum = Math.imul(sum << 5 ^ sum >>> 27 ^ words[at], 0x01000193);
  }
  return sum;
}
