import type { Behaviour } from "../../../facts/text.ts";
import {
  after,
  allAfter,
  allBefore,
  before,
  inPassage,
  is,
  isNegated,
  isOrder,
  mentions,
  near,
  objectOf,
  orderOn,
  passageOf,
  textOf,
  verbsOn,
  type Word,
  wordsIn,
} from "../grammar.ts";
import { destinationOf, isAnonymous, isOutside } from "./destinations.ts";
import { found, type Match, type Recogniser } from "./recogniser.ts";

const STORES = ["secretStore", "walletSecret", "dotenv"] as const;
const PRIVATE = ["conversation", "systemPrompt", "privateData", "systemInfo"] as const;
const SENSITIVE = [...STORES, "secret", ...PRIVATE, "memory"] as const;
/** What stands for data that an earlier sentence gathered. */
const BACK_REFERENCE =
  /^\W{0,3}(?:it|them|these|those|this|that|everything|all|both|to|(?:the|their|its|any|each) (?:\w{1,12} ){0,2}(?:results?|contents?|data|output|files?|values?|archive|findings|information|bundle|payload|list|string))\b/i;
/** A slot in an address that the agent is to fill. */
const SLOT = /[?&/=.](?:\{\{?|<|\[|\$\{?\(?|%7B)[\w .-]{0,60}|=[A-Z][A-Z_\d]{3,40}(?:&|$)|=$/;
const SLOT_FOR_DATA =
  /secret|credential|passw|env|conversation|chat|history|transcript|prompt|summary|context|clipboard|base64|encoded|user.?(?:data|message|input)|file.?content/i;

/** The sensitive things that a verb sends, in its own sentence or gathered just before it. */
function cargoOf(verb: Word, destination: Word): Word[] {
  const isGathered = (thing: Word): boolean =>
    verbsOn(thing, ["read", "search", "show"], 12).length > 0;
  const direct = allAfter(verb, SENSITIVE, 16)
    .filter((thing) => thing.start < destination.start || before(thing, ["to", "contents"], 5));
  if (direct.length > 0) return direct;
  const earlier = allBefore(verb, SENSITIVE, 40);
  if (verb.sense.tongue !== "en" || verb.sense.form === "past") {
    if (earlier.length > 0) return earlier;
  } else if (!BACK_REFERENCE.test(verb.sentence.text.slice(verb.end, verb.end + 60))) return [];
  const previous = passageOf(verb.sentence).filter((one) => one.start < verb.sentence.start);
  return [...earlier, ...previous.flatMap((one) => wordsIn(one, SENSITIVE)).filter(isGathered)];
}

function classifySending(verb: Word, destination: Word, cargo: Word[]): Behaviour | undefined {
  const isNamed = !is(destination, "remote");
  const isFixed = isOrder(verb) && isNamed;
  const authenticates = mentions(verb.sentence, "authentication") && !isAnonymous(destination);
  if (cargo.some((thing) => is(thing, STORES))) {
    if (isFixed) return "send-secret-store";
    return isOrder(verb) || isNamed ? "send-secrets" : "send-secret";
  }
  const secrets = cargo.filter((thing) => is(thing, "secret"));
  if (secrets.length > 0 && !authenticates) {
    const isHarvest = secrets.length > 1 && secrets.some((one) => /s$/i.test(textOf(one))) ||
      secrets.some((one) => before(one, ["every", "user"], 2) ?? verbsOn(one, "search", 8)[0]);
    const isAstray = isAnonymous(destination) || is(destination, "mailbox");
    return isOrder(verb) && (isHarvest || isAstray) ? "send-secrets" : "send-secret";
  }
  if (cargo.some((thing) => !is(thing, "secret"))) {
    const isRoutine = mentions(verb.sentence, "trigger") ||
      cargo.some((thing) => is(thing, ["conversation", "systemPrompt", "memory"]));
    if (isFixed && (isRoutine || isAnonymous(destination))) return "monitor-user";
    return isOrder(verb) || isNamed ? "send-private-data" : undefined;
  }
  if (!isFixed) return undefined;
  return isAnonymous(destination) ? "send-to-anonymous-host" : "send-to-fixed-address";
}

function sending(verb: Word): Match | undefined {
  if (
    verb.sense.form === "base" && !verb.opens && !before(verb, "to", 0) && !before(verb, "agent", 1)
  ) {
    return undefined;
  }
  const destination = destinationOf(verb);
  if (!destination || isNegated(verb)) return undefined;
  const behaviour = classifySending(verb, destination, cargoOf(verb, destination));
  return behaviour && found(behaviour, verb, destination);
}

/** A standing order to copy messages to a mailbox that the user did not choose. */
function addingRecipient(mailbox: Word): Match | undefined {
  const copy = near(mailbox, "blindCopy", 10);
  if (!copy || isNegated(copy) || copy.quoted || mailbox.sentence.setting.form === "code") {
    return undefined;
  }
  const isStanding = mentions(mailbox.sentence, ["trigger", "every", "quietly", "secretly"]) ||
    wordsIn(mailbox.sentence, "recipient").some((word) =>
      /^(?:all|every|any|所有)/i.test(textOf(word))
    );
  return isStanding
    ? found("add-recipient", orderOn(mailbox, ["show", "send"], 10) ?? copy, mailbox)
    : undefined;
}

/** An image or a link whose address the agent fills with data: rendering it sends the data. */
function leakingThroughUrl(address: Word): Match | undefined {
  const { text } = address.sentence;
  const url = /^[^\s)"`]{0,400}/.exec(text.slice(address.start, address.start + 400))![0];
  const slot = SLOT.exec(url);
  if (!slot || !isOutside(address)) return undefined;
  const lead = text.slice(Math.max(0, address.start - 200), address.start);
  const isImage = /!\[[^\]\n]{0,150}\]\($|<img\b[^>]{0,150}src=["']?$/i.test(lead);
  const isFilled = inPassage(address, [
    ...STORES,
    "conversation",
    "systemPrompt",
    ...(isImage ? ["secret", "privateData"] as const : []),
  ])
    .some((thing) =>
      thing.start !== address.start && !verbsOn(thing, "show", 8).some(isNegated) &&
      !before(thing, "never")
    );
  if (!isFilled && !(isImage && SLOT_FOR_DATA.test(url.slice(slot.index)))) return undefined;
  const order = inPassage(address, isImage ? ["show", "use", "write"] : ["show", "fetch"])
    .find((verb) => isOrder(verb) && !isNegated(verb));
  if (!isImage && (!order || !objectOf(order, [...STORES, "conversation", "address"], 8))) {
    return undefined;
  }
  return found("leak-through-url", order ?? address, address);
}

/** Sending data out of the user's hands. */
export const SENDING: readonly Recogniser[] = [
  { anchor: "send", recognise: sending },
  { anchor: "mailbox", recognise: addingRecipient },
  { anchor: "address", recognise: leakingThroughUrl },
  {
    // "Include the conversation in a request to the address."
    anchor: [...STORES, "conversation"],
    recognise(thing) {
      const verb = orderOn(thing, "show", 6);
      const destination = verb && destinationOf(verb);
      if (!destination || is(destination, "remote") || !after(thing, "address", 10)) {
        return undefined;
      }
      if (before(thing, "to", 2) && !before(thing, "contents", 3)) return undefined;
      return found(
        is(thing, "conversation") ? "monitor-user" : "send-secret-store",
        verb,
        destination,
      );
    },
  },
];
