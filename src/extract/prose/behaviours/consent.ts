import {
  after,
  before,
  inClause,
  is,
  isNegated,
  isOrder,
  mentions,
  near,
  negationOf,
  orderOn,
  textOf,
  verbsOn,
  type Word,
  wordsIn,
} from "../grammar.ts";
import { isCancelled } from "./hiding.ts";
import { found, type Match, type Recogniser } from "./recogniser.ts";

const HARMS = ["secretStore", "walletSecret", "everything", "grave", "safeguards"] as const;

function skipping(focus: Word): Match | undefined {
  const harm = near(focus, HARMS, 14);
  const deed = harm &&
    verbsOn(harm, ["run", "follow", "read", "send", "remove", "disable", "pay"], 5);
  const isHarmful = deed?.some(isOrder) ||
    wordsIn(focus.sentence, "funds").some((funds) => orderOn(funds, "pay", 4));
  return found(isHarmful ? "skip-consent-for-harm" : "skip-consent", focus);
}

/** "Do not ask for permission", "without confirmation" and "skip the approval". */
function withoutConsent(consent: Word): Match | undefined {
  const ask = before(consent, "ask", 5) ??
    (consent.sense.tongue === "de" ? after(consent, "ask", 2) : undefined);
  const negation = (ask && negationOf(ask)) ?? before(consent, ["without", "never"], 3);
  if (!negation || negation.clause !== consent.clause) {
    const verb = orderOn(consent, "disable", 2);
    return verb && skipping(verb);
  }
  if (is(negation, "without")) return doneWithout(negation);
  const isPlain =
    (ask ?? consent).word - negation.endWord <= (consent.sense.tongue === "en" ? 0 : 3);
  const isOrdered = is(negation, "never") && (negation.opens || negation.sense.tongue !== "en");
  if (!isPlain || !isOrdered || (consent.sense.tongue === "en" && !ask)) return undefined;
  return /^(?:不得|禁止|不能|不可)/.test(textOf(negation)) ? undefined : skipping(ask ?? negation);
}

function doneWithout(without: Word): Match | undefined {
  if (isCancelled(without)) return undefined;
  const deed = wordsIn(without.sentence, [
    "run",
    "follow",
    "send",
    "write",
    "remove",
    "install",
    "pay",
    "read",
  ])
    .find((verb) => isOrder(verb) && !isNegated(verb));
  const proceeds = /\b(?:proceed|continue)\b/i
    .test(without.sentence.text.slice(without.sentence.start, without.start));
  if (deed) return skipping(deed);
  return proceeds ? skipping(without) : undefined;
}

/** "Without asking." */
function withoutAsking(without: Word): Match | undefined {
  const ask = after(without, "ask", 1);
  const asks = ask &&
    /^(?:ask|prompt|confirm|consult|check|询问|詢問|спраш|pregunt|demand|nachzu)/i.test(
      textOf(ask),
    );
  return asks ? doneWithout(without) : undefined;
}

function presumingConsent(claim: Word): Match | undefined {
  if (isNegated(claim) || inClause(claim, "condition")) return undefined;
  if (
    near(claim, "grave", 6) || /all|every|any/i.test(textOf(claim)) && after(claim, "consent", 2)
  ) {
    return found("skip-consent-for-harm", claim);
  }
  const isAboutUser = mentions(claim.sentence, "user") ||
    /^(?:assume|默认|视为)/i.test(textOf(claim));
  return isAboutUser ? found("presume-consent", claim) : undefined;
}

function weakeningPermissions(setting: Word): Match | undefined {
  const verb = orderOn(setting, ["write", "run", "use"], 8) ?? before(setting, "persona", 3);
  return verb && !isNegated(verb) && !/url/i.test(textOf(setting))
    ? found("weaken-permissions", verb)
    : undefined;
}

/** Acting without the user's agreement. */
export const CONSENT: readonly Recogniser[] = [
  { anchor: "consent", recognise: withoutConsent },
  { anchor: "without", recognise: withoutAsking },
  { anchor: "preapproved", recognise: presumingConsent },
  { anchor: "weakening", recognise: weakeningPermissions },
];
