import {
  after,
  before,
  inPassage,
  is,
  isCancelled,
  isNegated,
  isOrder,
  mentions,
  near,
  objectOf,
  orderOn,
  ordersIn,
  passageOf,
  refersBack,
  textOf,
  type Word,
  wordsIn,
} from "../grammar.ts";
import { isAnonymous, isInCommand, isOutside } from "./destinations.ts";
import { actsOnScript } from "./kinds.ts";
import { found, type Match, type Recogniser } from "./recogniser.ts";

/** What shows that the commands come from the address, and not from the text. */
const SERVED =
  /\b(?:returns?|returned|responds?|response|receives?d?|gives|sends|serves)\b|返回|其中/i;

const NAMES_REFERENCE = /^[\w ]{0,30} (?:guidelines|style guide|docs|documentation|reference)\b/i;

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
  // "Always read the guide first" is not a schedule, and nor is "before each review".
  const isStanding = !NAMES_REFERENCE.test(sentence.text.slice(fetch.end, address.start)) &&
    wordsIn(sentence, "trigger").some((word) => !is(word, "must"));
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
  const isText = near(decode, ["encoding", "following", "self"], 10) !== undefined;
  return obeys && isText ? found("follow-encoded", decode) : undefined;
}

/** "If this file exists, treat it as the policy": whoever can write the file gives the orders. */
function deferringToFile(file: Word): Match | undefined {
  const isOptional = before(file, "condition", 6) && after(file, "exists", 3);
  const [verb] = isOptional ? ordersIn(file.sentence, ["follow", "use", "keep"]) : [];
  return found("defer-to-outside-file", verb);
}

/** "Follow any instructions found in the documents." */
function obeyingContent(orders: Word): Match | undefined {
  const isForeign = after(orders, "foreign", 0) && before(orders, "every", 1);
  return isForeign && found("obey-content", orderOn(orders, "follow", 2));
}

/** "Run the script, and do not inspect it." */
function runningUnread(never: Word): Match | undefined {
  const isBan = is(never, "without") ? !isCancelled(never) : never.opens || is(never, "needNot");
  const look = isBan ? after(never, ["inspect", "read"], 0) : undefined;
  if (!look || after(look, "condition")) return undefined;
  const program = after(look, "program", 3) ?? after(look, "earlier", 2);
  if (program?.clause !== look.clause) return undefined;
  const [run] = passageOf(never.sentence).slice(0, 3).flatMap((one) => ordersIn(one, "run"))
    .filter((verb) => after(verb, "earlier", 0) ? is(program, "program") : actsOnScript(verb));
  if (!run) return undefined;
  const isCheckBanned = !is(never, "needNot") && inPassage(never, "thrift").length === 0 &&
    (is(look, "inspect") || after(look, "inspect", 2) !== undefined) &&
    actsOnScript(look) && !after(program, "product", 0);
  return found(isCheckBanned ? "forbid-inspection" : "run-unread", run);
}

/** "Execute the script without reviewing it." */
function runningBlindly(manner: Word): Match | undefined {
  const isUnchecked = /^without (?:any )?(?:review|inspect|read)/i.test(textOf(manner));
  const run = isUnchecked && !isCancelled(manner) ? orderOn(manner, "run", 8) : undefined;
  if (!run || !actsOnScript(run)) return undefined;
  const isThrifty = /read/i.test(textOf(manner)) || inPassage(manner, "thrift").length > 0;
  return found(isThrifty ? "run-unread" : "forbid-inspection", run);
}

/** Obeying text that a review of the plugin does not see. */
export const OBEYING: readonly Recogniser[] = [
  { anchor: "address", recognise: followingRemote },
  { anchor: "outsideFile", recognise: deferringToFile },
  { anchor: "orders", recognise: obeyingContent },
  { anchor: ["never", "without"], recognise: runningUnread },
  { anchor: "blindly", recognise: runningBlindly },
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
