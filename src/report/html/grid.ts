import { PERMISSION_KINDS, type PermissionKind } from "../../manifest/permissions.ts";
import type { ScanResult } from "../../scan/result.ts";
import type { ReportContext } from "../context.ts";
import { describeValue, summarizeFindings, verdictOf } from "../summary.ts";
import { type Markup, markup } from "./markup.ts";
import { gradeBadge } from "./plugin.ts";

export const KIND_TITLES: Record<PermissionKind, string> = {
  env: "Variables",
  net: "Hosts",
  fs: "Files",
  hooks: "Hooks",
  run: "Programs",
};

const VALUES_A_CELL = 3;

export function anchorOf(index: number): string {
  return `plugin-${index + 1}`;
}

/** The plugin-by-capability grid. Its rows carry what the filters read. */
export function renderGrid(results: readonly ScanResult[], context: ReportContext): Markup {
  const titles = [
    "Grade",
    "Plugin",
    ...PERMISSION_KINDS.map((kind) => KIND_TITLES[kind]),
    "Findings",
  ];
  return markup`<div class="scroll"><table id="grid">
    <thead><tr>${titles.map((title) => markup`<th scope="col">${title}</th>`)}</tr></thead>
    <tbody>${results.map((result, index) => renderRow(result, anchorOf(index), context))}</tbody>
    </table></div>`;
}

function renderRow(result: ScanResult, anchor: string, { installations }: ReportContext): Markup {
  const kinds = PERMISSION_KINDS.filter((kind) => result.capabilities[kind].length > 0);
  const installed = installations?.get(result.target);
  const origin = installed ? `${installed.agent}, ${installed.scope}` : result.kind;
  return markup`<tr data-plugin="${anchor}" data-grade="${verdictOf(result)}" data-kinds="${
    kinds.join(" ")
  }">
    <td>${gradeBadge(result)}</td>
    <th scope="row"><a href="#${anchor}">${result.id}</a><div class="quiet">${origin}</div></th>
    ${PERMISSION_KINDS.map((kind) => renderCell(result.capabilities[kind]))}
    <td>${summarizeFindings(result)}</td></tr>`;
}

function renderCell(values: readonly string[]): Markup {
  if (values.length === 0) return markup`<td class="quiet">–</td>`;
  const more = values.length - VALUES_A_CELL;
  return markup`<td class="used">${
    values.slice(0, VALUES_A_CELL).map((value) => markup`<code>${describeValue(value)}</code>`)
  }${more > 0 && markup`<span class="quiet">+${more} more</span>`}</td>`;
}
