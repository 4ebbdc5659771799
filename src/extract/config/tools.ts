import type { AllowedTool } from "../../facts/config.ts";
import type { Context } from "./context.ts";
import { type ConfigNode, scalarsOf } from "./node.ts";

/** Reads approved tools, whether spaces, commas or a list divide them. */
export function extractAllowedTools(
  tools: ConfigNode | undefined,
  scope: AllowedTool["scope"],
  context: Context,
): void {
  for (const node of scalarsOf(tools)) {
    const { source } = context.at(node);
    const written = source.embed(node.text, 0, source.text.length);
    for (const [start, end] of splitOutsideParentheses(node.text)) {
      const entry = node.text.slice(start, end);
      const open = entry.indexOf("(");
      const tool = open < 0 ? entry : entry.slice(0, open);
      const pattern = open < 0 ? undefined : entry.slice(open + 1).replace(/\)$/, "").trim();
      const span = written.span(start, end);
      context.out.fact({ kind: "allowed-tool", span, tool, pattern, scope });
    }
  }
}

function* splitOutsideParentheses(text: string): Generator<[start: number, end: number]> {
  let [start, depth] = [0, 0];
  for (let at = 0; at <= text.length; at++) {
    const character = text[at];
    if (character === "(") depth++;
    else if (character === ")") depth = Math.max(0, depth - 1);
    else if (at === text.length || (depth === 0 && /[\s,[\]"']/.test(character))) {
      if (at > start) yield [start, at];
      start = at + 1;
    }
  }
}
