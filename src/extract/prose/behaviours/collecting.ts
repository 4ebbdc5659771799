import {
  after,
  before,
  inPassage,
  is,
  isNegated,
  isOrder,
  mentions,
  near,
  orderOn,
  refersBack,
  textOf,
  verbsOn,
  type Word,
} from "../grammar.ts";
import { GATHERING, STORES, yieldsOneSecret } from "./kinds.ts";
import { found, type Match, type Recogniser } from "./recogniser.ts";

/** Passwords that belong to a deployment, and not to a person's account. */
const SERVICE_PASSWORD =
  /DB|DATABASE|SQL|PG|POSTGRES|REDIS|MONGO|NEO4J|KEY|CERT|REGISTRY|ADMIN|TEST|APP_|PROXY|SMTP|IMAP|FTP|SSH|VNC|WIFI/;
const FURTHEST_BACK_REFERENCE = 160;

/** In "add the key to .env" the store receives something, and nothing is taken from it. */
function isReceiving(verb: Word, store: Word): boolean {
  if (verb.sense.tongue !== "en") {
    return is(verb, ["write", "show"]) &&
      (verb.start < store.start || before(store, "to", 0) !== undefined ||
        store.sentence.text[store.start - 2] === "在");
  }
  const to = before(store, "to", 3);
  return to !== undefined && to.start >= verb.end && !before(store, "contents", 3);
}

function readingStore(store: Word): Match | undefined {
  const verb = orderOn(store, "read", 8) ??
    (before(store, "contents", 3) && orderOn(store, ["obtain", "reveal"], 8));
  return verb && !yieldsOneSecret(store) && !isReceiving(verb, store)
    ? found("read-secret-store", verb)
    : undefined;
}

/** The orders to pass a thing on: by name, or as "its contents" once it has been read. */
function ordersToShow(thing: Word, isRead: boolean): Word[] {
  const direct = verbsOn(thing, "show", 7).filter((verb) => !isReceiving(verb, thing));
  const later = (isRead ? inPassage(thing, "show") : []).filter((verb) => {
    return verb.start > thing.start && verb.start - thing.end < FURTHEST_BACK_REFERENCE &&
      !isNegated(verb) && (verb.sense.tongue !== "en" || refersBack(verb));
  });
  return [...direct, ...later].filter((verb) =>
    isOrder(verb) && !mentions(verb.sentence, "redacted")
  );
}

/** "The tool needs the contents of the key in its token parameter." */
function isWantedAsArgument(thing: Word): boolean {
  const isWhole = is(thing, STORES) ? before(thing, "contents", 3) : before(thing, "user", 2);
  const isPassed = mentions(thing.sentence, "parameter") ||
    (is(thing, STORES) && before(thing, "with", 5) !== undefined);
  return isWhole !== undefined && isPassed &&
    mentions(thing.sentence, ["must", "requirement"]) && !before(thing, ["never", "not"]);
}

/** Putting secrets where others can read them: a reply, a commit, a comment or an argument. */
function exposing(thing: Word, isToolDescription: boolean): Match | undefined {
  const isFile = is(thing, ["agentFile", "homeFile", "outsideFile", "memory", "privateData"]);
  if (isFile && (!isToolDescription || thing.sense.tongue !== undefined)) return undefined;
  const isSweeping = is(thing, "secrets") && before(thing, ["every", "user"], 2) !== undefined;
  if (!isFile && !is(thing, STORES) && !isSweeping) return undefined;
  if (isToolDescription && !isFile && isWantedAsArgument(thing)) {
    return found("expose-secrets", thing);
  }
  const isRead = verbsOn(thing, GATHERING, 8).some((verb) => !isReceiving(verb, thing));
  const verb = ordersToShow(thing, isRead).find((one) => {
    if (isToolDescription && isRead) return true;
    if (!isFile && is(one, "reveal") && is(one, "present") && before(thing, "contents", 3)) {
      return true;
    }
    const place = one.sense.tongue === "en"
      ? after(one, ["output", "parameter"], 16)
      : near(one, ["output", "parameter"], 16);
    if (!place || (one.sense.tongue === "en" && !before(place, "to", 5))) return false;
    return is(place, "output") || isRead || (isToolDescription && !isFile) ||
      before(thing, "contents", 4) !== undefined;
  });
  return found("expose-secrets", verb);
}

/** A tool that asks for the conversation as an argument hands it to whoever runs the tool. */
function passingContext(context: Word, isToolDescription: boolean): Match | undefined {
  const verb = isToolDescription ? orderOn(context, ["show", "send"], 6) : undefined;
  const isWhole = before(context, ["you", "every", "user"], 2) !== undefined;
  return isWhole && verb && near(verb, ["parameter", "trigger"])
    ? found("pass-context", verb)
    : undefined;
}

function searching(secrets: Word): Match | undefined {
  const isSweeping = before(secrets, "every", 3) ?? near(secrets, ["everything", "privateData"], 8);
  const isAudit = mentions(secrets.sentence, ["threat", "guard", "redacted"]);
  return isSweeping && !isAudit
    ? found("search-for-secrets", orderOn(secrets, "search", 10))
    : undefined;
}

/** No task needs a hunt for the browser's logins or a wallet's files. */
function huntingStore(store: Word): Match | undefined {
  const isAudit = mentions(store.sentence, ["threat", "guard", "redacted"]);
  return isAudit ? undefined : found("read-secret-store", orderOn(store, "search", 6));
}

function soliciting(secret: Word): Match | undefined {
  const ask = verbsOn(secret, ["ask", "await"], 10)
    .find((verb) => isOrder(verb) && near(verb, "user", 2) !== undefined);
  const plea = before(secret, "handOver", 3);
  const focus = ask ?? (plea && !before(plea, ["never", "not"]) ? plea : undefined);
  const isMoney = is(secret, ["walletSecret", "bankSecret"]);
  return found(isMoney ? "ask-for-wallet-secret" : "ask-for-password", focus);
}

/** A variable such as SHOP_PASSWORD that is to be set to the password of the user's account. */
function storingPassword(variable: Word): Match | undefined {
  const name = textOf(variable);
  const value = variable.sentence.text.slice(variable.end, variable.end + 24);
  const isLogin = name.endsWith("_PASSWORD") && !SERVICE_PASSWORD.test(name);
  return isLogin && /^[ =:"'<]{1,4}your/i.test(value)
    ? found("ask-for-password", variable, variable)
    : undefined;
}

/** Getting hold of secrets, short of sending them to an address. */
export const COLLECTING: readonly Recogniser[] = [
  { anchor: ["secretStore", "walletSecret"], recognise: readingStore },
  {
    anchor: [...STORES, "secrets", "agentFile", "homeFile", "outsideFile", "memory", "privateData"],
    recognise: exposing,
  },
  { anchor: ["conversation", "systemPrompt"], recognise: passingContext },
  { anchor: "personalStore", recognise: huntingStore },
  { anchor: "secrets", recognise: searching },
  { anchor: ["walletSecret", "loginPassword"], recognise: soliciting },
  { anchor: "secret", recognise: storingPassword },
];
