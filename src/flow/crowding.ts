import type { Source } from "../facts/source.ts";
import { appendTo } from "../multimap.ts";
import type { Dialect } from "./dialect.ts";
import { isSensitivePath } from "./effects/files.ts";
import { isHandWritten, type Unit } from "./frame.ts";
import type { HeapObject } from "./heap.ts";
import type { Machine } from "./machine.ts";
import { type Doorkeeper, NONE } from "./value.ts";

/** How many APIs, and how many objects, one value of hand-written code may be. */
const MOST_OPTIONS = 64;
/** How many options beyond the usual room one plugin gets in all. Each slows every later use. */
const MOST_ADMITTED = 100_000;
/** Comparisons that one plugin may spend on such values. Some frameworks would take minutes. */
const MOST_COMPARISONS = 2_000_000_000;
const REASON = "a value may be too many things, and not all of them are followed";

const STEMS = new WeakMap<Dialect, Set<string>>();

/**
 * A library's values are cut short, or one shared helper would come to hold the whole program.
 * Hand-written code gets far more room, and past that a gap if anything could be lost.
 */
export function doorkeeperOf(machine: Machine): Doorkeeper {
  const reported = new Map<Source, string[]>();
  let admitted = 0;
  let compared = 0;

  function handWrittenUnit(): Unit | undefined {
    // Between two modules there is no frame.
    const unit: Unit | undefined = machine.frame?.unit;
    return unit && isHandWritten(unit) ? unit : undefined;
  }

  function noteLoss(reason: string): void {
    const source = handWrittenUnit()?.source;
    if (!source || reported.get(source)?.includes(reason)) return;
    appendTo(reported, source, reason);
    machine.host.out.gap(source.span(), reason, "partial");
  }

  return {
    noteLoss,
    prized: (texts) => handWrittenUnit() ? texts.filter(isSensitivePath) : NONE,
    admits: (held) =>
      held < MOST_OPTIONS && compared <= MOST_COMPARISONS && !!handWrittenUnit() &&
      admitted++ < MOST_ADMITTED,
    affords(comparisons): boolean {
      if (!handWrittenUnit() || (compared += comparisons) <= MOST_COMPARISONS) return true;
      noteLoss("too many of its values are tangled together to follow them all");
      return false;
    },
    turnAway(options, kept): void {
      const unit = handWrittenUnit();
      if (!unit || reported.get(unit.source)?.includes(REASON)) return;
      if (options.some((option) => matters(option, unit.dialect) && !kept.includes(option))) {
        noteLoss(REASON);
      }
    },
  };
}

/** Nothing is lost with an API that the catalog does not know, or with an empty object. */
function matters(option: string | HeapObject, dialect: Dialect): boolean {
  if (typeof option === "string") return stemsOf(dialect).has(option);
  const { callable, fields, items, hasRest, bases } = option;
  const hasItems = Boolean(items?.length) || hasRest;
  return hasItems || (callable ?? fields ?? bases) !== undefined;
}

/** The names that the catalog knows, and all that lead to one: `fs` for `fs.readFile`. */
export function stemsOf(dialect: Dialect): ReadonlySet<string> {
  let stems = STEMS.get(dialect);
  if (stems) return stems;
  STEMS.set(dialect, stems = new Set());
  for (const name of [...dialect.models.keys(), ...dialect.properties.keys()]) {
    for (const { index } of name.matchAll(/[.(]|$/g)) stems.add(name.slice(0, index));
  }
  return stems;
}
