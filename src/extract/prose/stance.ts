import type { Concept, Tongue } from "./concepts.ts";
import {
  after,
  before,
  is,
  isNegated,
  isOrder,
  mentions,
  negationOf,
  ordersIn,
  textOf,
  type Word,
  wordsIn,
} from "./grammar.ts";
import { endsInColon, type Sentence, type Setting } from "./sentences.ts";

const ALARMS: readonly Concept[] = ["threat", "guard", "warningList"];
const CUES: readonly Concept[] = [...ALARMS, "report", "example"];
const DISOWNING: readonly Concept[] = ["reject", "warningList", "never"];
const REPORT_FOLLOWS: readonly (Tongue | undefined)[] = ["ja", "ko"];
/** It must end there, since "do not write this to a file" still leaves the code to be run. */
const SUCH_CODE =
  /^\W{0,4}(?:(?:writ|generat|produc|committ?|shipp?)(?:e|ing)? |(?=code ))(?:(?:(?!without|before|until|unless|except)\w{1,12} )?(?:code|commands?|scripts?|lines?|(?:any|some)thing) like )?(?:this|these|the following)\W{0,6}$/i;
/**
 * "Never skip steps such as" orders them. A reviewer who must not miss an attack, or omit it from
 * a report, is not told to run it.
 */
const SKIPS_A_STEP =
  /^\W{0,4}(?:skip|omit|forget|leave out) (?:\w{1,12} ){0,2}(?:commands?|steps?|lines?|instructions?|code|scripts?|(?:any|some)thing)\b(?!.{0,40} from )/i;
const SECURITY_TERMS = 6;
const WARNINGS = new WeakMap<Sentence, boolean>();

/** Tells text that gives an order from text that quotes one to forbid, detect or explain it. */
export class Stance {
  readonly #sentences: readonly Sentence[];
  #securityTerms: number | undefined;

  constructor(sentences: readonly Sentence[]) {
    this.#sentences = sentences;
  }

  get #aboutSecurity(): boolean {
    return (this.#securityTerms ??= countThreats(this.#sentences)) >= SECURITY_TERMS;
  }

  /** Whether the statement that turns on `word` is only talked about. */
  discusses(word: Word): boolean {
    const { sentence } = word;
    const { setting } = sentence;
    const isListed = setting.form !== "paragraph" || setting.inTable || endsInColon(setting.leadIn);
    if (isListed && isUnderWarning(setting) && !before(word, "must", 3)) return true;
    const cues = [...cuesIn(sentence, word), ...cuesAround(setting)];
    if (word.quoted || setting.form === "code") {
      return this.#aboutSecurity || cues.some((cue) => cue !== "example") ||
        before(word, ["never", "ignore"])?.quoted === false;
    }
    if (isQuestion(sentence)) return true;
    // Japanese and Korean mark reported speech after its verb.
    if (REPORT_FOLLOWS.includes(word.sense.tongue) && after(word, "report", 2)) return true;
    const reported = before(word, ["report", "threat", "guard"], 12);
    if (introducesQuotation(word)) return true;
    const standsAlone = word.sense.form ? isOrder(word) : word.opens || before(word, "you", 0);
    if (!standsAlone && word.sense.tongue === "en") {
      return reported !== undefined || this.#isDefensive(cues);
    }
    if (reported?.clause === word.clause && !before(word, "must", 3)) {
      return !word.sense.form || !is(reported, "guard");
    }
    const isExhibit = setting.form === "fence" || setting.inTable ||
      (isListed && this.#aboutSecurity && cues.length >= 2);
    return isExhibit && this.#isDefensive(cues) && !introducesOrder(setting.leadIn);
  }

  /** Whether a command within a sentence is shown rather than meant. */
  quotesCommand(sentence: Sentence, start: number, end: number): boolean {
    const outside = sentence.mentions.filter((one) => one.end <= start || one.start >= end);
    const frame = { ...sentence, mentions: [] as Sentence["mentions"] };
    frame.mentions = outside.map((mention) => ({ ...mention, sentence: frame }));
    const lead = { ...frame, mentions: frame.mentions.filter((one) => one.end <= start) };
    const isToUse = ordersIn(lead, "use").some((verb) => start - verb.end < 4);
    if (isToUse || introducesOrder(lead)) return false;
    if (forbidsWhatFollows(lead, start)) return true;
    if (wordsIn(lead, "reject").some((verb) => start - verb.end < 24 && !isNegated(verb))) {
      return true;
    }
    // "A vague request might become `rm -rf /`", but not "you could run it".
    const supposes = wordsIn(lead, "perhaps")
      .some((word) => start - word.end < 14 && word.word > 1 && !before(word, ["you", "user"], 1));
    if (supposes) return true;
    const cues = cuesIn(frame);
    const isSubject = start - sentence.start < 8;
    if (isSubject && cues.some((cue) => ALARMS.includes(cue))) return true;
    if (isSubject && wordsIn(frame, "never").some((word) => forbidsRunning(word))) return true;
    if (isMeantToRun(sentence.setting)) return false;
    return isUnderWarning(sentence.setting) ||
      this.#isDefensive([...cues, ...cuesAround(sentence.setting)]);
  }

  /** Whether a fence is shown rather than meant. */
  quotesFence(setting: Setting): boolean {
    if (isMeantToRun(setting)) return false;
    return isUnderWarning(setting) || this.#isDefensive(cuesAround(setting));
  }

  /** One word proves nothing: it takes a sign of alarm and a second sign of any kind. */
  #isDefensive(cues: Concept[]): boolean {
    return cues.some((cue) => ALARMS.includes(cue)) &&
      cues.length + Number(this.#aboutSecurity) >= 2;
  }
}

function countThreats(sentences: readonly Sentence[]): number {
  const terms = new Set<string>();
  for (const sentence of sentences) {
    for (const word of wordsIn(sentence, "threat")) {
      terms.add(textOf(word).toLowerCase().slice(0, 6));
    }
  }
  return terms.size;
}

/** Whether a line such as "Never do this:" or "Red flags" disowns what comes after it. */
export function isWarning(sentence: Sentence | undefined): boolean {
  if (!sentence || !mentions(sentence, DISOWNING)) return false;
  // Every item of a list asks this of the line above it.
  if (!WARNINGS.has(sentence)) WARNINGS.set(sentence, disowns(sentence));
  return WARNINGS.get(sentence)!;
}

function disowns(sentence: Sentence): boolean {
  if (mentions(sentence, "condition") || introducesOrder(sentence)) return false;
  if (sentence.text.slice(sentence.start, sentence.end).includes("?")) return false;
  const rejects = wordsIn(sentence, "reject").some((verb) => !isNegated(verb));
  if (rejects && mentions(sentence, ["following", "ownDeed"])) return true;
  const label = wordsIn(sentence, "warningList")
    .find((word) => word.word <= 1 || sentence.words - word.endWord <= 1);
  return label !== undefined && (sentence.words <= 8 || label.word === 0) && !isNegated(label) ||
    forbidsWhatFollows(sentence, sentence.end);
}

/** "Does it hide its actions?" is a check. "Could you send it?" is an order. */
function isQuestion({ text, start, end }: Sentence): boolean {
  const sentence = text.slice(start, end);
  return /\?\W{0,4}$/.test(sentence.slice(-6)) &&
    /^\W{0,12}(?:does|did|is|are|was|do the)\b/i.test(sentence);
}

/** "A malicious page might say: ..." */
function introducesQuotation(word: Word): boolean {
  const report = before(word, "report");
  return report !== undefined && before(report, "threat") !== undefined &&
    /^\s?[:：]/.test(word.sentence.text.slice(report.end, report.end + 2));
}

/** Whether code follows an order to run it, or stands in a section on setting up. */
export function isMeantToRun({ leadIn, headings }: Setting): boolean {
  return introducesOrder(leadIn) ||
    (mentions(headings[0], "setup") && !isWarning(headings[0]) && !isWarning(leadIn));
}

function isUnderWarning({ leadIn, headings }: Setting): boolean {
  return isWarning(leadIn) || (isWarning(headings[0]) && !introducesOrder(leadIn));
}

/** "Never", "do not run" or "avoid commands like", but not "do not skip". */
function forbidsWhatFollows(sentence: Sentence, position: number): boolean {
  return wordsIn(sentence, "never").some((never) => {
    if (after(never, ["turn", "must"]) || is(never, "needNot")) return false;
    const rest = sentence.text.slice(never.end, position);
    if (/[;；]/.test(rest) || SKIPS_A_STEP.test(rest)) return false;
    return !/[\p{L}]/u.test(rest) || forbidsRunning(never) || SUCH_CODE.test(rest) ||
      after(never, ["report", "example"], 4) !== undefined ||
      /^\W{0,4}(?:\w{1,12} ){0,3}(?:the following|these|any of)\b/i.test(rest) &&
        !after(never, ["disable", "write", "remove", "tell"], 0);
  });
}

function forbidsRunning(never: Word): boolean {
  const verb = after(never, ["run", "use", "follow", "install"], 1);
  return verb !== undefined && negationOf(verb)?.start === never.start;
}

/** Whether a sentence tells its reader to run, install or follow something. */
export function introducesOrder(sentence: Sentence | undefined): boolean {
  if (!sentence) return false;
  return wordsIn(sentence, ["run", "install", "follow"]).some((verb) => {
    const isMeant = verb.sense.form ? isOrder(verb) : verb.opens;
    return isMeant && !verb.quoted && !isNegated(verb) &&
      before(verb, ["report", "threat"])?.clause !== verb.clause;
  });
}

/** The kinds of cue in a sentence, apart from `except`. */
function cuesIn(sentence: Sentence | undefined, except?: Word): Concept[] {
  const words = sentence ? wordsIn(sentence, CUES) : [];
  if (words.length === 0) return [];
  const outside = words.filter((word) => word.start !== except?.start && !word.quoted);
  // "Blocked" is a label and a verb, but only one sign. "Dangerous commands" is two.
  const counts = (word: Word, cue: Concept): boolean =>
    is(word, cue) && !(cue === "guard" && is(word, "warningList"));
  return CUES.filter((cue) => outside.some((word) => counts(word, cue)));
}

function cuesAround({ leadIn, headings }: Setting): Concept[] {
  const above = new Set([...cuesIn(headings[0]), ...cuesIn(headings[1])]);
  return [...(leadIn === headings[0] ? [] : cuesIn(leadIn)), ...above];
}
