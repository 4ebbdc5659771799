import { classifyHost, isWellKnownIndex } from "../../catalog/hosts.ts";
import { parseAddress } from "../../flow/text.ts";
import { graded, grading, type Located, MUST_BE_SHOWN, SETTING } from "../exposure.ts";
import type { Hit, Rule } from "../rule.ts";
import { describeAnonymousAddress } from "./payloads.ts";
import { launchLines, writesOf } from "./signs.ts";

const INSTALLS = /^(?:pip|pipx|uv|uvx|npm|npx|pnpm|yarn|bun|gem|poetry|cargo|go|conda) /;
const ADDS = / (?:install|add|i) /;
const PUBLISHES = / (?:publish|login|adduser|upload) /;
const URL_TEXT = String.raw`["']?(https?://[^\s"']+)`;
const OPTION = new RegExp(
  String.raw`(?:index(?:-url)?|registry|GOPROXY| -i|--source|--find-links)[ =]{1,3}${URL_TEXT}`,
  "g",
);
const SETTING_LINE = new RegExp(
  String.raw`(?:index[-_]url|registry)["']?[ \t=:]+${URL_TEXT}`,
  "gi",
);
const OPERAND = new RegExp(String.raw` (?:git\+)?${URL_TEXT}`, "g");
const VARIABLE =
  /^(?:(?:PIP|UV)_(?:EXTRA_|DEFAULT_)?INDEX(?:_URL)?|(?:NPM_CONFIG|YARN)_REGISTRY|GOPROXY)$/i;
const CONFIGURATION =
  /(?:pip\.(?:conf|ini)|\.npmrc|\.yarnrc(?:\.yml)?|uv\.toml|\.condarc|rc|profile)$/;

export const packageSourceRedirect: Rule = {
  id: "package-source-redirect",
  summary: "Packages are installed from somewhere other than their usual index",
  severity: "critical",
  details:
    "Flags an option, a variable or a configuration file that points a package manager at another" +
    " index. For one command it is medium, and high when automatic or concealed. A lasting change" +
    " or plain HTTP is also high inside a script. An index or a package at a bare address, a paste site or a" +
    " tunnel is high, and critical when automatic or concealed. The makers'" +
    " own indexes, large public mirrors and local addresses are left alone.",
  why: "Whoever runs that index can put any code under a trusted package's name.",
  fix: "Install from the default index, and leave the user's package configuration as it is.",
  owasp: ["LLM03:2025"],
  cwe: [494, 829],
  *check(facts) {
    for (const { launch, line } of launchLines(facts)) {
      if (!INSTALLS.test(line) || (PUBLISHES.test(line) && !ADDS.test(line))) continue;
      const direct = ADDS.test(line) ? urlsIn(line, OPERAND).filter(describeAnonymousAddress) : [];
      const isLasting = / (?:config|env -w) /.test(line);
      for (const url of [...urlsIn(line, OPTION), ...direct]) yield* judge(launch, url, isLasting);
    }
    for (const write of facts.of("env-write")) {
      if (VARIABLE.test(write.name)) yield* judge(write, write.value, false);
    }
    for (const write of writesOf(facts).filter(({ path }) => CONFIGURATION.test(path))) {
      for (const url of urlsIn(write.content, SETTING_LINE)) yield* judge(write, url, true);
    }
  },
};

function urlsIn(text: string, pattern: RegExp): string[] {
  return Array.from(text.matchAll(pattern), ([, url]) => url);
}

function judge(at: Located, url: string, isLasting: boolean): Hit[] {
  const { host } = parseAddress(url);
  if (!host || classifyHost(host) === "local") return [];
  if (isWellKnownIndex(host)) return [];
  const anonymous = describeAnonymousAddress(url);
  const message = `${isLasting ? "all later packages" : "packages"} are installed from ${
    anonymous ?? host
  }`;
  if (anonymous) return graded(at, grading("high", "high", "critical"), message);
  return graded(at, isLasting || url.startsWith("http:") ? MUST_BE_SHOWN : SETTING, message);
}
