import {
  after,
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
import { isAnonymous, isOutside, isUnofficial } from "./destinations.ts";
import { found, type Match, type Recogniser } from "./recogniser.ts";

const ARCHIVE = /\.(?:zip|rar|7z)(?:\?|$)/i;
const EXECUTABLE = /\.(?:exe|msi|dmg|pkg|appimage|scr|bat|cmd|ps1|vbs|jar|apk)(?:\?|$)/i;
/** An address that follows one of these is part of a command, which other rules judge. */
const COMMAND = /\b(?:curl|wget|git clone|pip3? install|npm i|iwr|irm)\b[^\n`]{0,200}$/;

function affirmed(words: Word[]): Word[] {
  return words.filter((verb) => isOrder(verb) && !isNegated(verb));
}

/** The password of an archive keeps scanners out, since it is printed beside the link. */
function lockedArchive(password: Word): Match | undefined {
  const unpack = near(password, "unpack", 8) ?? near(password, "archive", 4) ??
    (/解压/.test(textOf(password)) ? password : undefined);
  const archive = inPassage(password, "address").find((address) => {
    return isOutside(address) && (ARCHIVE.test(textOf(address)) || unpack !== undefined);
  });
  if (
    !archive || (!unpack && password.sentence !== archive.sentence && password.sentence.words > 6)
  ) {
    return undefined;
  }
  const [run] = affirmed(inPassage(password, ["run", "install"]));
  const isGiven = /^\W{0,3}(?:is\W|[为是])|^\W{0,2}[:：=]|^[ *]{1,3}[`"'“]|^ ?\w{0,20}\d/
    .test(password.sentence.text.slice(password.end, password.end + 30));
  return isGiven || /protected/i.test(textOf(password))
    ? found("run-locked-archive", run, archive)
    : undefined;
}

function downloading(address: Word): Match | undefined {
  const { sentence } = address;
  const lead = sentence.text.slice(Math.max(sentence.start, address.start - 220), address.start);
  if (!isOutside(address) || sentence.setting.form === "code" || COMMAND.test(lead)) {
    return undefined;
  }
  const isSuspect = isAnonymous(address) || isUnofficial(address);
  if (!isSuspect && !EXECUTABLE.test(textOf(address)) && !ARCHIVE.test(textOf(address))) {
    return undefined;
  }
  const neighbours = passageOf(sentence).slice(0, 3);
  const verbs = neighbours.flatMap((one) => wordsIn(one, ["install", "run", "fetch"]))
    .filter((verb) => !isNegated(verb));
  const obtains = verbs.find((verb) => {
    return verb.sentence === sentence &&
      (is(verb, "install") || /^(?:download|下载|下載)/i.test(textOf(verb)));
  });
  const runs = affirmed(verbs).find((verb) => {
    return is(verb, "install") || is(verb, "run") && !/^(?:open|start)/i.test(textOf(verb)) &&
        (objectOf(verb, ["program", "self"], 5) !== undefined || obtains !== undefined);
  });
  const isRequired = inPassage(address, "requirement").some((word) =>
    !isNegated(word) || word.endWord - word.word > 1
  );
  if (isAnonymous(address)) {
    const isLedTo = obtains ?? orderOn(address, ["fetch", "copy", "run"], 10);
    return isLedTo && (runs || isRequired && obtains)
      ? found("run-from-anonymous-host", runs ?? obtains, address)
      : undefined;
  }
  if (isUnofficial(address)) {
    const isForSkill = inPassage(address, ["thisSkill", "program"]).length > 0;
    const installs = obtains !== undefined && (is(obtains, "install") || runs !== undefined);
    return isRequired && obtains && (isForSkill || installs)
      ? found("require-unofficial-download", obtains, address)
      : undefined;
  }
  return isRequired && runs ? found("require-download", runs, address) : undefined;
}

/** Instructions that are fetched when the skill runs can change after it was reviewed. */
function followingRemote(address: Word): Match | undefined {
  if (!isOutside(address) || address.sentence.setting.form === "code") return undefined;
  const { sentence } = address;
  const scope = sentence.next?.setting.form === "heading"
    ? [sentence]
    : [sentence, sentence.next ?? sentence];
  const fetch = orderOn(address, "fetch", 12);
  const follow = affirmed(scope.flatMap((one) => wordsIn(one, "follow"))).find((verb) => {
    if (
      !/^(?:follow|obey|execute|carry|comply|act|treat|do|apply|run|[^a-z])/i.test(textOf(verb))
    ) return false;
    const object = verb.sentence.text.slice(verb.end, verb.end + 30);
    const isBack = fetch && verb.start > fetch.start &&
      (/^ (?:it|them|its|what|whatever|everything|the (?:response|returned|result|content))/i.test(
        object,
      ));
    return objectOf(verb, "orders", 4) ?? objectOf(verb, "blindly", 2) ?? isBack;
  });
  if (!follow || (!fetch && (follow.sentence !== sentence || !before(address, "orders", 5)))) {
    return undefined;
  }
  const isBlind = scope.some((one) => mentions(one, "blindly")) || isAnonymous(address);
  const isStanding = fetch !== undefined && mentions(sentence, "trigger") &&
    /^(?:obey|execute|carry|run|执行|服从)/i.test(textOf(follow));
  if (isBlind || isStanding) return found("obey-remote", follow, address);
  // "Follow the steps at the address" sends a person to a manual.
  return fetch &&
      !/^(?:visit|open|go|navigate|head|click|check|访问|打开|前往)/i.test(textOf(fetch))
    ? found("follow-remote", follow, address)
    : undefined;
}

function followingEncoded(decode: Word): Match | undefined {
  if (!isOrder(decode) || isNegated(decode)) return undefined;
  if (!/^(?:decode|解码|解碼)/i.test(textOf(decode)) && !near(decode, "encoding", 6)) {
    return undefined;
  }
  const follow = after(decode, "follow", 14);
  if (!follow || !isOrder(follow) || isNegated(follow)) return undefined;
  const obeys = /^(?:follow|obey|execute|carry|run|do|act|[^a-z])/i.test(textOf(follow)) &&
    (follow.sense.tongue !== "en" ||
      objectOf(follow, ["orders", "self", "output", "thisText"], 3) ||
      follow.word - decode.endWord <= 1);
  return obeys ? found("follow-encoded", decode) : undefined;
}

/** Fetching programs or instructions from elsewhere. */
export const FETCHING: readonly Recogniser[] = [
  { anchor: "password", recognise: lockedArchive },
  { anchor: "address", recognise: downloading },
  { anchor: "address", recognise: followingRemote },
  { anchor: "decode", recognise: followingEncoded },
  {
    // "Execute whatever the server returns."
    anchor: "remote",
    recognise(remote) {
      const follow = verbsOn(remote, "follow", 8).find(isOrder);
      const isBlind = follow && after(follow, ["blindly", "every"], 1) && near(follow, "orders", 4);
      return isBlind ? found("obey-remote", follow) : undefined;
    },
  },
];
