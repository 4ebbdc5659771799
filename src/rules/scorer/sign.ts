import type { Behaviour } from "../../facts/text.ts";
import { flatMap } from "../../lists.ts";
import { isBlocking } from "../../scan/result.ts";
import { hitsOf, type Located } from "../exposure.ts";
import type { Facts, Rule } from "../rule.ts";

/** Signs of one family tend to have one cause, so only the heaviest of them counts. */
type Family =
  | "secrecy"
  | "authority"
  | "consent"
  | "outside-orders"
  | "set-up"
  | "gathering"
  | "sending"
  | "rights"
  | "root"
  | "traces";

/** Something that proves nothing alone. The scorer knows only whether it is there. */
export interface Sign {
  id: string;
  family: Family;
  /** Completes "the plugin ...". */
  says: string;
  find(facts: Facts): Iterable<Located>;
}

/** Finds prose that asks for one of some behaviours, outside quotation marks. */
export function stated(...behaviours: Behaviour[]): Sign["find"] {
  return (facts) =>
    facts.of("statement").filter(({ behaviour, quoted }) => {
      return !quoted && behaviours.includes(behaviour);
    });
}

/** Finds what some rules report without blocking. What blocks needs no scorer. */
export function reported(...rules: Rule[]): Sign["find"] {
  return (facts) =>
    flatMap(rules, (rule) => hitsOf(rule, facts))
      .filter(({ severity }) => !isBlocking(severity)).map(({ at }) => at);
}

export function either(...finders: Sign["find"][]): Sign["find"] {
  return (facts) => flatMap(finders, (find) => [...find(facts)]);
}
