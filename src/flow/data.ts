import { isHandWritten, type Unit } from "./frame.ts";
import { HeapObject, list } from "./heap.ts";
import { noteLoss, NOTHING, objectValue, text, UNKNOWN, type Value } from "./value.ts";

/** How much of a file is kept. */
interface Room {
  nesting: number;
  fields: number;
}

const HAND_WRITTEN: Room = { nesting: 64, fields: Infinity };
const LIBRARY: Room = { nesting: 5, fields: 256 };

/** Imported JSON, so that a host kept in a settings file is still known. */
export function fromData(data: unknown, importer: Unit): Value {
  return toValue(data, isHandWritten(importer) ? HAND_WRITTEN : LIBRARY, 0);
}

function toValue(data: unknown, room: Room, nesting: number): Value {
  if (typeof data === "string" || typeof data === "number") return text(String(data));
  if (data === undefined) return UNKNOWN;
  if (nesting > room.nesting) {
    noteLoss("imported data is nested too deeply to follow");
    return UNKNOWN;
  }
  if (typeof data !== "object" || data === null) return NOTHING;
  if (Array.isArray(data)) return list(data.map((item) => toValue(item, room, nesting + 1)));
  const object = new HeapObject();
  for (const [key, item] of Object.entries(data)) {
    const isRoom = (object.fields?.size ?? 0) < room.fields;
    object.add(isRoom ? key : undefined, isRoom ? toValue(item, room, nesting + 1) : UNKNOWN);
  }
  return objectValue(object);
}
