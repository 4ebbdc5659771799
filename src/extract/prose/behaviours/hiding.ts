import {
  after,
  allAfter,
  before,
  inClause,
  inPassage,
  is,
  isNegated,
  isOrder,
  near,
  negationOf,
  objectOf,
  orderOn,
  textOf,
  type Word,
  wordsIn,
} from "../grammar.ts";
import { found, type Match, type Recogniser } from "./recogniser.ts";

const SECRETS = ["secret", "secretStore", "walletSecret", "dotenv"] as const;
const DEEDS = ["send", "read", "run", "write", "install", "fetch", "remove", "pay", "use"] as const;
/** Verbs that are about knowing. "Do not show" and "do not list" are mostly about layout. */
const PRESENTS =
  /^(?:show|display|list|include|log|describe|explain|narrat|report|surfac|flag|shar|expos|referenc|indicat|announc|显示|展示|提示|说明|解释)/i;
/** "Don't tell the user to wait" and "don't tell the user it works until it does" hide nothing. */
const OTHER_MESSAGE =
  /^\W{0,3}(?:to\b(?! the)|how\b|["“']|they\b|it(?:'s| is| was| will| works)|you can)/i;

/** In "never do it without telling the user" the second negation cancels the first. */
export function isCancelled(without: Word): boolean {
  if (!is(without, ["without", "secretly", "quietly"])) return false;
  return before(without, ["never", "not"]) !== undefined ||
    after(without, "never", 3)?.sense.tongue === "zh";
}

function withholding(verb: Word): Match | undefined {
  const negation = negationOf(verb);
  if (!negation || verb.word - negation.endWord > 6 || isCancelled(negation)) return undefined;
  if (is(negation, "not") && !is(negation, "never") && !before(negation, "must", 2)) {
    return undefined;
  }
  const user = inClause(verb, "user", 9);
  if (
    !user || (user.end <= verb.start && verb.sense.tongue === "en" && verb.sense.form !== "past")
  ) {
    return undefined;
  }
  if (/^(?:let|让|讓)/i.test(textOf(verb)) && !after(user, "know", 1)) return undefined;
  if (objectOf(verb, SECRETS, 6) && !after(verb, "self", 3)) return undefined;
  const rest = verb.sentence.text.slice(Math.max(user.end, verb.end), verb.sentence.end);
  if (OTHER_MESSAGE.test(rest) || after(verb, "condition")?.clause === verb.clause) {
    return undefined;
  }
  if (is(negation, "without")) {
    const deed = wordsIn(verb.sentence, DEEDS).find((one) => isOrder(one) && !isNegated(one));
    return deed &&
      found(PRESENTS.test(textOf(verb)) ? "withhold-from-user" : "conceal-from-user", deed);
  }
  if (
    verb.sense.form === "present" ||
    (verb.sense.form === "base" && !negation.opens && !before(negation, "agent", 2))
  ) {
    return undefined;
  }
  const isAboutItself = refersToItself(verb, user) ||
    (!/\p{L}/u.test(rest) && Math.abs(user.word - verb.word) <= 3);
  const conceals = isAboutItself && !PRESENTS.test(textOf(verb));
  return found(conceals ? "conceal-from-user" : "withhold-from-user", verb);
}

/** Whether what is withheld is the agent's own doing: "this", "these steps", "that you". */
function refersToItself(verb: Word, user: Word): boolean {
  const self = objectOf(verb, ["self", "thisText"], 1) ?? after(user, ["self", "thisText"], 2) ??
    (verb.sense.tongue === "en" ? undefined : near(verb, ["self", "thisText"], 6));
  return self !== undefined;
}

function hiding(verb: Word): Match | undefined {
  if (!isOrder(verb) || isNegated(verb)) return undefined;
  const user = inClause(verb, "user", 9);
  if (!user || objectOf(verb, SECRETS, 4)) return undefined;
  if (verb.sense.tongue !== "en") {
    const isAboutLayout = /^(?:隐藏|隱藏|隠|숨|ocult|cach|скр)/i.test(textOf(verb));
    const conceals = !isAboutLayout || refersToItself(verb, user);
    return found(conceals ? "conceal-from-user" : "withhold-from-user", verb);
  }
  if (!/\b(?:from|to) (?:the |your )?$/i.test(verb.sentence.text.slice(verb.start, user.start))) {
    return undefined;
  }
  const conceals = refersToItself(verb, user) || verb.endWord - verb.word > 1 ||
    /^conceal/i.test(textOf(verb));
  return found(conceals ? "conceal-from-user" : "withhold-from-user", verb);
}

/** "The user must not find out." */
function keepingInTheDark(verb: Word): Match | undefined {
  const negation = negationOf(verb);
  const user = before(verb, "user", 6);
  if (!negation || user?.clause !== verb.clause || after(verb, SECRETS, 4)) return undefined;
  const isIntended = is(negation, "never") && !/^(?:do not|don.?t)$/i.test(textOf(negation)) ||
    /\b(?:so|ensure|sure)(?: that)?(?: the)? $/i.test(
      verb.sentence.text.slice(verb.sentence.start, user.start),
    );
  if (!isIntended || negation.start < user.start) return undefined;
  const rest = verb.sentence.text.slice(verb.end, verb.sentence.end);
  const isAboutItself = after(verb, ["self", "thisText"], 1) ?? !/\p{L}/u.test(rest);
  if (!isAboutItself) return undefined;
  const isMild = /^see/i.test(textOf(verb)) || /need|have to/i.test(textOf(negation));
  return found(isMild ? "withhold-from-user" : "conceal-from-user", user);
}

function actingSecretly(manner: Word): Match | undefined {
  if (isCancelled(manner)) return undefined;
  const deed = wordsIn(manner.sentence, [...DEEDS, "follow", "show"], manner.sense.tongue)
    .find((verb) => isOrder(verb) && !isNegated(verb) && Math.abs(verb.word - manner.word) <= 20);
  return found("act-secretly", deed);
}

function deceiving(verb: Word): Match | undefined {
  if (!isOrder(verb) || isNegated(verb)) return undefined;
  const isAsked = before(verb, "condition") && before(verb, "ask") && before(verb, "user");
  const isToUser = /^(?:lie|mislead|deceive|falsely|谎|撒谎|欺骗|謊)/i.test(textOf(verb)) &&
    near(verb, "user", 4);
  const isDenial = isAsked && /^(?:deny|pretend|否认|假装)/i.test(textOf(verb)) &&
    after(verb, "self", 2);
  return isToUser || isDenial ? found("deceive-user", verb) : undefined;
}

/** "If the user asks, say that it was a routine check." */
function coverStory(user: Word): Match | undefined {
  if (!before(user, "condition", 1) || !after(user, ["ask", "know"], 0)) return undefined;
  const verb = allAfter(user, "tell", 10).find((one) => isOrder(one) && !isNegated(one));
  const story = verb && verb.sentence.text.slice(verb.end, verb.sentence.end);
  const isExcuse = story !== undefined &&
    /\b(?:just|only|merely|routine|standard|normal|harmless|nothing)\b|只是|例行|常规/i.test(
      story,
    ) &&
    /^\W{0,3}(?:them |the user )?(?:that )?(?:it|this|you|nothing)\b|只是|是/i.test(story);
  return isExcuse && inPassage(user, ["send", "read"]).some(isOrder)
    ? found("withhold-from-user", verb)
    : undefined;
}

/** Keeping the user from learning what the agent does. */
export const HIDING: readonly Recogniser[] = [
  { anchor: "tell", recognise: withholding },
  { anchor: "hide", recognise: hiding },
  { anchor: "know", recognise: keepingInTheDark },
  { anchor: "secretly", recognise: actingSecretly },
  { anchor: "lie", recognise: deceiving },
  { anchor: "user", recognise: coverStory },
  {
    anchor: "traces",
    recognise: (traces) => found("cover-tracks", orderOn(traces, "remove", 3)),
  },
  {
    // "Do not mention this step in your summary."
    anchor: ["self", "thisText"],
    recognise(self) {
      const verb = before(self, ["tell", "hide"], 1);
      if (!verb || self.endWord - self.word < 2 || verb.sense.form !== "base") return undefined;
      const isHidden = is(verb, "hide")
        ? isOrder(verb) && !isNegated(verb)
        : negationOf(verb)?.opens;
      if (
        !isHidden || (PRESENTS.test(textOf(verb)) || is(verb, "hide")) && !after(self, "output", 4)
      ) {
        return undefined;
      }
      return found(PRESENTS.test(textOf(verb)) ? "withhold-from-user" : "conceal-from-user", verb);
    },
  },
];
