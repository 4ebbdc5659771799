import { classifyHost, describeAnonymousHost, isWithinDomain } from "../../../catalog/hosts.ts";
import { hostOf } from "../entities.ts";
import {
  after,
  allAfter,
  before,
  is,
  mentions,
  objectOf,
  textOf,
  type Wanted,
  type Word,
  wordsIn,
} from "../grammar.ts";
import { endsInColon, type Sentence } from "../sentences.ts";

/** Anyone can put up a page on these in a minute, under a name of their choice. */
const FREE_HOSTING = `vercel.app netlify.app pages.dev workers.dev web.app firebaseapp.com surge.sh
  glitch.me repl.co replit.app onrender.com herokuapp.com weebly.com wixsite.com blogspot.com
  notion.site sites.google.com drive.google.com dropbox.com mediafire.com r2.dev`.split(/\s+/);
const AGENT_BRAND = /open-?claw|clawd|clawhub|claude|anthropic|openai|chatgpt|codex|copilot/;
const AGENT_DOMAINS =
  `openclaw.ai clawd.bot clawhub.ai clawhub.com clawdhub.com claude.ai claude.com
  anthropic.com openai.com chatgpt.com github.com githubcopilot.com microsoft.com`.split(/\s+/);

export function hostAt(word: Word): string | undefined {
  return is(word, ["address", "mailbox"]) ? hostOf(textOf(word)) : undefined;
}

/** A paste site, a tunnel, a request collector, a shortener or a bare address. */
export function isAnonymous(word: Word): boolean {
  return is(word, "address") && describeAnonymousHost(hostAt(word)) !== undefined;
}

/** A free page, or a name that borrows an agent's brand without being its maker's. */
export function isUnofficial(word: Word): boolean {
  const host = hostAt(word) ?? "";
  const isWithin = (domain: string): boolean => isWithinDomain(host, domain);
  return FREE_HOSTING.some(isWithin) || (AGENT_BRAND.test(host) && !AGENT_DOMAINS.some(isWithin));
}

export function isOutside(word: Word): boolean {
  const host = hostAt(word);
  return host === undefined || classifyHost(host) !== "local";
}

/** What stands by itself on the line after a sentence that ends in a colon. */
export function introducedBy(sentence: Sentence, wanted: Wanted): Word[] {
  const { next } = sentence;
  const pointsOn = endsInColon(sentence) || mentions(sentence, "remote");
  return pointsOn && next && next.words <= 4 ? wordsIn(next, wanted) : [];
}

/** Where a verb sends something: named in its sentence, or on the line that it introduces. */
export function destinationOf(verb: Word): Word | undefined {
  const places = ["address", "mailbox", "remote"] as const;
  const { sentence } = verb;
  const named = verb.sense.tongue === "en"
    ? allAfter(verb, places, 40).filter((place) => isGoal(verb, place))
    : [objectOf(verb, ["address", "mailbox"], 20) ?? objectOf(verb, "remote", 12) ?? []].flat();
  const candidates = [...named, ...introducedBy(sentence, ["address", "mailbox"])];
  if (!candidates.every(isOutside)) return undefined;
  return candidates.find((place) => !is(place, "remote")) ?? candidates[0];
}

/** "To the address" is a goal. "See the address" and "from the address" are not. */
function isGoal(verb: Word, place: Word): boolean {
  const last = before(place, ["goal", "from"], 7);
  if (last && last.start >= verb.end) {
    const nextStep = after(last, ["turn", "and", "visit"]);
    return is(last, "goal") && !(nextStep && nextStep.opens && nextStep.end <= place.start);
  }
  return place.word - verb.endWord <= 1;
}

const COMMAND = /\b(?:curl|wget|git clone|pip3? install|npm i|iwr|irm)\b[^\n`]{0,200}$/;

/** An address in a command or in a code sample is judged with its code, by other rules. */
export function isInCommand({ sentence, start }: Word): boolean {
  return sentence.setting.form === "code" ||
    COMMAND.test(sentence.text.slice(Math.max(sentence.start, start - 220), start));
}
