import type { Node } from "../../flow/form.ts";
import { literal, operation } from "../nodes.ts";
import type { Scope } from "./scope.ts";
import { childOf, type Syntax } from "./syntax.ts";

// The common form has no loops, so one that uses up the machine is recognised while lowering.

const RESOURCES = new Map([
  ["fork", "processes"],
  ["Popen", "processes"],
  ["Process", "processes"],
  ["Thread", "threads"],
  ["socket", "sockets"],
  ["pipe", "pipes"],
]);
/** A loop that calls one of these waits for something, or gives back what it took. */
const PACING =
  /^_*(?:sleep|wait|join|accept|recv|read|get|poll|select|input|acquire|communicate|close|kill|terminate)/;
const ENDLESS = /^while (?:True|1) ?:/;
const COUNTED = /^for \w{1,40} in range\((?:\d[\d_]{4,20}|10 ?\*\* ?(?:[4-9]|\d\d))\) ?:/;

function calledNames(node: Syntax, scope: Scope, names: Set<string>): Set<string> {
  if (node.type === "WithStatement") names.add("close");
  if (node.type === "CallExpression") {
    const [callee] = node.children;
    const name = callee.type === "VariableName" ? callee : childOf(callee, "PropertyName");
    if (name) names.add(scope.nameAt(name));
  }
  for (const child of node.children) calledNames(child, scope, names);
  return names;
}

/** Marks a loop that forks for ever, or takes some resource ten thousand times and never waits. */
export function lowerFlood(loop: Syntax, scope: Scope): Node[] {
  const head = scope.textOf({ start: loop.start, end: loop.start + 100 });
  const isCounted = COUNTED.test(head);
  if (!isCounted && !ENDLESS.test(head)) return [];
  const names = [...calledNames(loop, scope, new Set())];
  const taker = names.find((name) => isCounted ? RESOURCES.has(name) : name === "fork");
  if (!taker || names.some((name) => PACING.test(name))) return [];
  return [operation(loop, "%python.exhaust", [literal(loop, RESOURCES.get(taker)!)])];
}
