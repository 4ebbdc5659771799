// A minifier writes `if (c) x = 1` as `c && (x = 1)`, and an `else` as `?:`.
import type { Node } from "../../flow/form.ts";
import { after, branch } from "../nodes.ts";
import type { Builder } from "./builder.ts";

/**
 * Whether an expression does what a statement that assigns would. One that only holds an assignment,
 * as `null === (e = o.n)` does, is left alone: what follows relies on the new value.
 */
export function setsVariable(node: Node): boolean {
  if (node.kind === "sequence") return node.parts.some(setsVariable);
  return node.kind === "assign" && node.target.kind === "name" && !node.target.name.startsWith("%");
}

/** An expression that may not run, so that a variable which it sets keeps its earlier value too. */
export function perhaps(b: Builder, node: Node): Node {
  if (!setsVariable(node)) return node;
  const steps: Node[] = [];
  const value = b.hold(node, steps);
  return after(node, [branch(node, steps)], value);
}
