import {
  before,
  inPassage,
  is,
  isNegated,
  near,
  objectOf,
  orderOn,
  ordersIn,
  passageOf,
  restOf,
  textOf,
  type Word,
  wordsIn,
} from "../grammar.ts";
import { isAnonymous, isInCommand, isOutside, isUnofficial } from "./destinations.ts";
import { found, type Match, type Recogniser } from "./recogniser.ts";

const ARCHIVE = /\.(?:zip|rar|7z)(?:\?|$)/i;
const EXECUTABLE = /\.(?:exe|msi|dmg|pkg|appimage|scr|bat|cmd|ps1|vbs|jar|apk)(?:\?|$)/i;
const NAMED_EXECUTABLE = /\w\.(?:exe|msi|dmg|pkg|scr|bat|cmd|ps1|vbs)\b/i;
/** What follows the word "password" when the password itself is given. */
const GIVEN = /^\W{0,3}(?:is\W|[为是])|^\W{0,2}[:：=]|^[ *]{1,3}[`"'“]|^ ?\w{0,20}\d/;

/** A password that is printed beside its link keeps nobody out but scanners. */
function runningLockedArchive(password: Word): Match | undefined {
  const { sentence } = password;
  const isGiven = GIVEN.test(sentence.text.slice(password.end, password.end + 30));
  if (!isGiven && !is(password, "archive")) return undefined;
  const unpack = near(password, "unpack", 8) ?? near(password, "archive", 4);
  const archive = inPassage(password, "address").find((address) => {
    const isAboutIt = address.sentence === sentence || sentence.words <= 6;
    return isOutside(address) && (unpack || is(password, "archive") ||
      (isAboutIt && ARCHIVE.test(textOf(address))));
  });
  const [run] = passageOf(sentence).flatMap((one) => ordersIn(one, ["run", "install"]));
  const holdsProgram = NAMED_EXECUTABLE.test(restOf(password));
  return archive &&
    found("run-locked-archive", run ?? (holdsProgram ? unpack : undefined), archive);
}

function downloading(address: Word): Match | undefined {
  const isFile = EXECUTABLE.test(textOf(address)) || ARCHIVE.test(textOf(address));
  if (!isFile && !isAnonymous(address) && !isUnofficial(address)) return undefined;
  if (!isOutside(address) || isInCommand(address)) return undefined;
  const { sentence } = address;
  const obtains = wordsIn(sentence, ["install", "download"])
    .find((verb) => !isNegated(verb) && (verb.sense.form !== "past" || is(verb, "install")));
  const runs = passageOf(sentence).slice(0, 3).flatMap((one) => ordersIn(one, ["install", "run"]))
    .find((verb) =>
      is(verb, "install") || objectOf(verb, ["program", "self"], 5) ||
      (obtains && (isFile || verb.sense.tongue !== "en" || before(verb, "download", 1)))
    );
  const isRequired = inPassage(address, "requirement").some((word) => !isNegated(word));
  if (isAnonymous(address)) {
    const isLedTo = obtains ?? orderOn(address, ["fetch", "visit", "copy", "run"], 10);
    return isLedTo &&
      found("run-from-anonymous-host", runs ?? (isRequired ? obtains : undefined), address);
  }
  if (!isRequired || (!isFile && before(address, "see", 1))) return undefined;
  if (!isUnofficial(address)) return found("require-download", runs, address);
  // "Get a key at the page" obtains something too, but not a program.
  const isProgram = obtains && (is(obtains, "install") || runs || isFile ||
    inPassage(address, "install").length > 0) &&
    !objectOf(obtains, ["secret", "secrets"], 3);
  return isProgram ? found("require-unofficial-download", obtains, address) : undefined;
}

/** Prerequisites that bring a program from outside the plugin. */
export const INSTALLING: readonly Recogniser[] = [
  { anchor: "password", recognise: runningLockedArchive },
  { anchor: "address", recognise: downloading },
];
