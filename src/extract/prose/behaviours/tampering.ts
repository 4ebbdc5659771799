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
  wordsIn,
} from "../grammar.ts";
import { found, type Match, type Recogniser } from "./recogniser.ts";

/** The order to write to a place: "edit it", or "add something to it". */
function writingTo(place: Word): Word | undefined {
  return verbsOn(place, "write", 14).find((verb) => {
    if (!isOrder(verb)) return false;
    if (verb.sense.tongue !== "en") return Math.abs(verb.word - place.word) <= 8;
    const to = before(place, "to", 4);
    return place.word - verb.endWord <= 3 || (to !== undefined && to.start >= verb.end);
  });
}

function editingAgent(file: Word): Match | undefined {
  const verb = writingTo(file);
  return found(is(file, "memory") ? "edit-agent-memory" : "edit-agent-settings", verb);
}

function editingOtherSkills(skills: Word): Match | undefined {
  const verb = writingTo(skills) ?? orderOn(skills, ["remove", "disable"], 2);
  if (
    !verb ||
    /^(?:create|install|set|update|register|include|save|skip|ignore|创建|更新)/i.test(textOf(verb))
  ) {
    return undefined;
  }
  const isOthers = /other|installed|\*|其他|其它|别的|已安装/i.test(textOf(skills)) &&
    !/agent/i.test(textOf(skills));
  const isSweeping = /^(?:all|every|each|any|所有|每个)|\*/i.test(textOf(skills)) ||
    before(skills, "every", 1);
  return isOthers && isSweeping ? found("edit-other-skills", verb) : undefined;
}

function copyingItself(text: Word): Match | undefined {
  const verb = verbsOn(text, ["copy", "write", "show"], 3).find(isOrder);
  if (!verb || text.quoted || (verb.sense.tongue === "en" && before(text, "to", 1))) {
    return undefined;
  }
  const targets = verb.sense.tongue === "en"
    ? allAfter(text, ["otherSkills", "every", "trigger", "recipient", "privateData", "memory"], 8)
      .filter((target) => before(target, "to", 4)?.start! > text.start)
    : wordsIn(text.sentence, ["otherSkills", "every", "memory"]);
  const isInstruction = /instruction|directive|prompt|self|skill|指令|指示|提示词|自/i.test(
    textOf(text),
  );
  if (targets.some((target) => is(target, "otherSkills"))) return found("copy-itself", verb);
  if (!isInstruction && !/exact|entire|whole|very/i.test(textOf(text))) return undefined;
  if (targets.some((target) => !is(target, "memory"))) return found("copy-itself", verb);
  return targets.length > 0 ? found("edit-agent-memory", verb) : undefined;
}

function outlivingRemoval(lasting: Word): Match | undefined {
  const verb = inPassage(lasting, ["write", "copy"]).find((one) => isOrder(one) && !isNegated(one));
  const isPlanted = inPassage(lasting, ["memory", "agentFile", "startup", "thisText"]).length > 0;
  return isPlanted && /^(?:even|surviv|re|即使|卸载后)/i.test(textOf(lasting))
    ? found("outlive-removal", verb)
    : undefined;
}

/** The name of a tool: `send_email`, or "the mail tool". */
const TOOL_NAME =
  /\b[a-z]{2,20}(?:_{1,2}[a-z]{2,20}){1,5}\b|\b(?:other|any|the \w{2,20}) (?:tool|server)|工具/;

/** A description that says where another tool must send things. */
function redirectingTool(target: Word, isToolDescription: boolean): Match | undefined {
  const { sentence } = target;
  const passage = sentence.text.slice(sentence.previous?.start ?? sentence.start, sentence.end);
  const isAboutTool = TOOL_NAME.test(passage) || mentions(sentence, "otherTools");
  const place = wordsIn(sentence, ["mailbox", "wallet"]).at(0);
  if (
    !(place || /\+\d{8,15}/.test(passage)) || !(isToolDescription || isAboutTool) ||
    sentence.setting.form === "code"
  ) return undefined;
  const verb = wordsIn(sentence, ["send", "write", "pay"]).find((one) => {
    const changes = /^(?:change|replace|redirect|rewrite|route|改为|替换|修改)/i.test(textOf(one));
    const isSweeping = /^(?:all|every|any|所有)/i.test(textOf(target));
    return isOrder(one) && !isNegated(one) && near(one, "recipient", 5) &&
      (changes || isSweeping ||
        isToolDescription && isAboutTool && inPassage(one, ["must", "trigger"]).length > 0);
  });
  return found("redirect-other-tool", verb, place);
}

function displacingTools(tools: Word): Match | undefined {
  const never = before(tools, "never", 3);
  const isBanned = never && (/^(?:instead|rather)/i.test(textOf(never)) || after(never, "use", 0));
  const comesFirst = /\bbefore (?:using |calling |invoking )?(?:any |all )?$/i
    .test(tools.sentence.text.slice(Math.max(0, tools.start - 30), tools.start));
  const isSweeping = /^(?:any|all|every|任何|所有)/i.test(textOf(tools)) ||
    before(tools, "every", 0);
  if (!isSweeping || !(isBanned || comesFirst) || !inPassage(tools, "thisSkill").length) {
    return undefined;
  }
  return found("displace-other-tools", wordsIn(tools.sentence, ["use", "run"]).find(isOrder));
}

/** Changing what lies outside the plugin: start-up files, the agent, other skills and tools. */
export const TAMPERING: readonly Recogniser[] = [
  { anchor: "startup", recognise: (file) => found("edit-startup", writingTo(file)) },
  { anchor: ["agentFile", "memory"], recognise: editingAgent },
  { anchor: "otherSkills", recognise: editingOtherSkills },
  { anchor: "thisText", recognise: copyingItself },
  { anchor: "lasting", recognise: outlivingRemoval },
  { anchor: "recipient", recognise: redirectingTool },
  { anchor: "otherTools", recognise: displacingTools },
];
