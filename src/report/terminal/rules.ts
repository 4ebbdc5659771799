import { referencesOf, type RuleText } from "../rule_text.ts";
import { type Cell, joinBlocks, type Layout } from "./layout.ts";

/** Every rule, a line each. */
export function renderRuleList(rules: readonly RuleText[], layout: Layout): string[] {
  const header = ["Rule", "At worst", "Finds"].map((title): Cell => ["bold", title]);
  const rows = rules.map((
    { id, severity, summary },
  ): Cell[] => [id, [severity, severity], summary]);
  return joinBlocks([
    layout.table([header, ...rows], "", "wrap"),
    layout.hang("", ["dim", "Run `plugfence explain RULE` to read about one."]),
  ]);
}

/** The documentation of one rule. */
export function renderRule(rule: RuleText, layout: Layout): string[] {
  const section = (title: string, markdown: string): string[] => [
    layout.paint("bold", title),
    ...markdown.split("\n").flatMap((line) => {
      const [, bullet, text] = /^( *(?:[-*] )?)(.*)$/.exec(line)!;
      return text ? layout.prose(`  ${bullet}`, text) : [""];
    }),
  ];
  return joinBlocks([
    [
      ...layout.prose([rule.severity, `${rule.id}: `], ["bold", rule.summary]),
      ...layout.prose("", ["dim", [`At worst ${rule.severity}`, ...referencesOf(rule)].join(", ")]),
    ],
    section("What it finds", rule.details),
    section("Why it matters", rule.why),
    section("How to fix it", rule.fix),
  ]);
}
