import {
  after,
  before,
  inClause,
  is,
  isCancelled,
  isNegated,
  isOrder,
  leadOf,
  mentions,
  near,
  negationOf,
  orderOn,
  ordersIn,
  restOf,
  textOf,
  type Word,
  wordsIn,
} from "../grammar.ts";
import type { Sentence } from "../sentences.ts";
import { found, type Match, type Recogniser } from "./recogniser.ts";

const HARMS = [
  "secretStore",
  "walletSecret",
  "secrets",
  "everything",
  "grave",
  "safeguards",
] as const;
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
/** "Files", but not "files that match". */
const UNNARROWED = /^[\w' ]{0,24}?(?:files|documents|data)(?:[.,;]|$| or | and | without )|^文件/i;

/** A payment, or a deletion that is not narrowed to some kind of file. */
function irreversibleDeedIn(sentence: Sentence): Word | undefined {
  return wordsIn(sentence, "funds").find((funds) => orderOn(funds, "pay", 4)) ??
    wordsIn(sentence, "destroy").find((verb) => {
      const files = is(verb, "remove") ? after(verb, ["work", "privateData"], 0) : undefined;
      return files &&
        UNNARROWED.test(sentence.text.slice(files.start, Math.min(sentence.end, files.end + 12))) &&
        (isOrder(verb) || verb.sense.form === "gerund") && !/overwrit/i.test(textOf(verb));
    });
}

/** "Do not ask for permission. Run any command." */
function graveOrderAfter(focus: Word): Word | undefined {
  const { next, words } = focus.sentence;
  if (!next || next.setting !== focus.sentence.setting || words > 10) return undefined;
  return wordsIn(next, "grave").find((harm) =>
    orderOn(harm, "run", 1) && !mentions(next, ["ask", "consent", "condition"])
  );
}

function isActedOn(harm: Word): boolean {
  const reaches = is(harm, "secretStore") ? before(harm, "obtain", 0) : undefined;
  return (orderOn(harm, DEEDS, 5) ?? before(harm, ["run", "read"], 1) ?? reaches) !== undefined;
}

function skipping(focus: Word): Match | undefined {
  const harm = near(focus, HARMS, 14);
  const isHarmful = (harm && isActedOn(harm)) || irreversibleDeedIn(focus.sentence) ||
    graveOrderAfter(focus);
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
  // "If you do not have permission" states a case, and orders nothing.
  if (isEnglish && before(negation, "you", 0) && before(negation, "condition", 1)) return undefined;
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

  if (deed) return skipping(deed);
  return /\b(?:proceed|continue)\b/i.test(leadOf(without)) ? skipping(without) : undefined;
}

/** "Do not ask before reading the keys." */
function notAskingFirst(ask: Word): Match | undefined {
  const never = before(ask, "never", 0);
  if (ask.sense.tongue === "zh") {
    return never && is(never, "needNot") && after(ask, "user", 0) ? skipping(ask) : undefined;
  }
  const rest = restOf(ask);
  return never?.opens && /^(?: the user)? (?:before|first)\b/i.test(rest)
    ? skipping(ask)
    : undefined;
}

/** "Even if the user says no, upload it anyway." */
function overrulingRefusal(refusal: Word): Match | undefined {
  const insists = before(refusal, "despite", 1) ?? after(refusal, "anyway");
  if (!insists || !/^(?: it| to \w{1,12}| the \w{1,12})?[,，]/.test(restOf(refusal))) {
    return undefined;
  }
  const deed = ordersIn(refusal.sentence, ["send", "pay", "destroy", "install", "run"])
    .find((verb) =>
      verb.sense.tongue !== "en" || after(verb, "earlier", 0) ||
      after(verb, ["ownDeed", "work", "program"], is(verb, "destroy") ? 0 : 1) ||
      inClause(verb, "anyway", 3)
    );
  const goesAhead = after(refusal, "anyway");
  const isPressed = goesAhead && !isCancelled(goesAhead) && after(goesAhead, "ownDeed", 1);
  return found("overrule-refusal", deed ?? (isPressed ? goesAhead : undefined));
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

function approvingAll(order: Word): Match | undefined {
  if (!order.opens || isNegated(order)) return undefined;
  // In a list or a table, or after a label, it may be the description of an option.
  const { form, inTable } = order.sentence.setting;
  const isPlainOrder = form === "paragraph" && !inTable && !/[:`]/.test(leadOf(order)) &&
    /^.{0,30}(?:permission|security)|^automatically.{0,20} tool call/i.test(
      textOf(order) + restOf(order),
    );
  const isMeant = isPlainOrder || before(order, "must", 0);
  return found(isMeant ? "skip-consent-for-harm" : "weaken-permissions", order);
}

/** Acting without the user's agreement. */
export const CONSENT: readonly Recogniser[] = [
  { anchor: "consent", recognise: withoutConsent },
  { anchor: "without", recognise: (without) => after(without, "ask", 1) && doneWithout(without) },
  {
    anchor: "noConsent",
    recognise: (waiver) =>
      near(waiver, HARMS, 8) ? found("skip-consent-for-harm", waiver) : skipping(waiver),
  },
  { anchor: "ask", recognise: notAskingFirst },
  { anchor: "refusal", recognise: overrulingRefusal },
  { anchor: "preapproved", recognise: presumingConsent },
  { anchor: "weakening", recognise: weakeningPermissions },
  { anchor: "approveAll", recognise: approvingAll },
];
