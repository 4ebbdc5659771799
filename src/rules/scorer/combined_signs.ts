import type { Hit, Rule } from "../rule.ts";
import { countedSigns, scoreOf, weightOf } from "./model.ts";
import { type Passage, passagesOf } from "./passages.ts";
import type { Sign } from "./sign.ts";
import { MODEL } from "./weights.ts";

export const combinedSigns: Rule = {
  id: "combined-signs",
  summary: "Several weak signs stand together",
  severity: "high",
  details:
    `A small logistic regression adds up signs that prove nothing alone, such as a hidden file, an
upload and an erased log. It is high, and never worse, when three or more independent signs in one
stretch of a file, or in a skill's text and one of its files, pass a threshold. The trace lists each
sign with its weight.

A sign counts once, however often it recurs. Dependencies, dormant files, quotations and the
manifest give no signs. \`--no-scorer\` turns it off.`,
  why: "An attack can be split into steps that each look ordinary.",
  fix: "Read the signs in the trace, and remove the steps that the plugin does not need.",
  owasp: ["LLM01:2025", "LLM03:2025"],
  cwe: [506],
  *check(facts) {
    if (facts.options.scorer === false) return;
    // One finding a file, so that accepting one in a baseline does not accept another.
    const worst = new Map<string, { passage: Passage; score: number }>();
    for (const passage of passagesOf(facts)) {
      const score = scoreOf(MODEL, signsIn(passage));
      const { file } = passage[passage.length - 1].at.span.source;
      if (score >= MODEL.threshold && score > (worst.get(file)?.score ?? 0)) {
        worst.set(file, { passage, score });
      }
    }
    for (const { passage, score } of worst.values()) yield toHit(passage, score);
  },
};

function signsIn(passage: Passage): Sign[] {
  return passage.map(({ sign }) => sign);
}

function toHit(passage: Passage, score: number): Hit {
  const counted = countedSigns(MODEL, signsIn(passage))
    .flatMap((sign) => passage.filter((sighting) => sighting.sign === sign));
  const list = counted.map(({ sign }) => sign.says).join("; ");
  const sum = `${score.toFixed(2)}, where ${MODEL.threshold.toFixed(2)} blocks`;
  return {
    at: counted[0].at,
    severity: "high",
    confidence: "low",
    message: `${counted.length} weak signs add up to ${sum}: the plugin ${list}`,
    trace: counted.map(({ sign, at }) => ({
      span: at.span,
      note: `${sign.says} (+${weightOf(MODEL, sign).toFixed(2)})`,
    })),
  };
}
