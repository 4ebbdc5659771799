import { PERMISSION_KINDS } from "../../manifest/permissions.ts";
import { findRule } from "../../rules/registry.ts";
import type { CapabilityUse, Finding, ScanResult, Snippet, TraceStep } from "../../scan/result.ts";
import { referencesOf } from "../rule_text.ts";
import {
  counted,
  describeReach,
  describeSkipped,
  describeValue,
  gapsOf,
  pluginPath,
  stepsOf,
  summarizeFindings,
  verdictOf,
} from "../summary.ts";
import { type Markup, markup } from "./markup.ts";

export function gradeBadge(result: ScanResult): Markup {
  return markup`<span class="badge ${verdictOf(result)}">${verdictOf(result)}</span>`;
}

/** One plugin in full, as a section that folds. */
export function renderPlugin(result: ScanResult, anchor: string, isOpen: boolean): Markup {
  const { analyzed, skipped } = result.coverage;
  const notes = skipped.filter(({ effect }) => effect === "note");
  const hidden = result.hidden > 0 && `, ${result.hidden} hidden by the baseline`;
  return markup`<details class="plugin" id="${anchor}"${isOpen && " open"}>
    <summary>${gradeBadge(result)} <b>${result.id}</b>
    <span class="quiet">${result.kind} · ${pluginPath(result)}</span>
    <span class="count">${summarizeFindings(result)}${hidden}</span></summary>
    ${renderGaps(result)}
    ${result.findings.map(renderFinding)}
    <div class="facts">${renderEntryPoints(result)}${renderUses(result)}</div>
    <p class="quiet">${counted(analyzed, "file")} analysed.</p>
    ${
    notes.length > 0 &&
    markup`<details class="quiet"><summary>${counted(notes.length, "file")} skipped</summary>
      <ul>${notes.map((note) => markup`<li>${describeSkipped(note)}</li>`)}</ul></details>`
  }
    </details>`;
}

function renderGaps(result: ScanResult): Markup | false {
  const gaps = gapsOf(result);
  const title = result.complete ? "Not fully read, so B at best" : "Could not be read in full";
  return gaps.length > 0 &&
    markup`<div class="gaps ${result.complete ? "B" : "incomplete"}"><b>${title}</b>
      <ul>${gaps.map((gap) => markup`<li>${describeSkipped(gap)}</li>`)}</ul></div>`;
}

function renderEntryPoints({ entryPoints }: ScanResult): Markup {
  const rows = entryPoints.filter(({ reach }) => reach === "automatic").map((entry) =>
    markup`<li>${entry.label} <span class="place">${entry.file}:${entry.line}</span></li>`
  );
  return renderList("Runs by itself", rows);
}

function renderUses({ capabilityUses, manifest }: ScanResult): Markup {
  const rows = PERMISSION_KINDS.flatMap((kind) => capabilityUses.filter((use) => use.kind === kind))
    .map(renderUse);
  return renderList(
    `Can reach (${manifest ? `manifest: ${manifest.source}` : "no manifest"})`,
    rows,
  );
}

function renderUse({ kind, value, mode, file, line, reach }: CapabilityUse): Markup {
  return markup`<li><span class="kind">${kind}</span> <code>${describeValue(value)}</code> ${mode}
    <span class="place">${file}:${line}${reach === "dormant" && ", dormant"}</span></li>`;
}

function renderList(title: string, rows: Markup[]): Markup {
  const list = rows.length > 0
    ? markup`<ul>${rows}</ul>`
    : markup`<p class="quiet">Nothing found.</p>`;
  return markup`<div><h3>${title}</h3>${list}</div>`;
}

function renderFinding(finding: Finding): Markup {
  const { severity, message } = finding;
  const rule = findRule(finding.rule);
  const steps = stepsOf(finding);
  const references = rule ? referencesOf(rule) : [];
  const about = [
    finding.rule,
    `${finding.confidence} confidence`,
    describeReach(finding),
    ...references,
  ];
  return markup`<article class="finding ${severity}" data-severity="${severity}">
    <h3><span class="badge ${severity}">${severity}</span> ${message}</h3>
    <p class="quiet">${about.join(" · ")}</p>
    <ol class="flow">${
    steps.map((step, index) => renderStep(step, roleOf(index, steps.length)))
  }</ol>
    ${
    rule &&
    markup`<p><b>Why.</b> ${renderAdvice(rule.why)} <b>Fix.</b> ${renderAdvice(rule.fix)}</p>`
  }
    </article>`;
}

/** The text of a rule marks code with backticks. */
function renderAdvice(text: string): (Markup | string)[] {
  return text.split("`").map((part, index) => index % 2 ? markup`<code>${part}</code>` : part);
}

function roleOf(index: number, count: number): string {
  if (count === 1) return "only";
  return index === 0 ? "source" : index === count - 1 ? "sink" : "hop";
}

function renderStep({ file, line, note, snippet }: TraceStep, role: string): Markup {
  return markup`<li class="${role}"><div>${note} <span class="place">${file}:${line}</span></div>
    ${snippet?.text ? renderSnippet(snippet) : undefined}</li>`;
}

function renderSnippet({ text, start, end }: Snippet): Markup {
  const [before, marked, after] = [text.slice(0, start), text.slice(start, end), text.slice(end)];
  return markup`<pre>${before}<mark>${marked}</mark>${after}</pre>`;
}
