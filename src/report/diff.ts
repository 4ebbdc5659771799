import { looksSecret } from "../catalog/secrets.ts";
import type { Diff, PluginDiff } from "../manifest/diff.ts";
import { type Access, describeAccess } from "../manifest/permissions.ts";
import type { CapabilityUse } from "../scan/result.ts";
import { escapeControls } from "../text/escape.ts";
import { defuseWorkflowCommands } from "./safe_text.ts";
import { describeSkipped } from "./summary.ts";

const NOUNS = { env: "variable", net: "host", fs: "path", hooks: "hook", run: "program" };

/** A comparison as text: the answer first, then what is new in each plugin that changed. */
export function renderDiff(diff: Diff): string {
  const blocks = diff.plugins.map(renderPlugin).filter((lines) => lines.length > 1);
  const removed = diff.removed.length > 0 ? [[`Removed: ${diff.removed.join(", ")}`]] : [];
  const text = [[headline(diff)], ...blocks, ...removed]
    .map((lines) => lines.map(escapeControls).join("\n")).join("\n\n");
  return defuseWorkflowCommands(`${text}\n`);
}

/** `index.js:4`, with the package that holds it and whether it is dormant. */
export function describePlace(use: CapabilityUse): string {
  const remarks = [use.package && `in ${use.package}`, use.reach === "dormant" && "dormant"];
  return [`${use.file}:${use.line}`, ...remarks.filter(Boolean)].join(", ");
}

function headline({ mayDoMore, complete }: Diff): string {
  if (mayDoMore) return "The new version may do more.";
  return complete
    ? "The new version can do nothing new."
    : "No answer: nothing new was seen, but not everything could be read.";
}

function renderPlugin(plugin: PluginDiff): string[] {
  const grade = plugin.newGrade ?? "incomplete";
  const change = plugin.oldGrade === undefined
    ? `new plugin, ${grade}`
    : `${plugin.oldGrade ?? "incomplete"} -> ${grade}`;
  const row = (sign: string, label: string, text: string): string =>
    `  ${sign} ${label.padEnd(9)}${text}`;
  return [
    `${plugin.id} (${change})`,
    ...plugin.capabilities.map((use) =>
      row("+", nounOf(use), `${valueOf(use)}  (${describePlace(use)})`)
    ),
    ...plugin.declared.map((entry) => row("+", "declared", describeAccess(entry))),
    ...plugin.findings.map(({ severity, rule, message, file, line }) =>
      row("+", "finding", `${severity}[${rule}]: ${message}  (${file}:${line})`)
    ),
    ...plugin.unread.map((part) =>
      row("?", "unread", `${describeSkipped(part)}  (${part.version} version)`)
    ),
    ...new Set(plugin.dropped.map((access) => row("-", nounOf(access), valueOf(access)))),
  ];
}

function nounOf({ kind, value }: Access): string {
  return kind === "env" && looksSecret(value) ? "secret" : NOUNS[kind];
}

function valueOf({ mode, value }: Access): string {
  return mode ? `${mode} ${value}` : value;
}
