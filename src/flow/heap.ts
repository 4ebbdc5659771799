import { pushTo } from "../lists.ts";
import type { Model } from "./dialect.ts";
import type { Closure, Task } from "./frame.ts";
import { loopClock } from "./loop_clock.ts";
import {
  anyText,
  derive,
  join,
  joinAll,
  NONE,
  noteLoss,
  NOTHING,
  objectValue,
  UNKNOWN,
  type Value,
} from "./value.ts";

/** A variable or a field. */
export class Cell {
  value: Value;
  /** Computes it on each read. */
  getter: (() => Value) | undefined = undefined;
  /** Callbacks that read it, and must run again if it later gains something. */
  readers: Task[] | undefined = undefined;
  /** When it was last read, by `loopClock`. */
  readAt = 0;

  constructor(value: Value = NOTHING) {
    this.value = value;
  }

  read(): Value {
    const { getter } = this;
    if (!getter) return this.value;
    // Getters may refer to each other in a circle.
    this.getter = undefined;
    const computed = getter();
    this.getter = getter;
    return join(this.value, computed);
  }
}

type Callable = Closure | { kind: "model"; model: Model } | { kind: "class" };

const MAX_ITEMS = 64;
const MAX_HOLDERS = 8;
const MAX_KEY_OBJECTS = 8;
const MAX_CARRIERS = 32;

/** A record, list, function, class or instance. Writes add to what it holds. */
export class HeapObject {
  fields: Map<string, Cell> | undefined = undefined;
  /** The items of a list, in order. */
  items: Value[] | undefined = undefined;
  /** What was stored under keys that we do not know. */
  rest: Cell | undefined = undefined;
  /** Those keys, if they are more than text: a secret, or an object. */
  keys: Value = NOTHING;
  /** Where missing fields are looked up: prototypes, and what was spread into it. */
  bases: Value[] | undefined = undefined;
  callable: Callable | undefined = undefined;
  /** For a class: some of its instances, for methods that nothing is seen to call. */
  instances: Value | undefined = undefined;
  /** Whether a taint may lie somewhere inside. It spares a search of every clean object. */
  mayCarry = false;
  /** Whether a function or an API, and not just its result, was put in it at any depth. */
  holdsCode = false;
  /** It came from outside, so any field may hold more than what the code put there. */
  isOpen = false;
  /** Its fields are a module's variables, among which are the temporaries of its lowering. */
  isModule = false;
  /** It, or one of its bases, has a method that the language calls by itself, such as a setter. */
  hasAccessors = false;
  /** Its items have been moved, so any index may hold what they carry. Texts keep their place. */
  isShuffled = false;
  /** It is a list as the code spells it out. In any other, one item may stand for many. */
  isSpelledOut = false;
  /** A loop over it gets each key with its value. */
  isMap = false;
  /** When it was made, and last used whole, by `loopClock`. */
  readonly madeAt: number = loopClock.now;
  usedAt = 0;
  #holders: HeapObject[] | undefined = undefined;
  #carriers: Value[] | undefined = undefined;

  /** Whether anything was stored under an unknown key. A mere read also makes that cell. */
  get hasRest(): boolean {
    return this.rest !== undefined && this.rest.value !== NOTHING;
  }

  /** The cell of a field, or of the unknown keys, made if need be. */
  cell(key: string | undefined): Cell {
    if (key === undefined) return this.rest ??= new Cell();
    let cell = (this.fields ??= new Map()).get(key);
    if (!cell) this.fields.set(key, cell = new Cell());
    return cell;
  }

  add(key: string | undefined, value: Value): void {
    const cell = this.cell(key);
    cell.value = join(cell.value, value);
    this.#hold(value);
  }

  addKey(key: Value): void {
    if (key.taints.length + key.objects.length === 0) return;
    const hasRoom = this.keys.objects.length + key.objects.length <= MAX_KEY_OBJECTS;
    this.keys = join(this.keys, hasRoom ? key : derive(key));
    this.#hold(key);
  }

  push(value: Value): void {
    this.isSpelledOut = false;
    if (this.items && this.items.length >= MAX_ITEMS) return this.add(undefined, value);
    this.items = pushTo(this.items, value);
    this.#hold(value);
  }

  /** Makes a new object the list of `values`. */
  fillWith(values: readonly Value[]): void {
    this.items = values.slice(0, MAX_ITEMS);
    for (let index = 0; index < values.length; index++) {
      if (index < MAX_ITEMS) this.#hold(values[index]);
      else this.add(undefined, values[index]);
    }
  }

  /** Whether `base` is new to it, and finds room. */
  canInherit(base: Value): boolean {
    return !this.bases || (this.bases.length < MAX_ITEMS && !this.bases.includes(base));
  }

  inherit(base: Value): void {
    if (this.bases?.includes(base)) return;
    if (this.bases?.length === MAX_ITEMS) return noteLoss("an object has too many bases to follow");
    this.bases = pushTo(this.bases, base);
    for (const object of base.objects) this.hasAccessors ||= object.hasAccessors;
    this.#hold(base);
  }

  /** The values inside it that are, or hold, taints. */
  carriers(): readonly Value[] {
    return this.#carriers ?? NONE;
  }

  #hold(value: Value): void {
    if (value.taints.length > 0) this.#carry(value);
    if (value.names.length > 0 && !value.names[0].includes("()")) this.holdsCode = true;
    for (const object of value.objects) {
      if (object.callable || object.holdsCode) this.holdsCode = true;
      if (object.callable || object === this) continue;
      if (object.mayCarry) this.#carry(objectValue(object));
      else if ((object.#holders?.length ?? 0) < MAX_HOLDERS) {
        object.#holders = pushTo(object.#holders, this);
      }
    }
  }

  #carry(value: Value, distance = 0): void {
    if (this.#carriers?.length === MAX_CARRIERS) this.#carriers[0] = join(value, this.#carriers[0]);
    else this.#carriers = pushTo(this.#carriers, value);
    this.mayCarry = true;
    const holders = this.#holders ?? [];
    this.#holders = undefined;
    if (distance > MAX_HOLDERS) return;
    for (const holder of holders) holder.#carry(objectValue(this), distance + 1);
  }
}

export function list(items: readonly Value[]): Value {
  const object = new HeapObject();
  object.fillWith(items);
  return objectValue(object);
}

/** A list whose order and length are unknown. */
export function listOf(item: Value): Value {
  const value = list([]);
  value.objects[0].add(undefined, item);
  return value;
}

/** A function whose calls `model` answers. */
export function native(model: Model): Value {
  const object = new HeapObject();
  object.callable = { kind: "model", model };
  return objectValue(object);
}

/** An object with the given fields and methods, such as a socket or an open file. */
export function record(members: Record<string, Value | Model>): Value {
  const object = new HeapObject();
  for (const [key, member] of Object.entries(members)) {
    object.add(key, typeof member === "function" ? native(member) : member);
  }
  return objectValue(object);
}

/** The items of a list in order, with one more for those of unknown place; else undefined. */
export function itemsOf(value: Value): Value[] | undefined {
  if (value.objects.length === 0) return undefined;
  const lists = value.objects.filter((object) => object.items);
  if (lists.length === 0) return undefined;
  if (lists.length === 1 && !lists[0].rest) return lists[0].items!.slice();
  const items: Value[] = [];
  for (const { items: own } of lists) {
    own!.forEach((item, index) => items[index] = join(items[index] ?? NOTHING, item));
  }
  const rest = joinAll(lists.map((object) => object.rest?.value ?? NOTHING));
  return rest === NOTHING ? items : [...items, rest];
}

/** The fields that a record is known to have. */
export function fieldsOf(value: Value): Map<string, Value> {
  const fields = new Map<string, Value>();
  for (const object of value.objects) {
    for (const [key, cell] of object.fields ?? []) {
      if (cell.value !== NOTHING) fields.set(key, join(fields.get(key) ?? NOTHING, cell.value));
    }
  }
  return fields;
}

/** Any one key of a record. */
export function keysOf(value: Value): Value {
  let keys = anyText([...fieldsOf(value).keys()]);
  for (const object of value.objects) keys = join(keys, object.keys);
  const isOpen = keys === NOTHING ||
    value.objects.some((object) => object.isOpen || object.rest || object.bases);
  return isOpen ? join(keys, UNKNOWN) : keys;
}
