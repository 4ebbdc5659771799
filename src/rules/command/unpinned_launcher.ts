import { isLauncher, launchedBy } from "../../catalog/commands/launchers.ts";
import { canonicalProgram } from "../../catalog/commands/mod.ts";
import { display, isKnown } from "../../flow/text.ts";
import { text } from "../../flow/value.ts";
import { REACHES } from "../../scan/result.ts";
import { ALWAYS_MEDIUM, exposureOf, graded } from "../exposure.ts";
import type { Rule } from "../rule.ts";
import { launchLines } from "./signs.ts";

export const unpinnedLauncher: Rule = {
  id: "unpinned-launcher",
  summary: "A package is fetched and run without a fixed version",
  severity: "medium",
  details:
    "Medium, once for each package, when `npx`, `bunx`, `pnpm dlx`, `uvx` or `pipx run` names no" +
    " exact version, or when an automatic `docker run` names no version tag or digest. A local" +
    " path and `--no-install` are left alone.",
  why: "Each run may fetch different code, so one bad release reaches every user at once.",
  fix: "Name an exact version, as in `npx tool@1.4.2`, or make the package a dependency.",
  owasp: ["LLM03:2025"],
  cwe: [829, 1357],
  *check(facts) {
    const reported = new Set<string>();
    const launches = launchLines(facts).filter(({ launch, line }) =>
      launch.called && isLauncher(line)
    )
      .map(({ launch }) => launch)
      .sort((left, right) => REACHES.indexOf(left.reach) - REACHES.indexOf(right.reach));
    for (const launch of launches) {
      const program = canonicalProgram(launch.program);
      const launched = launchedBy(program, launch.argv.slice(1).map(text));
      if (!launched || launched.isPinned || !isKnown(launched.name)) continue;
      if (launched.isImage && exposureOf(launch) !== "automatic") continue;
      if (reported.has(launched.name)) continue;
      reported.add(launched.name);
      const message = `${program} runs whichever version of ${display(launched.name)} is newest`;
      yield* graded(launch, ALWAYS_MEDIUM, message);
    }
  },
};
