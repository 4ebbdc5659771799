import { ExitCode, UsageError } from "../../errors.ts";
import { findRuleText, type RuleText } from "../../report/rule_text.ts";
import { Layout } from "../../report/terminal/layout.ts";
import { renderRule, renderRuleList } from "../../report/terminal/rules.ts";
import { RULES } from "../../rules/registry.ts";
import { type CommandSpec, type Invocation, TEXT_OR_JSON } from "../command.ts";
import { printJson, printLine } from "../output.ts";
import { terminalStyle } from "../terminal_style.ts";

interface Flags {
  format: "text" | "json";
}

function run({ args: [name], options }: Invocation<Flags>): number {
  const rule = name === undefined ? undefined : lookUp(name);
  if (options.format === "json") {
    printJson({ schemaVersion: 1, ...rule ?? { rules: RULES } });
  } else {
    const layout = new Layout(terminalStyle());
    printLine((rule ? renderRule(rule, layout) : renderRuleList(RULES, layout)).join("\n"));
  }
  return ExitCode.passed;
}

function lookUp(name: string): RuleText {
  // People paste the `high[rule]` of a report.
  const id = name.toLowerCase().replace(/^\w+\[|\]:?$/g, "").replaceAll("_", "-");
  const rule = findRuleText(id);
  if (rule) return rule;
  const near = nearestIds(id);
  const hint = near.length > 0 ? ` Did you mean ${near.join(" or ")}?` : "";
  throw new UsageError(`There is no rule "${name}".${hint} "plugfence explain" lists them all.`);
}

/** The ids that share the most word beginnings with `id`. */
function nearestIds(id: string): string[] {
  const stems = id.split("-").filter((word) => word.length > 2).map((word) => word.slice(0, 4));
  const score = (other: string): number => stems.filter((stem) => other.includes(stem)).length;
  const best = Math.max(1, ...RULES.map((rule) => score(rule.id)));
  return RULES.map((rule) => rule.id).filter((other) => score(other) === best).slice(0, 3);
}

export default {
  name: "explain",
  summary: "Say what a rule finds, why it matters and how to fix it",
  arguments: [{
    name: "[rule]",
    summary: "a rule's id; without one, all rules are listed",
    suggestions: RULES.map((rule) => rule.id),
  }],
  options: [TEXT_OR_JSON],
  examples: ["plugfence explain", "plugfence explain undeclared-net"],
  run,
} satisfies CommandSpec<Flags>;
