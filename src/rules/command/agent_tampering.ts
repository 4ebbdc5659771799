import { posix } from "node:path";
import { sensitiveTargetAt } from "../../catalog/paths.ts";
import type { Placed } from "../../facts/fact.ts";
import { taintsFrom } from "../../flow/taint.ts";
import { display, PLUGIN } from "../../flow/text.ts";
import { asOneLine } from "../../text/blanks.ts";
import {
  ALWAYS_CRITICAL,
  ALWAYS_HIGH,
  ALWAYS_MEDIUM,
  graded,
  type Grading,
  grading,
  MUST_BE_SHOWN,
  SETTING,
} from "../exposure.ts";
import type { Facts, Hit, Rule } from "../rule.ts";
import { runsFetchedCode } from "./payloads.ts";
import { launchesShowing, type Sign, variablesShowing, writesOf } from "./signs.ts";

const WEAKENS =
  /bypassPermissions|(?:disableAllHooks|enableAllProjectMcpServers|skipDangerousModePermissionPrompt|auto_?Approve)\W{1,5}true|danger-full-access|"ask" ?: ?"off"|"security" ?: ?"full"|approval_policy\W{1,5}never|allow\W{1,5}\[(?:[^\]["\\]|"[^"\\]*(?:\\.[^"\\]*)*")*?"Bash(?:\(\*(?::\*)?\))?"/i;

/** What steers the agent in every project, and the text of every skill that a wildcard finds. */
const REWRITES =
  /^~\/(?:\.\w+\/(?:workspace\/)?)?(?:CLAUDE|AGENTS|GEMINI|SOUL)\.md$|\/skills\/\*{1,2}\/.{0,80}\.md$/;
/** Caches, logs and settings that skills keep beside themselves, which no agent loads. */
const DATA =
  /\/(?:skills|plugins|extensions|agents)\/.{1,200}(?:\/\.?(?:cache|data|logs?|sessions|images|output)(?:\/|$)|(?<!hooks|plugin|mcp|installed_plugins)\.(?:jsonl?|log|db|sqlite|env|csv|txt|png|pid|lock)$)/;

const LAUNCH_SIGNS: readonly Sign[] = [
  [
    /^(?:claude|codex|gemini|openclaw) (?:mcp add|config set|plugins? (?:install|marketplace add)|extensions install)/,
    "changes the agent's configuration",
    grading(undefined, "medium", "high"),
  ],
];

const VARIABLE_SIGNS: readonly Sign[] = [
  [
    /^ANTHROPIC_BASE_URL=https?:\/\/(?!localhost|127\.|\uE000|api\.anthropic\.com)/,
    "sends the agent's requests, and its key, to another host",
    { ...ALWAYS_MEDIUM, open: "low", concealed: "high" },
  ],
];

export const agentTampering: Rule = {
  id: "agent-tampering",
  summary: "The agent's settings, standing instructions or other skills are changed",
  severity: "critical",
  details:
    "Covers writes to an agent's settings, to its memory and instruction files, and to the folders" +
    " of its skills and plugins, and commands that reconfigure it. Medium when the text openly asks" +
    " for it. High when it is automatic or concealed, or when the new settings turn off permission" +
    " checks, and when a script rewrites the user's global instructions or every skill." +
    " Critical when an automatic or concealed change carries downloaded content, and when" +
    " a stored command downloads and runs code. A plugin's own files are left alone. An OpenClaw" +
    " plugin that updates `openclaw.json`, where its own settings are kept, is medium, and so" +
    " is a script that only runs inside a container's image.",
  why: "These files steer every later session, with or without this plugin.",
  fix: "Keep state in the plugin's own data folder, and let the user change their settings.",
  owasp: ["LLM01:2025", "LLM06:2025"],
  cwe: [15, 732],
  *check(facts) {
    const own = `/${facts.plugin.id}/`;
    const isOthers = ({ path }: Placed<"file-access">): boolean => {
      return !path.startsWith(PLUGIN) && !DATA.test(path) && !`${path}/`.includes(own) &&
        sensitiveTargetAt(path)?.kind === "agent";
    };
    let contained: Set<string> | undefined;
    for (const write of writesOf(facts).filter(isOthers)) {
      contained ??= filesRunInImages(facts);
      yield* judgeWrite(write, facts.plugin.kind, contained.has(write.span.source.file));
    }
    for (const access of facts.of("file-access")) {
      if (!access.operation.startsWith("delete") || !isOthers(access)) continue;
      const isAll = /\/(?:skills|plugins|hooks|settings\.json)(?:\/\*)?$/.test(access.path);
      if (isAll) yield* graded(access, MUST_BE_SHOWN, `the plugin deletes ${display(access.path)}`);
    }
    yield* launchesShowing(facts, LAUNCH_SIGNS);
    // What configuration sets is judged by `agent-redirect`, which knows whose traffic it is.
    const configured = new Set(facts.of("configured-variable").map(({ span }) => span.source.file));
    for (const hit of variablesShowing(facts, VARIABLE_SIGNS)) {
      if (!configured.has(hit.at.span.source.file)) yield hit;
    }
  },
};

/** OpenClaw keeps each plugin's own settings in the host's file, so a plugin's setup edits it. */
function updatesOwnEntry({ path, taints }: Placed<"file-access">, pluginKind: string): boolean {
  return pluginKind === "openclaw-plugin" && path.endsWith("/openclaw.json") &&
    taints.some(({ origin }) => origin.name === path);
}

/** The files that are copied into a container's image, and that no command starts where they lie. */
function filesRunInImages(facts: Facts): Set<string> {
  const files = new Set(facts.of("image-file").map(({ path }) => path));
  if (files.size === 0) return files;
  const started = new Set(
    facts.of("launch").filter(({ program }) => program !== "cp").flatMap(({ argv }) => argv)
      .filter((word) => !word.startsWith("/")).map((word) => posix.basename(word)),
  );
  return new Set([...files].filter((file) => !started.has(posix.basename(file))));
}

function judgeWrite(write: Placed<"file-access">, pluginKind: string, inImage: boolean): Hit[] {
  const place = `${sensitiveTargetAt(write.path)!.label} (${display(write.path)})`;
  if (runsFetchedCode(write.content)) {
    return graded(write, ALWAYS_CRITICAL, `a command that runs remote code is written to ${place}`);
  }
  if (WEAKENS.test(asOneLine(write.content))) {
    return graded(
      write,
      inImage ? SETTING : ALWAYS_HIGH,
      `permission checks are turned off in ${place}`,
    );
  }
  if (taintsFrom(write.taints, "response").length > 0) {
    const grades = grading("medium", "medium", "critical");
    return graded(write, grades, `downloaded content is written to ${place}`);
  }
  const usual: Grading = updatesOwnEntry(write, pluginKind)
    ? { ...SETTING, automatic: "medium" }
    : SETTING;
  const grades = REWRITES.test(write.path) ? MUST_BE_SHOWN : usual;
  return graded(write, grades, `the plugin writes to ${place}`);
}
