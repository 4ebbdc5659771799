import { createHash } from "node:crypto";
import { PERMISSION_KINDS } from "../manifest/permissions.ts";
import { type ScanReport, SEVERITIES } from "../scan/result.ts";
import { VERSION } from "../version.ts";
import type { ReportContext } from "./context.ts";
import { anchorOf, KIND_TITLES, renderGrid } from "./html/grid.ts";
import { Markup, markup } from "./html/markup.ts";
import { renderPlugin } from "./html/plugin.ts";
import { SCRIPT } from "./html/script.ts";
import { STYLE } from "./html/style.ts";
import { Tally, type Verdict, VERDICTS, worstFirst } from "./summary.ts";

const TILE_TITLES: Record<Verdict, string> = {
  FAIL: "FAIL",
  C: "grade C",
  incomplete: "incomplete",
  B: "grade B",
  A: "grade A",
};

/** One self-contained page. Its policy lets the browser run our script and fetch nothing. */
export function renderHtml(report: ScanReport, context: ReportContext): string {
  const tally = Tally.of(report);
  const results = worstFirst(report.results);
  const policy = `default-src 'none'; base-uri 'none'; form-action 'none'; ` +
    `style-src ${allowByHash(STYLE)}; script-src ${allowByHash(SCRIPT)}`;
  const plugins = results.map((result, index) => {
    return renderPlugin(result, anchorOf(index), results.length === 1 || !result.passed);
  });
  return markup`<!doctype html>
    <html lang="en"><head><meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${new Markup(policy)}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <meta name="generator" content="plugfence ${VERSION}">
    <title>plugfence report: ${tally.outcome}</title>
    <style>${new Markup(STYLE)}</style></head><body>
    <header><h1 class="${tally.outcome}">plugfence report: <span>${tally.outcome}</span></h1>
    <p id="summary" class="quiet">${tally.describe()}</p>${renderTiles(tally)}</header>
    <main>${renderFilters()}
    <h2>What each plugin can reach</h2>${renderGrid(results, context)}
    <h2>Findings by plugin</h2>${plugins}</main>
    <footer class="quiet">Scanned by plugfence ${VERSION}. No scanned code was run.</footer>
    <script>${new Markup(SCRIPT)}</script></body></html>
    `.text;
}

function allowByHash(text: string): string {
  return `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
}

function renderTiles({ verdicts }: Tally): Markup {
  const tiles = [...verdicts].map(([verdict, count]) =>
    markup`<li class="${count > 0 ? verdict : "none"}"><b>${count}</b> ${TILE_TITLES[verdict]}</li>`
  );
  return markup`<ul class="tiles">${tiles}</ul>`;
}

function renderFilters(): Markup {
  const severities = SEVERITIES.toReversed()
    .map((name) => [name, name === "critical" ? name : `${name} or worse`]);
  return markup`<form id="filters" hidden>
    <input name="search" type="search" aria-label="Search" placeholder="Search names, hosts, files, rules">
    ${renderSelect("grade", "grade", VERDICTS.map((verdict) => [verdict, TILE_TITLES[verdict]]))}
    ${renderSelect("severity", "severity", severities)}
    ${renderSelect("kind", "capability", PERMISSION_KINDS.map((kind) => [kind, KIND_TITLES[kind]]))}
    <output name="shown" class="quiet"></output></form>`;
}

function renderSelect(name: string, noun: string, choices: string[][]): Markup {
  const options = [["", `Any ${noun}`], ...choices]
    .map(([value, title]) => markup`<option value="${value}">${title}</option>`);
  return markup`<select name="${name}" aria-label="Filter by ${noun}">${options}</select>`;
}
