// Numbers and texts as bytes. Most texts of a result stand in the scanned text, and cost two numbers.
import { nameIn, standsAt } from "../flow/names.ts";

const MORE = 0x80;
const BITS = 7;
const LONGEST_COUNT = 5;

/** All packers write here, since each is used up before the next is made. */
let packed = new Uint8Array(1 << 16);

function grow(): void {
  const larger = new Uint8Array(2 * packed.length);
  larger.set(packed);
  packed = larger;
}

/** Writes what an `Unpacker` with the same source reads back, in the same order. */
export class Packer {
  readonly #source: string;
  #length = 0;

  constructor(source: string) {
    this.#source = source;
  }

  get length(): number {
    return this.#length;
  }

  /** All that was written. The next packer reuses the bytes. */
  finish(): Uint8Array {
    return packed.subarray(0, this.#length);
  }

  /** A whole number from 0 to 2^31. */
  count(value: number): void {
    if (this.#length + LONGEST_COUNT > packed.length) grow();
    const bytes = packed;
    let at = this.#length;
    for (; value >= MORE; value >>>= BITS) bytes[at++] = value | MORE;
    bytes[at] = value;
    this.#length = at + 1;
  }

  /** A whole number that may be negative. */
  step(value: number): void {
    this.count(value < 0 ? -2 * value - 1 : 2 * value);
  }

  flag(value: boolean | undefined): void {
    this.count(value ? 1 : 0);
  }

  /** A text that may be what the source has in a range, at its end or between quotes. */
  textIn(text: string, start: number, end: number): void {
    const margins = end - start - text.length;
    const offset = margins < 0 || start < 0 ? -1 : this.#offsetOf(text, start, margins);
    this.count(offset + 1);
    if (offset < 0) this.text(text);
    else this.count(text.length);
  }

  #offsetOf(text: string, start: number, margins: number): number {
    if (standsAt(this.#source, text, start + (margins >> 1))) return margins >> 1;
    return standsAt(this.#source, text, start + margins) ? margins : -1;
  }

  text(text: string): void {
    this.count(text.length);
    while (this.#length + LONGEST_COUNT * text.length > packed.length) grow();
    const bytes = packed;
    for (let at = 0; at < text.length; at++) {
      const unit = text.charCodeAt(at);
      if (unit < MORE) bytes[this.#length++] = unit;
      else this.count(unit);
    }
  }

  /** Anything that JSON keeps. Undefined comes back as it is. */
  data(value: unknown): void {
    this.text(JSON.stringify(value) ?? "");
  }
}

/** `String.fromCharCode` takes its units as arguments, of which the stack holds only so many. */
const UNITS_AT_ONCE = 4096;

export class Unpacker {
  readonly #bytes: Uint8Array;
  readonly #source: string;
  #at = 0;

  constructor(bytes: Uint8Array, source: string) {
    this.#bytes = bytes;
    this.#source = source;
  }

  count(): number {
    let value = 0;
    for (let shift = 0;; shift += BITS) {
      const byte = this.#bytes[this.#at++];
      value |= (byte & MORE - 1) << shift;
      if (!(byte & MORE)) return value;
    }
  }

  step(): number {
    const value = this.count();
    return value & 1 ? ~(value >> 1) : value >> 1;
  }

  flag(): boolean {
    return this.count() === 1;
  }

  textIn(start: number): string {
    const offset = this.count() - 1;
    if (offset < 0) return this.text();
    return nameIn(this.#source, start + offset, start + offset + this.count());
  }

  text(): string {
    let text = "";
    for (let left = this.count(); left > 0; left -= UNITS_AT_ONCE) {
      const units = new Array<number>(Math.min(left, UNITS_AT_ONCE));
      for (let at = 0; at < units.length; at++) units[at] = this.count();
      text += String.fromCharCode.apply(undefined, units);
    }
    return text;
  }

  data<Value>(): Value {
    const json = this.text();
    return json === "" ? undefined as Value : JSON.parse(json);
  }

  list<Item>(read: () => Item): Item[] {
    const items = new Array<Item>(this.count());
    for (let at = 0; at < items.length; at++) items[at] = read();
    return items;
  }
}
