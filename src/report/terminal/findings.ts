import { findRule } from "../../rules/registry.ts";
import type { Finding } from "../../scan/result.ts";
import { describeReach } from "../summary.ts";
import { Frame } from "./frame.ts";
import { type Cell, joinBlocks, type Layout } from "./layout.ts";

/** Past this many findings of one rule, more code frames tell the reader little. */
const FRAMES_A_RULE = 3;
const LINES_A_RULE = 20;

/** The findings of one plugin: the serious ones with code frames, the low ones a line each. */
export function renderFindings(findings: readonly Finding[], layout: Layout): string[] {
  const groups = Map.groupBy(findings, ({ severity, rule }) => `${severity}[${rule}]`);
  return joinBlocks([...groups].map(([title, group]) => renderGroup(title, group, layout)));
}

function renderGroup(title: string, group: Finding[], layout: Layout): string[] {
  const [{ severity }] = group;
  const framed = layout.verbose ? group.length : severity === "low" ? 0 : FRAMES_A_RULE;
  const frames = group.slice(0, framed).map((finding, index) => {
    return renderFinding(title, finding, layout, index === 0);
  });
  const listed = group.slice(framed);
  if (listed.length === 0) return joinBlocks(frames);

  const { shown, rest } = layout.shorten(listed, LINES_A_RULE);
  const heading = framed > 0 ? `${listed.length} more` : findRule(group[0].rule)?.summary ?? "";
  const lines = shown.flatMap(({ file, line, message }) => {
    return layout.hang(["dim", `  ${file}:${line}  `], message);
  });
  return joinBlocks([...frames, [
    ...layout.hang([severity, `${title}: `], heading),
    ...lines,
    ...rest,
  ]]);
}

function renderFinding(title: string, finding: Finding, layout: Layout, advise: boolean): string[] {
  const frame = new Frame(finding, layout);
  const label = (name: string): Cell => ["gutter", `${frame.gutter} = ${name}: `];
  const rule = advise ? findRule(finding.rule) : undefined;
  return [
    ...layout.hang([finding.severity, `${title}: `], ["bold", finding.message]),
    ...frame.render(),
    ...layout.prose(
      label("confidence"),
      `${finding.confidence} (${describeReach(finding)})`,
    ),
    ...rule
      ? [
        ...layout.prose(label("why"), rule.why),
        ...layout.prose(label("fix"), rule.fix),
        ...layout.prose(label("docs"), `plugfence explain ${rule.id}`),
      ]
      : [],
  ];
}
