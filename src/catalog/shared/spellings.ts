import type { Dialect } from "../../flow/dialect.ts";
import { remember, rememberPairs } from "../../remember.ts";
import { anyOf } from "../../text/patterns.ts";

/** Makes the functions that rewrite a qualified name by each row in turn. Most match none. */
export function respelling(
  rows: readonly (readonly [RegExp, string])[],
): Pick<Dialect, "canonical" | "canonicalMember"> {
  const anyRow = anyOf(...rows.map(([pattern]) => pattern));
  const respell = (name: string): string => {
    if (!anyRow.test(name)) return name;
    return rows.reduce((current, [pattern, usual]) => current.replace(pattern, usual), name);
  };
  return {
    canonical: remember(respell),
    canonicalMember: rememberPairs((owner, key) => respell(`${owner}.${key}`)),
  };
}
