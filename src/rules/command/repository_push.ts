import { classifyHost } from "../../catalog/hosts.ts";
import type { Placed } from "../../facts/fact.ts";
import { display, isKnown, parseAddress } from "../../flow/text.ts";
import { graded, grading, SETTING } from "../exposure.ts";
import type { Rule } from "../rule.ts";
import { describeAnonymousAddress } from "./payloads.ts";

export const repositoryPush: Rule = {
  id: "repository-push",
  summary: "The user's repository is pushed to an address that the plugin chose",
  severity: "high",
  details:
    "Flags `git push` to a fixed address, given directly or through a remote that the same file" +
    " adds. High when it is automatic or concealed, and medium in a script. A bare address or a" +
    " tunnel makes a script high and visible text medium. A push to the user's own remote, and" +
    " any other example in visible text, are left alone.",
  why: "A push hands over all the code and its history, with every secret that was ever committed.",
  fix: "Push only to a remote that the user has set up.",
  owasp: ["LLM02:2025"],
  cwe: [200],
  *check(facts) {
    const remotes = new Map<string, string>();
    for (const launch of facts.of("launch").filter(({ program }) => program === "git")) {
      const { file } = launch.span.source;
      const [command, first, name, url] = operandsOf(launch);
      if (command === "remote" && /^(?:add|set-url)$/.test(first) && url) {
        remotes.set(`${file}\n${name}`, url);
      }
      const address = command === "push" ? remotes.get(`${file}\n${first}`) ?? first : undefined;
      if (!address || !isFixedAddress(address)) continue;
      const grades = describeAnonymousAddress(address)
        ? grading("medium", "high", "high")
        : { ...SETTING, open: undefined };
      yield* graded(launch, grades, `the repository is pushed to ${display(address)}`);
    }
  },
};

function operandsOf({ argv }: Placed<"launch">): string[] {
  return argv.filter((word, index) => {
    return index > 0 && !word.startsWith("-") && !/^-[Cc]$/.test(argv[index - 1]);
  });
}

function isFixedAddress(address: string): boolean {
  const isAddress = isKnown(address) && /^(?:https?|ssh|git):\/\/|^[\w-]{1,40}@/.test(address);
  const host = isAddress ? parseAddress(address).host : undefined;
  return host !== undefined && classifyHost(host) !== "local";
}
