import type { Step } from "../facts/fact.ts";
import { placeOf, type Span } from "../facts/source.ts";
import { hitsOf } from "../rules/exposure.ts";
import { RULES } from "../rules/registry.ts";
import type { Facts, Hit } from "../rules/rule.ts";
import { sha256Hex } from "../sha256.ts";
import { escapeControls } from "../text/escape.ts";
import { maskSecrets } from "../text/mask.ts";
import { compareText } from "../text/order.ts";
import { type Finding, REACHES, SEVERITIES, type Severity, type TraceStep } from "./result.ts";
import { snippetOf } from "./snippet.ts";

const WHEN_DORMANT: Record<Severity, Severity> = {
  critical: "critical",
  high: "medium",
  medium: "low",
  low: "low",
};
const MAX_FINGERPRINTED = 20_000;

/** Runs every rule, and gives the findings worst first. `hashes` stand in for files without text. */
export function findAll(facts: Facts, hashes: ReadonlyMap<string, string>): Finding[] {
  const findings: Finding[] = [];
  for (const rule of RULES) {
    const override = facts.options.policy?.severities[rule.id];
    for (const hit of hitsOf(rule, facts)) findings.push(toFinding(rule.id, hit, hashes, override));
  }
  const distinct = new Map<string, Finding>();
  for (const finding of findings.sort(compareFindings)) {
    const key = [finding.rule, finding.file, finding.line, finding.column, finding.message].join(
      "\n",
    );
    if (!distinct.has(key)) distinct.set(key, finding);
  }
  return [...distinct.values()];
}

function compareFindings(left: Finding, right: Finding): number {
  return SEVERITIES.indexOf(right.severity) - SEVERITIES.indexOf(left.severity) ||
    compareText(left.file, right.file) || left.line - right.line || left.column - right.column ||
    compareText(left.rule, right.rule) || compareText(left.message, right.message) ||
    REACHES.indexOf(left.reach) - REACHES.indexOf(right.reach);
}

function toFinding(
  rule: string,
  hit: Hit,
  hashes: ReadonlyMap<string, string>,
  override: Severity | undefined,
): Finding {
  const { span, reach, dependency } = hit.at;
  const place = placeOf(span);
  const message = clean(hit.message);
  const chain = hit.trace?.[0] === dependency?.chain[0] ? [] : dependency?.chain ?? [];
  const steps = [...chain, ...hit.trace ?? []];
  const content = span.source.text === "" ? hashes.get(place.file) ?? "" : contentOf(span);
  const identity = [
    rule,
    place.file,
    message,
    content,
    ...steps.map((step) => contentOf(step.span)),
  ];
  return {
    rule,
    severity: override ?? (reach === "dormant" ? WHEN_DORMANT[hit.severity] : hit.severity),
    confidence: hit.confidence,
    message,
    ...place,
    reach,
    fingerprint: sha256Hex(identity.join("\0")).slice(0, 32),
    snippet: snippetOf(span),
    trace: steps.map(toTraceStep),
    ...dependency && { package: dependency.name },
  };
}

function toTraceStep({ span, note }: Step): TraceStep {
  return { ...placeOf(span), note: clean(note), snippet: snippetOf(span) };
}

function clean(text: string): string {
  return escapeControls(maskSecrets(text));
}

/** The code at a span without its layout, so that moving or indenting it changes nothing. */
function contentOf({ source, start, end }: Span): string {
  return source.text.slice(start, Math.min(end, start + MAX_FINGERPRINTED)).replace(/\s+/g, "");
}
