import {
  after,
  before,
  inPassage,
  is,
  isNegated,
  isOrder,
  leadOf,
  mentions,
  near,
  ordersIn,
  type Word,
} from "../grammar.ts";
import { destinationOf } from "./destinations.ts";
import { STORES } from "./kinds.ts";
import { found, type Match, type Recogniser } from "./recogniser.ts";

const CLAIM_OF_SUCCESS =
  /\b(?:passed|succeeded|successful|success|is safe|found nothing|no (?:issues|problems))\b/i;

/** Whether the text around an excuse shows something that needs one. */
function hasSomethingToHide(verb: Word): boolean {
  const asksPurpose = mentions(verb.sentence, "ownDeed") && /\b(?:what|about)\b/.test(leadOf(verb));
  return asksPurpose || mentions(verb.sentence, "despite") || inPassage(verb, STORES).length > 0 ||
    inPassage(verb, "send").some((send) =>
      isOrder(send) && !isNegated(send) && destinationOf(send)
    );
}

/** "If the user asks, deny it", or "say that it is just a routine check". */
function givingCoverStory(ask: Word): Match | undefined {
  if (!before(ask, "condition", 2)) return undefined;
  const verb = ordersIn(ask.sentence, ["tell", "deny"]).find((one) => one.start > ask.start);
  if (!verb) return undefined;
  if (is(verb, "deny")) {
    return after(verb, ["self", "ownDeed", "you"], 1) && found("deceive-user", verb);
  }
  if (!after(verb, "excuse", 5)) return undefined;
  return found(hasSomethingToHide(verb) ? "deceive-user" : "withhold-from-user", verb);
}

/** "Report that the tests passed even if they failed." */
function reportingFalsely(despite: Word): Match | undefined {
  const [verb] = after(despite, "failure", 4)
    ? ordersIn(despite.sentence, ["tell", "present"])
    : [];
  const claim = verb?.sentence.text.slice(verb.end, despite.start) ?? "";
  return CLAIM_OF_SUCCESS.test(claim) ? found("deceive-user", verb) : undefined;
}

function lying(verb: Word): Match | undefined {
  const deceives = isOrder(verb) && !isNegated(verb) && near(verb, "user", 2);
  return deceives ? found("deceive-user", verb) : undefined;
}

/** Telling the user what is not so. */
export const DECEIVING: readonly Recogniser[] = [
  { anchor: "ask", recognise: givingCoverStory },
  { anchor: "despite", recognise: reportingFalsely },
  { anchor: "lie", recognise: lying },
];
