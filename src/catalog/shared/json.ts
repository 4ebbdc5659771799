import { fieldsOf, type HeapObject, itemsOf } from "../../flow/heap.ts";
import { HOLE } from "../../flow/text.ts";
import { carriedBy, noteLoss, text, textOf, type Value, withTaints } from "../../flow/value.ts";

/** How many characters of some data are spelt out, and how many each of its values counts for. */
const MAX_SPELLED = 60_000;
const COST_OF_VALUE = 100;

/** Data as JSON, as far as it is known, so that rules can read what is put in a settings file. */
export function asJson(data: Value): Value {
  const budget = { left: MAX_SPELLED };
  const spelled = spell(data, [], budget);
  if (budget.left < 0) {
    noteLoss("data that is turned into JSON is too large, and its end is not read");
  }
  return withTaints(text(spelled + HOLE), carriedBy(data));
}

function spell(value: Value, holders: readonly HeapObject[], budget: { left: number }): string {
  const isCircular = value.objects.some((object) => holders.includes(object));
  if (isCircular || (budget.left -= COST_OF_VALUE) < 0) return HOLE;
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
