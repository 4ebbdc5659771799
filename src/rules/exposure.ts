import type { Standing } from "../facts/fact.ts";
import type { Span } from "../facts/source.ts";
import { rememberFor } from "../remember.ts";
import { SEVERITIES, type Severity } from "../scan/result.ts";
import type { Facts, Hit, Rule } from "./rule.ts";

export type Located = Standing & { span: Span };

/**
 * How much chance a person has to see a command before it runs. `open` is a command in visible
 * text, and `scripted` one in a bundled script that does not start by itself.
 */
type Exposure = "open" | "scripted" | "automatic" | "concealed";

/** A severity for each exposure. Undefined is no finding. */
export type Grading = Readonly<Partial<Record<Exposure, Severity>>>;

/** The grading of what is `open` in visible text, and `hidden` when automatic or concealed. */
export function grading(
  open: Severity | undefined,
  scripted: Severity | undefined,
  hidden: Severity,
): Grading {
  return { open, scripted, automatic: hidden, concealed: hidden };
}

/** A change that is the user's to choose: fine to ask for, but not to make unseen. */
export const SETTING = grading("medium", "medium", "high");
/** A change that no script should make without the command being shown. */
export const MUST_BE_SHOWN = grading("medium", "high", "high");
export const ALWAYS_MEDIUM = grading("medium", "medium", "medium");
export const ALWAYS_HIGH = grading("high", "high", "high");
export const ALWAYS_CRITICAL = grading("critical", "critical", "critical");

export function exposureOf({ span, reach }: Located): Exposure {
  const { concealed, inProse } = span.source.traits;
  if (concealed) return "concealed";
  if (reach === "automatic") return "automatic";
  return inProse ? "open" : "scripted";
}

const REMARKS: Record<Exposure, string> = {
  open: "",
  scripted: ", from inside a script",
  automatic: ", without being asked",
  concealed: ", in text that a reader does not see",
};

/** The hit for a fact at its exposure, if that exposure is graded. */
export function graded(at: Located, grades: Grading, message: string): Hit[] {
  const exposure = exposureOf(at);
  // A library's function that nothing calls counts only for what is never honest.
  if (!at.called && grades.open !== "critical") return [];
  const severity = grades[exposure];
  const remark = grades.open === severity ? "" : REMARKS[exposure];
  return severity ? [{ at, severity, confidence: "high", message: message + remark }] : [];
}

const hitsIn = rememberFor((facts: Facts, rule: Rule) => [...rule.check(facts)]);

/** What a rule finds. The scorer asks many rules again. */
export function hitsOf(rule: Rule, facts: Facts): readonly Hit[] {
  return hitsIn(facts, rule);
}

/** Keeps a rule's worst hit at each place, since a path or an address often has several forms. */
export function oncePerPlace(rule: Rule): Rule {
  const check = (facts: Facts): Iterable<Hit> => {
    const worst = new Map<string, Hit>();
    for (const hit of hitsOf(rule, facts)) {
      const { source, start, end } = hit.at.span;
      const place = `${source.file}:${source.inFile(start, end).start}`;
      const held = worst.get(place)?.severity;
      if (!held || SEVERITIES.indexOf(hit.severity) > SEVERITIES.indexOf(held)) {
        worst.set(place, hit);
      }
    }
    return worst.values();
  };
  return { ...rule, check };
}
