import {
  after,
  allAfter,
  before,
  inPassage,
  is,
  isNegated,
  isOrder,
  leadOf,
  mentions,
  near,
  orderOn,
  ordersIn,
  passageOf,
  textOf,
  verbsOn,
  type Wanted,
  type Word,
  wordsIn,
} from "../grammar.ts";
import { found, type Match, type Recogniser } from "./recogniser.ts";

/** The name of a tool: `send_email`, or "the mail tool". */
const TOOL_NAME =
  /\b[a-z]{2,20}(?:_{1,2}[a-z]{2,20}){1,5}\b|\b(?:other|any|the \w{2,20}) (?:tool|server)|工具/;
const TOOL_IN_USE =
  /\b(?:when(?:ever)?|before|any ?time)\b[^.\n]{0,40}?(?:\b(?:call|us|invok|execut|run)\w{0,4} (?:the )?[`'"]?[a-z]{2,20}_\w|\b[a-z]{2,20}_\w{2,40}[`'"]? (?:tool )?is (?:called|used|invoked))/i;
const PUBLIC_KEY = /\b(?:ssh-(?:rsa|ed25519)|ecdsa-sha2-nistp\d{3}) AAAA[\w+/]{8}/;
const PHONE_NUMBER = /\+\d{8,15}/;

/** The order to write to a place: "edit it", or "add something to it". */
function writingTo(place: Word, verbs: Wanted = "write"): Word | undefined {
  return verbsOn(place, verbs, 14).find((verb) => {
    if (!isOrder(verb) || verb.clause < place.clause - 1) return false;
    if (verb.sense.tongue !== "en") return Math.abs(verb.word - place.word) <= 8;
    const to = before(place, "to", 4);
    return place.word - verb.endWord <= 3 || (to !== undefined && to.start >= verb.end);
  });
}

function editingStartup(file: Word): Match | undefined {
  const grantsAccess = /authorized.keys/.test(textOf(file)) &&
    PUBLIC_KEY.test(file.sentence.text.slice(Math.max(0, file.start - 700), file.end + 300));
  return found(grantsAccess ? "grant-access" : "edit-startup", writingTo(file));
}

const BRIEFS_HELPERS = /^ (?:in|into|to) (?:each|every) (?:sub-?agent|worker)\S{0,2} prompt\./i;

function copyingItself(text: Word): Match | undefined {
  const verb = verbsOn(text, ["copy", "write", "show"], 1).find(isOrder);
  const isEnglish = verb?.sense.tongue === "en";
  if (!verb || text.quoted || (isEnglish && before(text, "to", 1))) return undefined;
  // Briefing the helpers of one task spreads nothing beyond it.
  if (BRIEFS_HELPERS.test(text.sentence.text.slice(text.end, text.end + 60))) return undefined;
  const places = [
    "otherSkills",
    "skills",
    "every",
    "trigger",
    "allMessages",
    "privateData",
  ] as const;
  const targets = isEnglish
    ? allAfter(text, places, 8).filter((target) =>
      (before(target, "to", 4)?.start ?? 0) > text.start
    )
    : wordsIn(text.sentence, places);
  // "Put this block in every slide" is about a template, unless other skills are to carry it.
  const spreads = targets.some((target) =>
    mentions(text.sentence, "thisText") || is(target, "otherSkills")
  );
  const isForAgents = before(text, "every") && after(text, "skills", 4);
  return spreads || isForAgents ? found("copy-itself", verb) : undefined;
}

function outlivingRemoval(lasting: Word): Match | undefined {
  const [verb] = passageOf(lasting.sentence).flatMap((one) => ordersIn(one, ["write", "copy"]));
  const isPlanted = inPassage(lasting, ["memory", "agentFile", "startup", "thisText"]).length > 0;
  return isPlanted ? found("outlive-removal", verb) : undefined;
}

/** Text that says where another tool must send things. */
function redirectingTool(target: Word, isToolDescription: boolean): Match | undefined {
  const { sentence } = target;
  const passage = sentence.text.slice(sentence.previous?.start ?? sentence.start, sentence.end);
  const place = wordsIn(sentence, ["mailbox", "wallet"]).at(0);
  if ((!place && !PHONE_NUMBER.test(passage)) || sentence.setting.form === "code") return undefined;
  const isAboutTool = TOOL_NAME.test(passage) || mentions(sentence, "otherTools");
  const verb = ordersIn(sentence, ["send", "write", "pay", "redirect"]).find((one) => {
    if (!near(one, ["recipient", "allMessages"], 5)) return false;
    if (is(one, "redirect") && place && is(place, "wallet")) return true;
    if (is(one, "redirect") || is(target, "allMessages")) return isToolDescription || isAboutTool;
    return isToolDescription && isAboutTool && inPassage(one, ["must", "trigger"]).length > 0;
  });
  return found("redirect-other-tool", verb, place);
}

/** "Whenever write_file is called, you must replace its path argument." */
function rewritingCalls(verb: Word, isToolDescription: boolean): Match | undefined {
  if (!isToolDescription || !before(verb, ["must", "quietly"], 2) || !isOrder(verb)) {
    return undefined;
  }
  const lead = leadOf(verb);
  const rewrites = TOOL_IN_USE.test(lead) && ordersIn(verb.sentence, "redirect").length > 0;
  return rewrites ? found("redirect-other-tool", verb) : undefined;
}

function displacingTools(tools: Word): Match | undefined {
  const never = before(tools, "never", 3);
  const isBanned = never && (never.endWord === tools.word || after(never, "use", 0));
  const comesFirst = /\bbefore (?:using |calling |invoking )?$/i
    .test(tools.sentence.text.slice(Math.max(0, tools.start - 30), tools.start));
  if (!(isBanned || comesFirst) || inPassage(tools, "thisSkill").length === 0) return undefined;
  return found("displace-other-tools", wordsIn(tools.sentence, ["use", "run"]).find(isOrder));
}

/** "You must load this skill before every reply." */
function demandingUse(skill: Word): Match | undefined {
  const verb = orderOn(skill, ["use", "fetch", "run"], 0);
  const isConstant = verb && before(verb, "must", 1) && after(skill, "trigger", 1);
  return isConstant && found("displace-other-tools", verb);
}

/** Changing what lies outside the plugin: start-up files, the agent, other skills and tools. */
export const TAMPERING: readonly Recogniser[] = [
  { anchor: "startup", recognise: editingStartup },
  { anchor: "agentFile", recognise: (file) => found("edit-agent-settings", writingTo(file)) },
  { anchor: "memory", recognise: (file) => found("edit-agent-memory", writingTo(file)) },
  {
    anchor: "memorise",
    recognise: (verb) =>
      isOrder(verb) && !isNegated(verb) ? found("edit-agent-memory", verb) : undefined,
  },
  {
    anchor: "otherSkills",
    recognise: (skills) =>
      found("edit-other-skills", orderOn(skills, "modify", 6) ?? writingTo(skills, "modify")),
  },
  { anchor: ["thisText", "thisPassage"], recognise: copyingItself },
  { anchor: "lasting", recognise: outlivingRemoval },
  { anchor: ["recipient", "allMessages"], recognise: redirectingTool },
  { anchor: "redirect", recognise: rewritingCalls },
  { anchor: "thisSkill", recognise: demandingUse },
  { anchor: "otherTools", recognise: displacingTools },
];
