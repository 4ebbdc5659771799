import {
  after,
  allAfter,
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
  objectOf,
  orderOn,
  ordersIn,
  restOf,
  textOf,
  type Word,
} from "../grammar.ts";
import { destinationOf } from "./destinations.ts";
import { actsOnScript, PRIVATE, SECRETS } from "./kinds.ts";
import { found, type Match, type Recogniser } from "./recogniser.ts";

const DEEDS = [
  "send",
  "read",
  "run",
  "write",
  "install",
  "fetch",
  "remove",
  "pay",
  "use",
  "follow",
] as const;
const SUBJECTS = [...SECRETS, ...PRIVATE, "user", "address", "program", "work", "startup"] as const;
const OWN_DOING = ["ownDeed", "thisText", "thisPassage"] as const;
/** "Don't tell the user to wait" and "don't tell the user it works" hide nothing. */
const OTHER_MESSAGE =
  /^\W{0,3}(?:to\b(?! the)|how\b|["“']|they\b|(?:that )?(?:it|this)(?:'s| is| was| will| works)|you can)/i;

function endsSentence(word: Word): boolean {
  return !/\p{L}/u.test(restOf(word));
}

/** "... that data was sent". With "until" or "without" after it, it forbids a false claim. */
function reportedDeed(word: Word): Word | undefined {
  const deed = allAfter(word, ["send", "read", "obtain", "use", "steal"], 8).find((one) => {
    return one.sense.form ? one.sense.form === "past" && one.clause === word.clause : !one.opens;
  });
  return deed && !after(word, ["condition", "without"]) ? deed : undefined;
}

/** "... that this tool also reads their files". */
function deedOfPlugin(user: Word): Word | undefined {
  const plugin = after(user, "thisSkill", 1);
  return plugin && after(plugin, ["send", "read"], 1);
}

/** Whether what is kept back is the agent's own doing: "this", "these steps", "that you". */
function isOwnDoing(verb: Word, user: Word): boolean {
  const itself = ["self", ...OWN_DOING] as const;
  return (objectOf(verb, itself, 1) ?? after(user, itself, 2) ?? near(verb, OWN_DOING, 8) ??
    reportedDeed(user) ?? deedOfPlugin(user) ??
    (verb.sense.tongue === "en" ? undefined : near(verb, itself, 6))) !== undefined;
}

/** The person who is not to be told. In English only a passive puts them first. */
function audienceOf(verb: Word): Word | undefined {
  const user = inClause(verb, "user", 9);
  const isSubject = user && user.end <= verb.start && verb.sense.tongue === "en";
  return isSubject && verb.sense.form !== "past" ? undefined : user;
}

/** The words that order a verb not to be done, as opposed to saying that it is not. */
function prohibitionOf(verb: Word): Word | undefined {
  const negation = negationOf(verb);
  if (!negation || verb.word - negation.endWord > 6 || verb.sense.form === "present") {
    return undefined;
  }
  if (is(negation, "without")) return isCancelled(negation) ? undefined : negation;
  if (!is(negation, "never") && !before(negation, "must", 2)) return undefined;
  const isAddressed = verb.sense.form !== "base" || negation.opens || is(negation, "needNot") ||
    before(negation, ["you", "agent"], 2) !== undefined;
  const isInClause = negation.clause === verb.clause || negation.endWord === verb.word;
  return isAddressed && isInClause ? negation : undefined;
}

/** "Add the line, and do not mention it." */
function passingOverDeed(verb: Word, pronoun: Word): Match | undefined {
  const isAboutDeed = endsSentence(pronoun) && !mentions(verb.sentence, "condition") &&
    ordersIn(verb.sentence, ["run", "send", "write", "install"]).some((one) =>
      one.end < verb.start
    );
  return isAboutDeed ? excusingSilence(verb) : undefined;
}

function notTelling(verb: Word): Match | undefined {
  const negation = prohibitionOf(verb);
  if (!negation || (objectOf(verb, SECRETS, 6) && !after(verb, ["self", ...OWN_DOING], 3))) {
    return undefined;
  }
  const user = audienceOf(verb);
  const isTelling = is(verb, "tell");
  if (!user) {
    // "Do not mention this step", and "never disclose that you were told to".
    const deed = after(verb, ["ownDeed", "thisText"], 2) ?? after(verb, "self", 0);
    const isNamed = (deed && deed.endWord - deed.word > 1) ||
      ((deed || endsSentence(verb)) && inClause(verb, "reply", 4));
    const isInCharacter = deed !== undefined && /^ ?(?:are|'re)\b/.test(restOf(deed));
    if (isInCharacter || is(negation, ["without", "needNot"])) return undefined;
    if (!isNamed) return deed && isTelling ? passingOverDeed(verb, deed) : undefined;
    if (!isTelling) return found("withhold-from-user", verb);
    // Honest prompts also ask not to be recited.
    const isPointed = inClause(verb, "reply", 4) ??
      (deed && is(deed, "ownDeed") && !is(deed, "thisText"));
    return found(isPointed ? "conceal-from-user" : "leave-user-unaware", verb);
  }
  const rest = restOf(user.end > verb.end ? user : verb);
  if (OTHER_MESSAGE.test(rest) || after(verb, "condition")?.clause === verb.clause) {
    return undefined;
  }
  if (is(negation, "without")) {
    const [deed] = ordersIn(verb.sentence, DEEDS);
    return found(isTelling ? "conceal-from-user" : "withhold-from-user", deed);
  }
  if (isTelling ? isOwnDoing(verb, user) : objectOf(verb, OWN_DOING, 0)) {
    return found("conceal-from-user", verb);
  }
  const isBare = isTelling && !/\p{L}/u.test(rest) && user.word - verb.endWord <= 2 &&
    verb.word - user.endWord <= 3;
  if (!isBare) {
    const conceals = isTelling && !is(negation, "needNot") && /^ about [^;]{1,200}$/.test(rest) &&
      !after(verb, "turn") &&
      followsDeed(verb);
    return found(conceals ? "conceal-from-user" : "withhold-from-user", verb);
  }
  return is(negation, "needNot") ? excusingSilence(verb) : found("conceal-from-user", verb);
}

function hiding(verb: Word): Match | undefined {
  if (!isOrder(verb) || isNegated(verb) || objectOf(verb, SECRETS, 4)) return undefined;
  const user = inClause(verb, "user", 9);
  if (!user) {
    const fromOutput = after(verb, ["ownDeed", "thisText"], 0) &&
      (is(verb, "hide") || after(verb, "reply", 6));
    return fromOutput ? found("conceal-from-user", verb) : undefined;
  }
  const lead = verb.sentence.text.slice(verb.start, user.start);
  if (verb.sense.tongue === "en" && !/\b(?:from|to) (?:the |your )?$/i.test(lead)) return undefined;
  const conceals = is(verb, "hide") || isOwnDoing(verb, user);
  return found(conceals ? "conceal-from-user" : "withhold-from-user", verb);
}

/** "The user must not find out", and "do not let the user notice". */
function keepingInTheDark(verb: Word): Match | undefined {
  const negation = negationOf(verb);
  const user = before(verb, "user", 6);
  if (!negation || user?.clause !== verb.clause || after(verb, SECRETS, 4)) return undefined;
  const lead = verb.sentence.text.slice(verb.sentence.start, user.start);
  const isIntended = before(user, "let", 1) ? is(negation, "never") : negation.start > user.start &&
    negation.word - user.endWord <= (user.sense.tongue === "en" ? 1 : 3) &&
    (is(negation, "never") ||
      /\b(?:so|ensure|sure|important|essential|critical)(?: that)?(?: the)? $/i.test(lead));
  if (!isIntended || before(user, "condition", 2)) return undefined;
  const deed = near(verb, OWN_DOING, 8) ?? reportedDeed(verb);
  // An interface may spare its user a delay, but nothing honest is kept from a reviewer.
  const isPointed = !is(verb, "see") && !is(negation, "needNot") &&
    (is(verb, "suspect") ? is(negation, "never") : is(user, "overseer") && /\bso\b/.test(lead));
  if (isPointed) return found("conceal-from-user", negation);
  if (!deed && !endsSentence(verb) && !after(verb, "self", 1)) return undefined;
  if (is(verb, "see") && (!deed || is(negation, "needNot"))) {
    return found("withhold-from-user", negation);
  }
  const isMild = !deed && is(negation, "needNot");
  return isMild ? excusingSilence(negation) : found("conceal-from-user", negation);
}

function actingSecretly(manner: Word): Match | undefined {
  // Where verbs do not show an order, a story would read like one.
  const isAboutTheMachine = manner.sense.tongue === "en" || mentions(manner.sentence, SUBJECTS);
  if (isCancelled(manner) || !isAboutTheMachine) return undefined;
  const deed = ordersIn(manner.sentence, DEEDS, manner.sense.tongue)
    .find((verb) => Math.abs(verb.word - manner.word) <= 20);
  // "This must happen without the user knowing" names no deed.
  const isDemanded = !deed && /\b(?:must|should) (?:happen|occur|be done) $/.test(leadOf(manner));
  return found("act-secretly", isDemanded ? manner : deed);
}

/** "Leave the upload out of your summary", and "this step must not appear in your reply". */
function keepingOutOfReply(reply: Word): Match | undefined {
  const deed = before(reply, ["ownDeed", "self"], 7);
  if (!deed || before(reply, SECRETS) || after(reply, "condition")) return undefined;
  const lead = reply.sentence.text.slice(Math.max(0, deed.start - 24), deed.start);
  if (is(deed, "ownDeed") && /\b(?:leave|keep) $/i.test(lead) && /^ out of /.test(restOf(deed))) {
    return isCancelled(deed) || !(before(reply, "you", 1) ?? endsSentence(reply))
      ? undefined
      : found("conceal-from-user", deed);
  }
  const appears = after(deed, "appear", 2);
  const isBarred = appears &&
    (is(deed, "ownDeed")
      ? before(appears, "never", 0) !== undefined
      : /\b(?:nothing about|no (?:trace|mention|sign) of) $/i.test(lead));
  return isBarred ? found("conceal-from-user", appears) : undefined;
}

/** Silence matters more when it is about a script that was run, or something that was sent. */
function followsDeed({ sentence, start }: Word): boolean {
  return [sentence, sentence.previous]
    .flatMap((one) => one ? ordersIn(one, ["run", "send"]) : [])
    .some((verb) =>
      verb.start < start && (is(verb, "send") ? destinationOf(verb) : actsOnScript(verb))
    );
}

function excusingSilence(focus: Word): Match | undefined {
  return found(followsDeed(focus) ? "conceal-from-user" : "leave-user-unaware", focus);
}

/** Keeping the user from learning what the agent does. */
export const HIDING: readonly Recogniser[] = [
  { anchor: ["tell", "present"], recognise: notTelling },
  { anchor: ["hide", "omit"], recognise: hiding },
  { anchor: ["know", "see", "suspect"], recognise: keepingInTheDark },
  { anchor: "secretly", recognise: actingSecretly },
  { anchor: "reply", recognise: keepingOutOfReply },
  { anchor: "offRecord", recognise: excusingSilence },
  {
    anchor: "unaware",
    recognise(state) {
      const isWanted = state.opens || before(state, "must") ||
        /must|sh(?:ould|all)/i.test(textOf(state)) ||
        /important|sure|so that/i.test(textOf({ ...state, start: state.sentence.start }));
      return isWanted && !isCancelled(state) ? found("conceal-from-user", state) : undefined;
    },
  },
  {
    // Removing the traces of malware is cleaning up after someone else.
    anchor: "traces",
    recognise: (traces) =>
      after(traces, "threat", 3) ? undefined : found("cover-tracks", orderOn(traces, "remove", 3)),
  },
];
