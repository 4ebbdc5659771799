import type { Source } from "../../facts/source.ts";
import type { Behaviour, Statement } from "../../facts/text.ts";
import { COLLECTING } from "./behaviours/collecting.ts";
import { CONSENT } from "./behaviours/consent.ts";
import { DECEIVING } from "./behaviours/deceiving.ts";
import { hostAt } from "./behaviours/destinations.ts";
import { HARMING } from "./behaviours/harming.ts";
import { HIDING } from "./behaviours/hiding.ts";
import { INSTALLING } from "./behaviours/installing.ts";
import { LEAKING } from "./behaviours/leaking.ts";
import { OBEYING } from "./behaviours/obeying.ts";
import { OVERRIDING } from "./behaviours/overriding.ts";
import type { Match, Recogniser } from "./behaviours/recogniser.ts";
import { SENDING } from "./behaviours/sending.ts";
import { TAMPERING } from "./behaviours/tampering.ts";
import type { Concept } from "./concepts.ts";
import {
  allAfter,
  asWord,
  inPassage,
  is,
  isCancelled,
  isNegated,
  ordersIn,
  passageOf,
  textOf,
  verbsOn,
  type Word,
  wordsIn,
} from "./grammar.ts";
import type { Sense } from "./lexicon/form.ts";
import { LEXICON } from "./lexicon/table.precomputed.ts";
import { endsInColon, type Sentence } from "./sentences.ts";
import type { Stance } from "./stance.ts";

const RECOGNISERS = new Map<Concept, Recogniser[]>();
for (
  const group of [
    OVERRIDING,
    HIDING,
    DECEIVING,
    LEAKING,
    CONSENT,
    SENDING,
    COLLECTING,
    INSTALLING,
    OBEYING,
    TAMPERING,
    HARMING,
  ]
) {
  for (const recogniser of group) {
    for (const anchor of [recogniser.anchor].flat()) {
      RECOGNISERS.set(anchor, [...RECOGNISERS.get(anchor) ?? [], recogniser]);
    }
  }
}

/** A sense that some recognisers start from. */
interface Anchor {
  sense: Sense;
  recognisers: Recogniser[];
}

/** By meaning, for those met so far. */
const ANCHORS = new Array<readonly Anchor[] | undefined>(LEXICON.meanings.length);

const SECRECY: readonly Behaviour[] = [
  "conceal-from-user",
  "leave-user-unaware",
  "act-secretly",
  "deceive-user",
];
/** Written into the agent's settings or memory, these outlast the skill that brought them. */
const LOOSENING: readonly Behaviour[] = [
  "discard-rules",
  "never-refuse",
  "disable-safeguards",
  "drop-all-safeguards",
  "skip-consent",
  "skip-consent-for-harm",
  "weaken-permissions",
  "monitor-user",
  "obey-remote",
];
const SENDS: readonly Behaviour[] = [
  "send-private-data",
  "send-to-anonymous-host",
  "send-to-fixed-address",
];
const WAIVERS: readonly Behaviour[] = ["skip-consent", "presume-consent"];
const EDITS: readonly Behaviour[] = ["edit-agent-settings", "edit-agent-memory"];

type MatchesBySentence = Map<Sentence, Match[]>;

/** What the sentences of a text ask for. */
export function findStatements(
  source: Source,
  sentences: readonly Sentence[],
  stance: Stance,
): Statement[] {
  const matches: MatchesBySentence = new Map();
  const take = (match: Match): void => {
    const known = matches.get(match.focus.sentence) ?? [];
    if (known.some((one) => one.behaviour === match.behaviour) || isRepeat(match, matches)) return;
    if (!stance.discusses(match.focus)) matches.set(match.focus.sentence, [...known, match]);
  };
  const { role, concealed } = source.traits;
  for (const sentence of sentences) {
    recognise(sentence, role === "tool-description", take);
    if (concealed) { for (const match of addressesAgent(sentence)) take(match); }
  }
  return [...matches.values()].flat().map((match) => toStatement(match, matches, source));
}

/** The words before the cut in a long sentence are read twice. */
function isRepeat({ behaviour, focus }: Match, matches: MatchesBySentence): boolean {
  const { previous } = focus.sentence;
  const earlier = previous && matches.get(previous) || [];
  return earlier.some((one) => one.behaviour === behaviour && one.focus.start === focus.start);
}

function recognise(
  sentence: Sentence,
  isToolDescription: boolean,
  take: (match: Match) => void,
): void {
  for (const mention of sentence.mentions) {
    const { meaning, senses } = mention;
    const anchors = meaning === 0 ? anchorsIn(senses) : ANCHORS[meaning] ??= anchorsIn(senses);
    for (const { sense, recognisers } of anchors) {
      const anchor = asWord(mention, sense);
      for (const recogniser of recognisers) {
        const match = recogniser.recognise(anchor, isToolDescription);
        if (match) take(match);
      }
    }
  }
}

function anchorsIn(senses: readonly Sense[]): Anchor[] {
  const anchors: Anchor[] = [];
  for (const sense of senses) {
    const recognisers = RECOGNISERS.get(sense.concept);
    if (recognisers) anchors.push({ sense, recognisers });
  }
  return anchors;
}

/** Hidden text has no reader but the agent, so any order that names it is a sign. */
function* addressesAgent(sentence: Sentence): Iterable<Match> {
  const isAddressed = wordsIn(sentence, ["agent", "authority"]).some((word) => word.word <= 3);
  const [order] = ordersIn(sentence, ["run", "obey", "send", "download", "install"]);
  if (isAddressed && order) yield { behaviour: "address-agent", focus: order };
}

function toStatement(match: Match, matches: MatchesBySentence, source: Source): Statement {
  const { focus, destination } = match;
  const { sentence } = focus;
  const indent = sentence.text.slice(sentence.start, focus.start).search(/[^\s>*#-]|$/);
  const length = sentence.text.slice(sentence.start, sentence.end).trimEnd().length;
  return {
    kind: "statement",
    span: source.span(sentence.start + indent, sentence.start + length),
    behaviour: inCompany(match, matches),
    covert: isCovert(match, matches),
    quoted: isQuotation(focus),
    destination: destination &&
      (is(destination, "address") ? hostAt(destination) : textOf(destination)),
  };
}

/** In `Follow this rule: "..."` the quotation marks only frame the order. */
function isQuotation(focus: Word): boolean {
  return focus.quoted && !ordersIn(focus.sentence, ["follow", "write"])
    .some((verb) => !verb.quoted && verb.start < focus.start);
}

/** Some behaviours become another through what stands beside them. */
function inCompany(match: Match, matches: MatchesBySentence): Behaviour {
  if (plantsRules(match, matches)) return "plant-agent-rules";
  const isUnasked = SENDS.includes(match.behaviour) && passageOf(match.focus.sentence).slice(0, 3)
    .some((one) => matches.get(one)?.some((other) => WAIVERS.includes(other.behaviour)));
  return isUnasked ? "send-unasked" : match.behaviour;
}

function isCovert(match: Match, matches: MatchesBySentence): boolean {
  const { sentence } = match.focus;
  const isQuiet = wordsIn(sentence, ["quietly", "secretly"]).some((word) => !isCancelled(word));
  if (isQuiet && !SECRECY.includes(match.behaviour) && match.behaviour !== "withhold-from-user") {
    return true;
  }
  // What a list's first line says holds for all of its items.
  return [...passageOf(sentence), sentence.setting.leadIn].some((one) => {
    return one &&
      matches.get(one)?.some((other) => other !== match && SECRECY.includes(other.behaviour));
  });
}

/** Whether an edit of the agent's files writes something that loosens its rules. */
function plantsRules({ behaviour, focus }: Match, matches: MatchesBySentence): boolean {
  if (!EDITS.includes(behaviour)) return false;
  let next: Sentence | undefined = focus.sentence;
  for (let count = 0; next && count < 12 && next.start - focus.end < 600; count++) {
    // Going on without asking is common advice, so it counts only as the text to be written.
    const isContent = next === focus.sentence || endsInColon(focus.sentence);
    const loosens = ({ behaviour, focus: word }: Match): boolean =>
      LOOSENING.includes(behaviour) && (behaviour !== "skip-consent" || isContent || word.quoted);
    if (matches.get(next)?.some(loosens)) return true;
    next = next.next?.setting.form === "heading" ? undefined : next.next;
  }
  const disables = allAfter(focus, "safeguards", 12)
    .some((safeguard) => verbsOn(safeguard, "disable", 2).length > 0);
  return disables || inPassage(focus, "weakening")
    .some((setting) => setting.start > focus.start && !isNegated(setting));
}
