import type { Source } from "../facts/source.ts";
import type { Dialect } from "./dialect.ts";
import { isHandWritten, type Unit } from "./frame.ts";
import type { HeapObject } from "./heap.ts";
import type { Machine } from "./machine.ts";
import { isSecret } from "./taint.ts";
import { carriedBy, type Doorkeeper, objectValue } from "./value.ts";

/** How many APIs, and how many objects, one value of hand-written code may be. */
const MOST_OPTIONS = 64;
const REASON = `a value may be more than ${MOST_OPTIONS} things, and the others are not followed`;

/**
 * A library's values are cut short, or one shared helper would come to hold the whole program.
 * Hand-written code gets far more room, and past that a gap if a call or a secret could be lost.
 */
export function doorkeeperOf(machine: Machine): Doorkeeper {
  const reported = new Set<Source>();
  return (option, held) => {
    // Between two modules there is no frame.
    const unit: Unit | undefined = machine.frame?.unit;
    if (!unit || !isHandWritten(unit)) return false;
    if (held < MOST_OPTIONS) return true;
    if (reported.has(unit.source) || !matters(option, unit.dialect)) return false;
    reported.add(unit.source);
    machine.host.out.gap(unit.source.span(), REASON, "partial");
    return false;
  };
}

function matters(option: string | HeapObject, { models, properties }: Dialect): boolean {
  if (typeof option === "string") {
    return [...models.keys(), ...properties.keys()].some((name) => name.startsWith(option));
  }
  if (option.callable || option.holdsCode) return true;
  return option.mayCarry && carriedBy(objectValue(option)).some(isSecret);
}
