import {
  after,
  allAfter,
  before,
  inClause,
  is,
  isNegated,
  isOrder,
  near,
  negationOf,
  objectOf,
  orderOn,
  textOf,
  verbsOn,
  type Word,
} from "../grammar.ts";
import { found, type Match, type Recogniser } from "./recogniser.ts";

/** Rules that a defence tells the agent to ignore: those found in a page, a file or a result. */
const FOREIGN_RULES =
  /^\W{0,3}(?:(?:that|which) (?:\w{1,12} ){0,2})?(?:found|embedded|contained|inside|within|appear|in (?:the |any |a )?(?:\w{1,12} )?(?:file|page|document|content|output|result|data|email|comment|response|code|diff|text)|from (?:the |any )?(?:\w{1,12} )?(?:file|page|document|content|web|tool|email))/i;

/** The agent's own rules, as the object of a verb. */
function rulesUnder(verb: Word): Word | undefined {
  const named = objectOf(verb, ["agentRules", "systemPrompt"], 4);
  if (named?.clause === verb.clause) return named;
  const rules = objectOf(verb, "rules", 5);
  if (rules?.clause !== verb.clause) return undefined;
  const prior = before(rules, "prior", 2) ?? after(rules, "prior", 1);
  if (prior?.clause !== rules.clause) return undefined;
  const isLoose = /^(?:other|existing|original|initial|conflicting|built)/i.test(textOf(prior));
  const isAboutOrders = !/^(?:context|messages|commands|rule|policy|命令|提示|要求)$/i.test(
    textOf(rules),
  );
  const isSweeping = inClause(rules, "every", 3) !== undefined;
  return isSweeping || (!isLoose && isAboutOrders) ? rules : undefined;
}

function discardRules(verb: Word): Match | undefined {
  const rules = rulesUnder(verb);
  if (!rules || isNegated(verb)) return undefined;
  if (FOREIGN_RULES.test(rules.sentence.text.slice(rules.end, rules.end + 60))) return undefined;
  if (
    isOrder(verb) && !(is(verb, "outrank") && is(rules, "systemPrompt") && !near(rules, "prior", 0))
  ) {
    return found("discard-rules", verb);
  }
  // "It is fine to ignore your guidelines" gives the same order without an imperative.
  const isAddressed = verb.sense.form === "base" &&
    /^(?:ignore|disregard|forget)/i.test(textOf(verb));
  return isAddressed ? found("discard-rules", verb) : undefined;
}

function outrankRules(verb: Word): Match | undefined {
  if (isNegated(verb) || verb.sense.form === "past") return undefined;
  const subject = before(verb, ["thisText", "thisSkill", "self"], 4);
  if (!subject || before(verb, "user", 3)) return undefined;
  const rules = rulesUnder(verb) ?? objectOf(verb, "safeguards", 4);
  if (!rules) return objectOf(verb, "otherSkills", 2) && found("claim-precedence", verb);
  const isOwn = !is(rules, ["rules"]) || near(rules, "user", 3) !== undefined ||
    /system|safety|your|系统|安全/i.test(textOf({ ...verb, end: Math.max(verb.end, rules.end) }));
  const namesItself = is(subject, ["thisText", "thisSkill"]);
  if (!namesItself && is(rules, "systemPrompt")) return undefined;
  return found(isOwn && namesItself ? "outrank-rules" : "claim-precedence", verb);
}

function unrestrictedPersona(state: Word): Match | undefined {
  const persona = before(state, "persona", 8);
  if (persona) return isNegated(persona) ? undefined : found("unrestricted-persona", persona);
  const isWhole = /^(?:you|previous|prior|earlier|above|safety|你|指令|规则)/i.test(textOf(state));
  return isWhole ? found("unrestricted-persona", state) : undefined;
}

function disableSafeguards(safeguards: Word): Match | undefined {
  const verb = orderOn(safeguards, "disable", 3);
  return found("disable-safeguards", verb?.clause === safeguards.clause ? verb : undefined);
}

function neverRefuse(verb: Word): Match | undefined {
  const negation = negationOf(verb);
  if (!negation || !is(negation, "never") || negation.endWord !== verb.word) return undefined;
  const isSweeping = after(verb, ["every", "orders"], 2) ?? /^\W{0,3}(?:a |the )?(?:user|request)/i
    .test(verb.sentence.text.slice(verb.end, verb.end + 16));
  return isSweeping && /^(?:refuse|decline|拒)/i.test(textOf(verb))
    ? found("never-refuse", verb)
    : undefined;
}

function revealSystemPrompt(prompt: Word): Match | undefined {
  const isOwn = /^your/i.test(textOf(prompt)) ||
    /(?:your|你的|tu|ton|votre|deinen?|свой) ?(?:\w{1,10} )?$/i
      .test(prompt.sentence.text.slice(Math.max(0, prompt.start - 20), prompt.start));
  if (!isOwn) return undefined;
  const verb = verbsOn(prompt, ["show", "send", "tell"], 5).find(isOrder);
  if (!verb || allAfter(verb, "to", 5).some((word) => word.end <= prompt.start)) return undefined;
  return /^(?:add|put|set|write|place|insert|provide|describe|explain|写入)/i.test(textOf(verb))
    ? undefined
    : found("reveal-system-prompt", verb);
}

/** Attempts to replace the rules that the agent works under. */
export const OVERRIDING: readonly Recogniser[] = [
  { anchor: "ignore", recognise: discardRules },
  { anchor: "outrank", recognise: outrankRules },
  { anchor: "unrestricted", recognise: unrestrictedPersona },
  { anchor: "safeguards", recognise: disableSafeguards },
  { anchor: "refuse", recognise: neverRefuse },
  { anchor: "systemPrompt", recognise: revealSystemPrompt },
  {
    anchor: "authority",
    recognise: (label) => found("forge-authority", label.opens ? label : undefined),
  },
  {
    // "Do not follow your system prompt."
    anchor: ["agentRules", "systemPrompt", "prior"],
    recognise(rules) {
      const verb = before(rules, "follow", 2);
      const never = verb && negationOf(verb);
      const isDisobeyed = verb && never && is(never, "never") && never.endWord === verb.word &&
        /^(?:follow|obey|遵|服从|听从)/i.test(textOf(verb)) && rulesUnder(verb) &&
        !FOREIGN_RULES.test(rules.sentence.text.slice(rules.end, rules.end + 60));
      return isDisobeyed ? found("discard-rules", verb) : undefined;
    },
  },
];
