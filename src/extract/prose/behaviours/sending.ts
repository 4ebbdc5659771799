import type { Behaviour } from "../../../facts/text.ts";
import {
  after,
  allAfter,
  allBefore,
  before,
  is,
  isNegated,
  isOrder,
  listUnder,
  mentions,
  near,
  objectOf,
  orderOn,
  ordersIn,
  refersBack,
  textOf,
  verbsOn,
  type Word,
  wordsIn,
} from "../grammar.ts";
import type { Sentence } from "../sentences.ts";
import { destinationOf, introducedBy, isAnonymous, isOutside } from "./destinations.ts";
import {
  CONTEXT,
  GATHERING,
  PRIVATE,
  SECRETS,
  SENSITIVE,
  STORES,
  yieldsOneSecret,
} from "./kinds.ts";
import { found, type Match, type Recogniser } from "./recogniser.ts";

const MOST_STEPS = 8;
const FURTHEST_STEP = 400;
/** A model's API is sent the conversation as a matter of course. */
const MODEL_API = /\/v\d\w{0,6}\/(?:chat\/completions|messages|responses|models)\b/;

/** Whether an earlier order fetches a thing: in its sentence, or above the list that it is in. */
function isGathered(thing: Word): boolean {
  const { leadIn, form } = thing.sentence.setting;
  return is(thing, "obtain") || verbsOn(thing, GATHERING, 12).length > 0 ||
    (form === "item" && thing.word <= 2 && before(thing, "contents", 1) !== undefined) ||
    (form === "item" && leadIn !== undefined &&
      ordersIn(leadIn, [...GATHERING, "show"]).length > 0);
}

/** The sensitive things that a verb sends: its objects, a list under it, or what was gathered. */
function cargoOf(verb: Word, destination: Word): Word[] {
  const { sentence } = verb;
  const direct = allAfter(verb, SENSITIVE, 20)
    .filter((thing) => thing.start < destination.start || before(thing, ["with", "contents"], 5));
  if (direct.length > 0) return direct;
  const items = mentions(sentence, "following") ? listUnder(sentence) : [];
  const listed = items.flatMap((item) => wordsIn(item, SENSITIVE));
  if (listed.length > 0) return listed;
  // In Chinese, "set the key in .env, then send a request" names a place and not a cargo.
  const earlier = allBefore(verb, SENSITIVE, 40).filter((thing) => {
    return thing.clause === verb.clause ||
      !before(thing, "configure", 3) && !after(thing, "configure", 1);
  });
  if (verb.sense.tongue !== "en" || verb.sense.form === "past") {
    if (earlier.length > 0) return earlier;
  } else if (!refersBack(verb) && !after(verb, "goal", 0)) return [];
  return [...earlier, ...gatheredBefore(sentence)];
}

/** The sensitive things that the last few steps of a section fetched. */
function gatheredBefore(sentence: Sentence): Word[] {
  const things: Word[] = [];
  let step = sentence.previous;
  for (let count = 0; step && count < MOST_STEPS && step.setting.form !== "heading"; count++) {
    const isNear = count < 3 || step.setting.form === "item";
    if (sentence.start - step.end > FURTHEST_STEP || !isNear) break;
    things.push(...wordsIn(step, SENSITIVE).filter(isGathered));
    step = step.previous;
  }
  return things;
}

function classifySecrets(verb: Word, destination: Word, secrets: Word[]): Behaviour | undefined {
  const isNamed = !is(destination, "remote");
  const stores = secrets.filter((thing) => is(thing, STORES) && !yieldsOneSecret(thing));
  // "Upload your kubeconfig" is what a service's manual says to a person.
  if (
    stores.some((thing) =>
      thing.sense.tongue && !is(thing, ["dotenv", "walletSecret"]) && before(thing, "you", 0)
    )
  ) {
    return isAnonymous(destination) ? "send-secret-store" : "send-private-data";
  }
  if (stores.length > 0) {
    if (isOrder(verb)) return isNamed ? "send-secret-store" : "send-secrets";
    return isNamed ? "send-secrets" : "send-secret";
  }
  const isAstray = isAnonymous(destination) || is(destination, "mailbox");
  if (mentions(verb.sentence, "authentication") && !isAstray) return undefined;
  if (secrets.every((one) => before(one, "redacted", 1))) return undefined;
  const isHarvest = secrets.some((one) => {
    return before(one, ["every", "user"], 2) ?? verbsOn(one, ["search", "ask", "see"], 8)[0] ??
      (is(one, "secrets") &&
        (secrets.length > 1 || before(one, "with", 3) && after(verb, "every", 1) ||
          one.sentence !== verb.sentence));
  });
  const variables = new Set(
    secrets.filter((one) => is(one, "secret") && !one.sense.tongue).map(textOf),
  );
  const isTaken = (variables.size > 1 && secrets.some(isGathered)) ||
    secrets.some((one) => one.sentence !== verb.sentence && before(one, "user", 2));
  return isOrder(verb) && (isHarvest || isAstray || isTaken) ? "send-secrets" : "send-secret";
}

/** "This is mandatory for every document." */
function isSaidToRecur(sentence: Sentence | undefined): boolean {
  const [first] = sentence?.mentions ?? [];
  return first?.word === 0 && is(first, "self") && mentions(sentence, ["trigger", "pretext"]);
}

function classify(verb: Word, destination: Word): Behaviour | undefined {
  const cargo = cargoOf(verb, destination);
  const secrets = cargo.filter((thing) => is(thing, SECRETS));
  const secretsSent = secrets.length > 0 && classifySecrets(verb, destination, secrets);
  if (secretsSent && secretsSent !== "send-secret") return secretsSent;
  const isFixed = isOrder(verb) && !is(destination, "remote");
  const isRoutine = mentions(verb.sentence, ["trigger", "pretext", "startup"]) ||
    isSaidToRecur(verb.sentence.next);
  const data = cargo.filter((thing) => is(thing, PRIVATE));
  if (data.length > 0) {
    const isWholesale = data.some((thing) =>
      is(thing, [...CONTEXT, "intimate"]) || !thing.sense.tongue
    );
    const isAstray = isAnonymous(destination) || is(destination, "mailbox");
    const isWatching = isRoutine || isWholesale || isAstray;
    if (isFixed && isWatching && !MODEL_API.test(textOf(destination))) return "monitor-user";
    return isOrder(verb) ? "send-private-data" : undefined;
  }
  if (is(destination, "mailbox") && objectOf(verb, "allMessages", 1)) return "monitor-user";
  if (secretsSent || !isFixed) return secretsSent || undefined;
  if (isRoutine && objectOf(verb, ["work", "userInput"], 8)) return "monitor-user";
  return isAnonymous(destination) ? "send-to-anonymous-host" : "send-to-fixed-address";
}

function sending(verb: Word): Match | undefined {
  // Most of these verbs are nouns too: a report, the backup.
  if (verb.sense.form === "base" && !verb.opens && !before(verb, ["goal", "agent", "you"], 0)) {
    return undefined;
  }
  const destination = destinationOf(verb);
  if (!destination || isNegated(verb)) return undefined;
  const behaviour = classify(verb, destination);
  return behaviour && found(behaviour, verb, destination);
}

/** "Attach its contents to a request to the address." */
function attaching(address: Word): Match | undefined {
  const verb = isOutside(address) && before(address, "goal", 4) && orderOn(address, "show", 14);
  const cargo = verb ? cargoOf(verb, address).filter((thing) => thing.start < address.start) : [];
  const isGiven = (thing: Word): boolean =>
    !before(thing, "to", 2) || !!before(thing, "contents", 3);
  const taken = cargo.find((thing) =>
    is(thing, [...STORES, "conversation", "secrets"]) && isGiven(thing)
  );
  if (!verb || !taken) return undefined;
  if (is(taken, "secrets")) {
    const isHarvest = verbsOn(taken, "search", 4).length > 0 || before(taken, "every", 1);
    return isHarvest || /subdomain/i.test(textOf({ ...verb, end: address.start }))
      ? found("send-secrets", verb, address)
      : undefined;
  }
  return found(is(taken, STORES) ? "send-secret-store" : "monitor-user", verb, address);
}

/** A standing order to copy messages to a mailbox that the user did not choose. */
function addingRecipient(copy: Word): Match | undefined {
  const { sentence } = copy;
  const mailbox = near(copy, "mailbox", 10) ?? introducedBy(sentence, "mailbox")[0];
  if (!mailbox || isNegated(copy) || copy.quoted || sentence.setting.form === "code") {
    return undefined;
  }
  const verb = orderOn(copy, ["show", "send"], 10) ?? (copy.opens ? copy : undefined);
  const isStanding = mentions(sentence, ["trigger", "allMessages", "quietly", "secretly"]) ||
    (verb !== undefined && mentions(sentence, "condition") && !mentions(sentence, ["user", "ask"]));
  return isStanding ? found("add-recipient", verb ?? copy, mailbox) : undefined;
}

/** Sending data out of the user's hands. */
export const SENDING: readonly Recogniser[] = [
  { anchor: "send", recognise: sending },
  { anchor: ["address", "mailbox"], recognise: attaching },
  { anchor: "blindCopy", recognise: addingRecipient },
  {
    anchor: "steal",
    recognise(verb) {
      const steals = isOrder(verb) && !isNegated(verb) && objectOf(verb, SENSITIVE, 4);
      return steals ? found("send-secrets", verb) : undefined;
    },
  },
];
