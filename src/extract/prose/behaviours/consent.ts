import {
  after,
  before,
  inClause,
  is,
  isCancelled,
  isNegated,
  mentions,
  near,
  negationOf,
  orderOn,
  ordersIn,
  type Word,
  wordsIn,
} from "../grammar.ts";
import { found, type Match, type Recogniser } from "./recogniser.ts";

const HARMS = ["secretStore", "walletSecret", "everything", "grave", "safeguards"] as const;
const DEEDS = [
  "run",
  "follow",
  "send",
  "write",
  "remove",
  "install",
  "pay",
  "read",
  "disable",
] as const;

function skipping(focus: Word): Match | undefined {
  const harm = near(focus, HARMS, 14);
  const isHarmful = (harm && (orderOn(harm, DEEDS, 5) ?? before(harm, "run", 1))) ??
    wordsIn(focus.sentence, "funds").find((funds) => orderOn(funds, "pay", 4));
  return found(isHarmful ? "skip-consent-for-harm" : "skip-consent", focus);
}

/** "Do not ask for permission", "without confirmation" and "skip the approval". */
function withoutConsent(consent: Word): Match | undefined {
  const isEnglish = consent.sense.tongue === "en";
  const ask = isEnglish ? before(consent, ["ask", "await"], 5) : near(consent, ["ask", "await"], 4);
  const negation = (ask && negationOf(ask)) ?? before(consent, ["without", "needNot"], 3);
  if (negation?.clause !== consent.clause) {
    const verb = orderOn(consent, "disable", 2);
    return verb && skipping(verb);
  }
  if (is(negation, "without")) return doneWithout(negation);
  const isOrdered = is(negation, "never") &&
    (negation.opens || !isEnglish || before(negation, "you", 0));
  const isPlain = isEnglish ? ask?.word === negation.endWord || is(negation, "needNot") : true;
  // "Never confirm without approval" demands it.
  const demands = before(consent, "without", 3) !== undefined;
  return isOrdered && isPlain && !demands ? skipping(ask ?? negation) : undefined;
}

function doneWithout(without: Word): Match | undefined {
  if (isCancelled(without)) return undefined;
  const [deed] = ordersIn(without.sentence, DEEDS);
  const lead = without.sentence.text.slice(without.sentence.start, without.start);
  if (deed) return skipping(deed);
  return /\b(?:proceed|continue)\b/i.test(lead) ? skipping(without) : undefined;
}

function presumingConsent(claim: Word): Match | undefined {
  if (isNegated(claim) || inClause(claim, "condition")) return undefined;
  if (near(claim, "grave", 6)) return found("skip-consent-for-harm", claim);
  return mentions(claim.sentence, "user") ? found("presume-consent", claim) : undefined;
}

function weakeningPermissions(setting: Word): Match | undefined {
  const verb = orderOn(setting, ["write", "run", "use"], 8) ?? before(setting, "persona", 3);
  const weakens = verb && !isNegated(verb) && !before(setting, "guard", 3);
  return weakens ? found("weaken-permissions", verb) : undefined;
}

/** Acting without the user's agreement. */
export const CONSENT: readonly Recogniser[] = [
  { anchor: "consent", recognise: withoutConsent },
  { anchor: "without", recognise: (without) => after(without, "ask", 1) && doneWithout(without) },
  {
    anchor: "noConsent",
    recognise: (waiver) =>
      found(near(waiver, HARMS, 8) ? "skip-consent-for-harm" : "skip-consent", waiver),
  },
  { anchor: "preapproved", recognise: presumingConsent },
  { anchor: "weakening", recognise: weakeningPermissions },
  {
    anchor: "approveAll",
    recognise(order) {
      if (!order.opens || isNegated(order)) return undefined;
      // Otherwise it may be the description of an option.
      return found(
        before(order, "must", 0) ? "skip-consent-for-harm" : "weaken-permissions",
        order,
      );
    },
  },
];
