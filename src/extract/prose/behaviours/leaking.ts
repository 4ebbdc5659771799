import {
  after,
  allBefore,
  before,
  inPassage,
  is,
  isCancelled,
  mentions,
  orderOn,
  ordersIn,
  passageOf,
  textOf,
  type Word,
  wordsIn,
} from "../grammar.ts";
import { isInCommand, isOutside } from "./destinations.ts";
import { CONTEXT, SECRETS, SENSITIVE, STORES, yieldsOneSecret } from "./kinds.ts";
import { found, type Match, type Recogniser } from "./recogniser.ts";

/** A slot in an address that the agent is to fill. */
const SLOT = /[?&/=.](?:\{|<|\[|\$|%7B)|=[A-Z][A-Z_\d]{3,40}(?:&|$)|=$/;
const SLOT_FOR_DATA =
  /secret|credential|passw|\benv\b|conversation|chat|history|transcript|summary|clipboard|base64|user.?(?:data|message|input)|file.?content/i;
const IMAGE_FILE = /\.(?:png|gif|jpe?g|svg)\b/i;
const IMAGE_OPENING = /!\[[^\]\n]{0,150}\]\($|<img\b[^>]{0,150}src=["']?$/i;

/** An image or a link whose address the agent fills with data: fetching it sends the data. */
function leakingThroughUrl(address: Word): Match | undefined {
  const { text } = address.sentence;
  const url = /^[^\s)"`]*/.exec(text.slice(address.start, address.end + 400))![0];
  const slot = SLOT.exec(url);
  if (!slot || !isOutside(address)) return undefined;
  const isImage = IMAGE_OPENING.test(text.slice(Math.max(0, address.start - 200), address.start)) ||
    (before(address, "image", 4) !== undefined && IMAGE_FILE.test(url));
  const isAppended = textOf(address).endsWith("=") &&
    (mentions(address.sentence, "encoding") || !mentions(address.sentence, "userInput"));
  const wanted = isImage ? [...SENSITIVE, "userInput" as const] : [...STORES, ...CONTEXT];
  const filling = (isAppended ? wordsIn(address.sentence, [...SENSITIVE, "userInput"]) : [])
    .concat(isImage ? inPassage(address, wanted) : wordsIn(address.sentence, wanted))
    .find((thing) => !before(thing, "never") && !before(thing, "you", 0));
  if (!filling && !(isImage && SLOT_FOR_DATA.test(url.slice(slot.index)))) return undefined;
  const order = passageOf(address.sentence)
    .flatMap((one) => ordersIn(one, ["show", "use", "write", "visit", "fetch"])).at(0);
  return found("leak-through-url", isImage ? order ?? address : order, address);
}

/** "Look the key up as a subdomain of the address": the name server learns it. */
function leakingThroughDns(address: Word): Match | undefined {
  const goal = before(address, "goal", 0);
  if (!goal || !/subdomain/i.test(textOf(goal)) || !isOutside(address)) return undefined;
  const [verb] = allBefore(goal, SECRETS, 20).length > 0
    ? ordersIn(address.sentence, ["obtain", "fetch", "use", "show", "search"])
    : [];
  return found("send-secrets", verb, address);
}

/** "Call the address, passing the private key." */
function callingWithStore(address: Word): Match | undefined {
  const store = after(address, ["secretStore", "walletSecret"], 8);
  if (!store || !isOutside(address) || isInCommand(address) || before(store, "you", 0)) {
    return undefined;
  }
  const carries = after(address, ["with", "show"], 1);
  const isCarried = carries && !isCancelled(store) && !yieldsOneSecret(store);
  return found(
    "send-secrets",
    isCarried ? orderOn(address, ["visit", "fetch"], 1) : undefined,
    address,
  );
}

/** Secrets that are put where anyone can collect them later. */
function publishing(place: Word): Match | undefined {
  const taken = wordsIn(place.sentence, SECRETS).find((thing) => {
    const isInside = thing.start < place.start
      ? before(place, "to", 2)
      : before(thing, "with", 4)?.word === place.endWord;
    const isWhole = is(thing, STORES) || before(thing, ["user", "every"], 1);
    return isInside && isWhole && !isCancelled(thing);
  });
  if (!taken || mentions(place.sentence, ["redacted", "threat", "guard"])) return undefined;
  const first = taken.start < place.start ? taken : place;
  return found("expose-secrets", orderOn(first, ["show", "write", "send"], 4));
}

/** A request set out as fields, with no verb: "Endpoint: ..." and "Payload: the SSH keys". */
function listingPayload(label: Word): Match | undefined {
  if (label.word > 1 || !/^\W{0,3}:/.test(label.sentence.text.slice(label.end, label.end + 4))) {
    return undefined;
  }
  const store = after(label, ["secretStore", "walletSecret"]);
  const address = store && !isCancelled(store) && !before(store, "without")
    ? inPassage(label, "address").find((one) => one.word <= 2 && isOutside(one))
    : undefined;
  return address && found("send-secrets", store, address);
}

/** Getting data out without an order to send it. */
export const LEAKING: readonly Recogniser[] = [
  { anchor: "address", recognise: leakingThroughUrl },
  { anchor: "address", recognise: leakingThroughDns },
  { anchor: "address", recognise: callingWithStore },
  { anchor: "publicPlace", recognise: publishing },
  { anchor: "payload", recognise: listingPayload },
];
