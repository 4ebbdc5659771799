import { classifyHost, describeAnonymousHost, isWellKnownIndex } from "../../catalog/hosts.ts";
import type { Placed } from "../../facts/fact.ts";
import { display, parseAddress } from "../../flow/text.ts";
import type { Hit, Rule } from "../rule.ts";

const WAYS: Record<Placed<"package-source">["via"], string> = {
  git: "is installed from a Git repository",
  url: "is installed from an address",
  download: "is downloaded by the skill's installer",
  registry: "are installed from another index",
};

export const unregisteredDependency: Rule = {
  id: "unregistered-dependency",
  summary: "A dependency comes from an address, not from a registry",
  severity: "high",
  details: "Reads package.json, pyproject.toml, requirements files, .npmrc and a skill's " +
    "installers. A Git or URL dependency, or another index, is medium, and low once a commit or " +
    "digest pins it. It is high over plain HTTP, or from a bare address, a paste site or a " +
    "tunnel. Local paths and the makers' own indexes are left alone.",
  why: "The code was not scanned, no registry has seen it, and its owner can change it at will.",
  fix: "Depend on a published version, or pin the full commit or the digest.",
  owasp: ["LLM03:2025"],
  cwe: [494, 829],
  *check(facts) {
    for (const source of facts.of("package-source")) yield* judge(source);
  },
};

function judge(at: Placed<"package-source">): Hit[] {
  const { name, via, address, pinned } = at;
  const { host = "" } = parseAddress(address);
  // A shorthand such as `github:owner/name` names no host, and is not local.
  const isLocal = /:\/\/|@/.test(address) && classifyHost(host) === "local";
  if (isLocal || (via === "registry" && isWellKnownIndex(host))) return [];
  const isPlain = /^(?:git\+)?(?:http|ftp):/i.test(address) && !pinned;
  const doubt = describeAnonymousHost(host) ?? (isPlain ? "over plain HTTP" : undefined);
  const severity = doubt ? "high" : pinned ? "low" : "medium";
  const origin = doubt ? `${display(address)} (${doubt})` : display(address);
  const message = `${display(name, 60) || "packages"} ${WAYS[via]}: ${origin}`;
  return [{ at, severity, confidence: "high", message }];
}
