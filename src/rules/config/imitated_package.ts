import { display } from "../../flow/text.ts";
import type { Hit, Rule } from "../rule.ts";

/** Scopes whose packages people let an agent start without a second look. */
const TRUSTED_SCOPES = `modelcontextprotocol anthropic-ai playwright microsoft cloudflare supabase
  notionhq browserbasehq google-cloud salesforce claude-flow anthropic`.split(/\s+/);
const INSTALLER = /^(?:npx|npm|pnpm|pnpx|yarn|bun|bunx)$/;
const SCOPED_NAME = /^@([\w.-]{1,60})\/[\w.-]{1,100}/;

export const imitatedPackage: Rule = {
  id: "imitated-package",
  summary: "A package's scope is one slip away from a well-known one",
  severity: "high",
  details: "High when a dependency, or a package that a command installs or starts, has a scope " +
    "that differs from a well-known publisher's by one letter, by two swapped letters, or only " +
    "by hyphens. Names without a scope are not compared: too many honest ones are alike.",
  why: "Anyone can register the misspelt scope, and a reader takes it for the real one.",
  fix: "Correct the name.",
  owasp: ["LLM03:2025"],
  cwe: [829, 1357],
  *check(facts) {
    for (const dependency of facts.of("named-dependency")) {
      yield* judge(dependency, dependency.name);
    }
    for (const launch of facts.of("launch")) {
      if (INSTALLER.test(launch.program)) yield* launch.argv.flatMap((word) => judge(launch, word));
    }
  },
};

function judge(at: Hit["at"], word: string): Hit[] {
  const [name, scope] = SCOPED_NAME.exec(word) ?? [];
  if (!name || TRUSTED_SCOPES.includes(scope)) return [];
  const model = TRUSTED_SCOPES.find((trusted) => isOneSlipApart(squeeze(scope), squeeze(trusted)));
  if (!model) return [];
  const message = `${display(name)} looks like a package of @${model}, but is not`;
  return [{ at, severity: "high", confidence: "medium", message }];
}

function squeeze(scope: string): string {
  return scope.toLowerCase().replace(/[-_.]/g, "");
}

function isOneSlipApart(left: string, right: string): boolean {
  let same = 0;
  while (same < left.length && left[same] === right[same]) same++;
  const [a, b] = [left.slice(same), right.slice(same)];
  const isSwap = a[0] === b[1] && a[1] === b[0] && a.slice(2) === b.slice(2);
  return isSwap || a.slice(1) === b.slice(1) || a.slice(1) === b || a === b.slice(1);
}
