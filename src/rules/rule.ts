import type { Fact, Placed, Standing, Step } from "../facts/fact.ts";
import type { Span } from "../facts/source.ts";
import type { ManifestLookup } from "../manifest/locate.ts";
import type { Plugin } from "../plugin/plugin.ts";
import type { ScanOptions } from "../scan/options.ts";
import type { Confidence, Severity } from "../scan/result.ts";

/** All that a rule may read. */
export interface Facts {
  readonly plugin: Plugin;
  readonly options: ScanOptions;
  readonly manifest: ManifestLookup;
  /** The plugin's id and all its prose, in lower case: what it tells its users that it does. */
  instructions(): string;
  of<Kind extends Fact["kind"]>(kind: Kind): readonly Placed<Kind>[];
}

/** One finding, before it is placed, lowered if dormant, masked and fingerprinted. */
export interface Hit {
  /** Usually the fact itself. */
  at: Standing & { span: Span };
  severity: Severity;
  confidence: Confidence;
  message: string;
  trace?: Step[];
}

/** A rule with its documentation. `explain` and docs/rules are generated from it. */
export interface Rule {
  id: string;
  /** One line, without a full stop. */
  summary: string;
  /** The worst that it reports. */
  severity: Severity;
  /** What it flags at which severity, and what it leaves alone. Markdown. */
  details: string;
  why: string;
  fix: string;
  /** Entries of the OWASP Top 10 for LLM applications, as in `LLM03:2025`. */
  owasp: readonly string[];
  cwe: readonly number[];
  check(facts: Facts): Iterable<Hit>;
}
