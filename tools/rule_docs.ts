// Writes the pages that list rules: docs/rules/ and the rule lists of the OWASP page.
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { markdownTable } from "../src/report/markdown_text.ts";
import { RULES } from "../src/rules/registry.ts";
import type { Rule } from "../src/rules/rule.ts";

const DOCS = fileURLToPath(new URL("../docs", import.meta.url));
const OWASP_PAGE = "security/owasp-genai-top10-mapping.md";
const NOTICE = "<!-- Generated from src/rules by `make docs`. Edit the rule, not this page. -->";

/** What each generated page must hold, by its path in docs/. */
export function generatePages(): Map<string, string> {
  return new Map([
    ["rules/README.md", renderIndex()],
    ...RULES.map((rule): [string, string] => [`rules/${rule.id}.md`, renderRule(rule)]),
    [OWASP_PAGE, listRulesByEntry(Deno.readTextFileSync(join(DOCS, OWASP_PAGE)))],
  ]);
}

function renderIndex(): string {
  const rows = RULES.map(({ id, severity, summary, owasp }) => [
    `[${id}](${id}.md)`,
    severity,
    summary.replaceAll("|", "\\|"),
    owasp.join(", "),
  ]);
  return toPage([
    "# Rules",
    "`plugfence explain RULE` prints the same text offline. A rule may report less than its worst " +
    "severity: its page says when. [Scanning](../scan.md) says how severities make a grade.",
    markdownTable(["Rule", "At worst", "Finds", "OWASP"], rows),
  ]);
}

function renderRule({ id, summary, severity, details, why, fix, owasp, cwe }: Rule): string {
  const entries = owasp.map((entry) => `[${entry}](../${OWASP_PAGE})`);
  const weaknesses = cwe.map((id) =>
    `[CWE-${id}](https://cwe.mitre.org/data/definitions/${id}.html)`
  );
  return toPage([
    `# ${id}`,
    `${summary}.`,
    markdownTable(["At worst", "OWASP", "CWE"], [[
      severity,
      entries.join(", "),
      weaknesses.join(", "),
    ]]),
    "## What it finds",
    details,
    "## Why it matters",
    why,
    "## How to fix it",
    fix,
    "## Examples",
    `[fixtures/rules/${id}](../../fixtures/rules/${id}) holds cases that it flags, named by their ` +
    "severity, and near misses, named `ok-`. The tests scan them all.",
  ]);
}

function toPage(blocks: string[]): string {
  return `${[NOTICE, ...blocks].join("\n\n")}\n`;
}

/** Rewrites the `**Rules:**` line in the section of each entry. The rest is written by hand. */
function listRulesByEntry(page: string): string {
  return page.replace(/^(## (LLM\d\d:2025) [^]*?^\*\*Rules:\*\*).*$/gm, (_, start, entry) => {
    const links = RULES.filter(({ owasp }) => owasp.includes(entry))
      .map(({ id }) => `[${id}](../rules/${id}.md)`);
    return `${start} ${links.join(", ") || "none"}.`;
  });
}

if (import.meta.main) {
  const pages = generatePages();
  for (const [path, text] of pages) {
    Deno.mkdirSync(dirname(join(DOCS, path)), { recursive: true });
    Deno.writeTextFileSync(join(DOCS, path), text);
  }
  for (const { name } of Deno.readDirSync(join(DOCS, "rules"))) {
    if (!pages.has(`rules/${name}`)) Deno.removeSync(join(DOCS, "rules", name));
  }
}
