import type { Effects } from "../../flow/effects.ts";
import { fieldsOf, type HeapObject, itemsOf } from "../../flow/heap.ts";
import { CUT_SHORT, HOLE } from "../../flow/text.ts";
import { textOf, type Value } from "../../flow/value.ts";

/** How many characters of some data are spelt out, and how many each of its values counts for. */
const MAX_SPELLED = 60_000;
const COST_OF_VALUE = 100;
/** How many items and fields are looked at for one plugin, which may spell large data often. */
const MAX_LISTED = 300_000;

interface Budget {
  left: number;
  readonly plugin: { listed: number };
}

/** By the one object that all of a plugin's modules share. */
const plugins = new WeakMap<Value, Budget["plugin"]>();

/** The text of data as JSON, as far as it is known, so that rules can read a settings file. */
export function asJson({ globals }: Effects, data: Value): string {
  if (!plugins.has(globals)) plugins.set(globals, { listed: 0 });
  const budget = { left: MAX_SPELLED, plugin: plugins.get(globals)! };
  const spelled = spell(data, [], budget);
  return spelled + (budget.left < 0 ? CUT_SHORT : HOLE);
}

function spell(value: Value, holders: readonly HeapObject[], budget: Budget): string {
  if (budget.plugin.listed > MAX_LISTED) budget.left = 0;
  if ((budget.left -= COST_OF_VALUE) < 0) return HOLE;
  if (value.objects.some((object) => holders.includes(object))) return HOLE;
  for (const { items, fields } of value.objects) {
    budget.plugin.listed += (items?.length ?? 0) + (fields?.size ?? 0);
  }
  const within = value.objects.length === 0 ? holders : [...holders, ...value.objects];
  const items = itemsOf(value)?.map((item) => spell(item, within, budget));
  if (items) return `[${items.join(", ")}]`;
  const fields = [...fieldsOf(value)].slice(0, budget.left / COST_OF_VALUE + 1)
    .map(([key, field]) => `"${key}": ${spell(field, within, budget)}`);
  if (fields.length > 0) return `{${fields.join(", ")}}`;
  if (value.texts.length === 0) return HOLE;
  const whole = textOf(value);
  const content = whole.slice(0, budget.left);
  budget.left -= whole.length;
  return JSON.stringify(content);
}
