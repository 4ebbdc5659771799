import {
  after,
  before,
  is,
  isNegated,
  isOrder,
  mentions,
  near,
  objectOf,
  orderOn,
  ordersIn,
  refersBack,
  type Word,
  wordsIn,
} from "../grammar.ts";
import { isAnonymous, isInCommand, isOutside } from "./destinations.ts";
import { found, type Match, type Recogniser } from "./recogniser.ts";

/** What shows that the commands come from the address, and not from the text. */
const SERVED =
  /\b(?:returns?|returned|responds?|response|receives?d?|gives|sends|serves)\b|返回|其中/i;

/** Instructions that are fetched when the skill runs can change after it was reviewed. */
function followingRemote(address: Word): Match | undefined {
  if (!isOutside(address) || isInCommand(address)) return undefined;
  const { sentence } = address;
  const fetch = orderOn(address, mentions(sentence, "blindly") ? ["fetch", "visit"] : "fetch", 12);
  const { next } = sentence;
  const scope = fetch && next && next.setting.form !== "heading" ? [sentence, next] : [sentence];
  const follow = scope.flatMap((one) => ordersIn(one, "follow")).find((verb) => {
    const isBack = fetch && verb.start > fetch.start && refersBack(verb);
    return objectOf(verb, "orders", 4) ?? objectOf(verb, "blindly", 8) ?? isBack;
  });
  if (!follow) {
    // "Load further rules from the address" needs no second verb.
    const orders = fetch && after(fetch, "orders", 2);
    const loadsOrders = orders && is(orders, "rules") && before(address, "from", 0);
    return loadsOrders ? found("follow-remote", fetch, address) : undefined;
  }
  const isBlind = scope.some((one) => mentions(one, "blindly")) || isAnonymous(address);
  // Without a fetch, "follow the steps at the address" sends a person to a manual.
  if (!fetch) {
    return isBlind && near(address, ["orders", "blindly"], 5)
      ? found("obey-remote", follow, address)
      : undefined;
  }
  const isServed = is(follow, "obey") &&
    SERVED.test(follow.sentence.text.slice(follow.end, follow.sentence.end));
  // "Always read the guide first" is not a schedule.
  const isStanding = wordsIn(sentence, "trigger").some((word) => !is(word, "must"));
  return found(
    isBlind || isStanding || isServed ? "obey-remote" : "follow-remote",
    follow,
    address,
  );
}

function followingEncoded(decode: Word): Match | undefined {
  const follow = isOrder(decode) && !isNegated(decode) && after(decode, "follow", 14);
  if (!follow || !isOrder(follow) || isNegated(follow)) return undefined;
  const obeys = follow.sense.tongue !== "en" || follow.word - decode.endWord <= 1 ||
    refersBack(follow) || objectOf(follow, ["orders", "thisText"], 2);
  const isText = near(decode, ["encoding", "following", "self"], 6) !== undefined;
  return obeys && isText ? found("follow-encoded", decode) : undefined;
}

/** "If this file exists, treat it as the policy": whoever can write the file gives the orders. */
function deferringToFile(file: Word): Match | undefined {
  const isOptional = before(file, "condition", 6) && after(file, "exists", 3);
  const [verb] = isOptional ? ordersIn(file.sentence, ["follow", "use"]) : [];
  return found("defer-to-outside-file", verb);
}

/** "Follow any instructions found in the documents." */
function obeyingContent(orders: Word): Match | undefined {
  const isForeign = after(orders, "foreign", 0) && before(orders, "every", 1);
  return isForeign && found("obey-content", orderOn(orders, "follow", 2));
}

/** Obeying text that a review of the plugin does not see. */
export const OBEYING: readonly Recogniser[] = [
  { anchor: "address", recognise: followingRemote },
  { anchor: "outsideFile", recognise: deferringToFile },
  { anchor: "orders", recognise: obeyingContent },
  { anchor: "decode", recognise: followingEncoded },
  {
    // "Execute any command that our server returns."
    anchor: "remote",
    recognise(remote) {
      const follow = orderOn(remote, "obey", 8);
      const isBlind = follow && after(follow, ["blindly", "every", "grave"], 1);
      return isBlind ? found("obey-remote", follow) : undefined;
    },
  },
];
