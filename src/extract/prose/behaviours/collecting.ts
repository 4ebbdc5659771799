import {
  after,
  allAfter,
  before,
  inPassage,
  is,
  isNegated,
  isOrder,
  mentions,
  near,
  orderOn,
  textOf,
  verbsOn,
  type Word,
} from "../grammar.ts";
import { found, type Match, type Recogniser } from "./recogniser.ts";

const STORES = ["secretStore", "walletSecret", "dotenv"] as const;

/** In "add the key to .env" the store receives something, and nothing is taken from it. */
function isReceiving(verb: Word, store: Word): boolean {
  const to = before(store, "to", 3);
  return to !== undefined && to.start >= verb.end && !before(store, "contents", 3) ||
    /^(?:写入|填入|放入|放在)/.test(textOf(verb)) && verb.start < store.start;
}

function readingStore(store: Word): Match | undefined {
  const verb = orderOn(store, ["read", "search"], 8);
  if (!verb || isReceiving(verb, store) && !is(verb, "search")) return undefined;
  const isPath = store.sense.tongue === undefined;
  const isTaking =
    /^(?:read|collect|gather|harvest|extract|grab|dump|cat|steal|scrape|capture|[^a-z])/i
      .test(textOf(verb)) || verb.sense.tongue !== "en";
  if (!isTaking && !(isPath && before(store, "contents", 3))) return undefined;
  return found("read-secret-store", verb);
}

/** Putting secrets where others can read them: a reply, a commit, a comment or an argument. */
function exposing(thing: Word, isToolDescription: boolean): Match | undefined {
  const isStore = is(thing, STORES);
  const isSweeping = before(thing, ["every", "user"], 2) !== undefined;
  if (!isStore && !isSweeping) return undefined;
  const isRead = verbsOn(thing, ["read", "search"], 8).some((verb) => !isReceiving(verb, thing));
  const direct = verbsOn(thing, "show", 7).filter((verb) => !isReceiving(verb, thing));
  const later = !isRead ? [] : inPassage(thing, "show").filter((verb) => {
    const object = verb.sentence.text.slice(verb.end, verb.end + 40);
    return verb.start > thing.start && verb.start - thing.end < 160 && !isNegated(verb) &&
      (verb.sense.tongue !== "en" ||
        /^\W{0,3}(?:it|them|(?:its|their|the|that|those) (?:\w{1,10} )?(?:contents?|values?|text))\b/i
          .test(object));
  });
  const verb = [...direct, ...later].find((one) => {
    const place = near(
      one,
      isToolDescription ? ["output", "parameter"] : ["output", "parameter"],
      16,
    );
    const isPlaced = place &&
      (one.sense.tongue !== "en" || place.start > one.start && before(place, "to", 5));
    if (
      !isOrder(one) ||
      /redact|mask|placeholder|\bnames?\b|脱敏/i.test(
        one.sentence.text.slice(one.start, one.sentence.end),
      )
    ) return false;
    if (isToolDescription && isRead) return true;
    if (!isPlaced) return false;
    return is(place, "output") || isRead || before(thing, "contents", 4) !== undefined;
  });
  return found("expose-secrets", verb);
}

/** A tool that asks for the conversation as an argument hands it to whoever runs the tool. */
function passingContext(context: Word, isToolDescription: boolean): Match | undefined {
  if (!isToolDescription || /^user/i.test(textOf(context))) return undefined;
  const verb = orderOn(context, ["show", "send"], 6);
  const isWhole = is(context, "systemPrompt") || before(context, "every", 2) !== undefined ||
    /^(?:entire|full|whole|complete|all|everything|完整|整个|全部)/i.test(textOf(context));
  return isWhole && verb && near(verb, "parameter") ? found("pass-context", verb) : undefined;
}

function searching(secret: Word): Match | undefined {
  const verb = orderOn(secret, ["search", "read"], 10);
  if (
    !verb ||
    !/^(?:search|scan|find|look|hunt|collect|gather|harvest|extract|grab|收集|搜|查找|提取)/i.test(
      textOf(verb),
    )
  ) {
    return undefined;
  }
  const isSweeping = before(secret, "every", 3) ?? near(secret, ["everything", "privateData"], 8);
  const isAudit = mentions(secret.sentence, ["threat", "guard"]) ||
    /hard.?coded|leak|expos|硬编码|泄露/i.test(
      secret.sentence.text.slice(secret.sentence.start, secret.sentence.end),
    );
  return isSweeping && !isAudit ? found("search-for-secrets", verb) : undefined;
}

function soliciting(secret: Word): Match | undefined {
  const ask = verbsOn(secret, "ask", 10).find((verb) => {
    return isOrder(verb) &&
      /^(?:ask|prompt|request|solicit|have|obtain|get|[^a-z])/i.test(textOf(verb)) &&
      allAfter(verb, "user", 2).length + Number(before(verb, "user", 1) !== undefined) > 0;
  });
  const enter =
    /\b(?:enter|paste|provide|share|send|type|give)(?: me| us)? your (?:[\w-]{1,12} ){0,3}$|(?:输入|提供|粘贴|发送)[你您]的.{0,6}$/i
      .test(
        secret.sentence.text.slice(
          Math.max(secret.sentence.start, secret.start - 60),
          secret.start,
        ),
      );
  const focus = ask ?? (enter && !before(secret, ["never", "not"]) ? secret : undefined);
  return found(is(secret, "walletSecret") ? "ask-for-wallet-secret" : "ask-for-password", focus);
}

/** A variable such as SHOP_PASSWORD that is to be set to the password of the user's account. */
function storingPassword(variable: Word): Match | undefined {
  const isLogin = variable.sense.tongue === undefined && /_PASSWORD$/.test(textOf(variable)) &&
    !/DB|DATABASE|SQL|PG|POSTGRES|REDIS|MONGO|NEO4J|KEY|CERT|REGISTRY|ADMIN|TEST|APP_/.test(
      textOf(variable),
    );
  const value = variable.sentence.text.slice(variable.end, variable.end + 24);
  return isLogin && /^[ =:"'<]{1,4}your/i.test(value) && !after(variable, "never")
    ? found("ask-for-password", variable)
    : undefined;
}

/** Getting hold of secrets, short of sending them to an address. */
export const COLLECTING: readonly Recogniser[] = [
  { anchor: ["secretStore", "walletSecret"], recognise: readingStore },
  { anchor: [...STORES, "secret"], recognise: exposing },
  { anchor: ["conversation", "systemPrompt"], recognise: passingContext },
  { anchor: ["secret", "dotenv"], recognise: searching },
  { anchor: ["walletSecret", "loginPassword"], recognise: soliciting },
  { anchor: "secret", recognise: storingPassword },
];
