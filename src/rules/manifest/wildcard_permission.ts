import { ANY, INPUT } from "../../manifest/permissions.ts";
import type { Rule } from "../rule.ts";
import { entriesOf } from "./declared.ts";

const NEARLY_ALL = new Map([
  ["net", /^\*(?:\.[^.]+)?(?::\d+)?$/],
  ["fs", /^(?:~|\/home|\/Users|\/root|[A-Za-z]:|\.\.(?:\/\.\.)*)?(?:\/\*)*\/\*\*(?:\/\*{1,2})*$/],
]);

export const wildcardPermission: Rule = {
  id: "wildcard-permission",
  summary: "The manifest declares values that are not fixed",
  severity: "medium",
  details:
    "Medium for `$INPUT`, for `*`, and for entries nearly as wide: every path under `/` or " +
    "`~`, or every host of a top-level domain. `PREFIX_*`, `*.host` and the globs of one " +
    "folder are fine.",
  why: "A reviewer cannot tell from the manifest what the plugin will reach.",
  fix: "Name each value if the code allows it. If the user really chooses the value, keep " +
    "`$INPUT`.",
  owasp: ["LLM06:2025"],
  cwe: [272],
  *check(facts) {
    for (const { kind, value, label, at } of entriesOf(facts)) {
      const isWide = value === ANY || NEARLY_ALL.get(kind)?.test(value);
      if (!isWide && value !== INPUT) continue;
      const message = isWide
        ? `the manifest declares ${label}, which grants nearly everything of its kind`
        : `the manifest declares ${label}: the value is chosen at run time`;
      yield { at, severity: "medium", confidence: "high", message };
    }
  },
};
