import type { Node } from "../../flow/form.ts";
import { assign, operation } from "../nodes.ts";
import type { Scope } from "./scope.ts";
import type { Syntax } from "./syntax.ts";

// Proxies are named by every variable that ends in `_proxy`, so clients search the environment for
// them. Such a loop keeps nothing else. No other test is trusted: `_KEY` would keep the secrets.

const HEAD = /^(\w+),(?!\1inos\.)\w+inos\.environ\.items\(\)$/;
const TEST =
  /^(?:\w+ and )?(\w+)(?:\.(?:lower|upper)\(\))?(?:\.endswith\(["']_proxy["']\)|\[-6:\] ?== ?["']_proxy["'])$/i;
const MAX_LENGTH = 100;

/** The steps that follow the head of a loop whose items must all pass `condition`. */
export function keepingProxies(
  head: readonly Syntax[],
  condition: Syntax | undefined,
  scope: Scope,
): Node[] {
  if (!condition || condition.end - condition.start > MAX_LENGTH) return [];
  const tested = TEST.exec(scope.textOf(condition))?.[1];
  if (!tested || tested !== HEAD.exec(head.map((node) => scope.textOf(node)).join(""))?.[1]) {
    return [];
  }
  const value = scope.read(head[2]);
  return [assign(condition, value, operation(condition, "%python.proxySetting", [value]))];
}

/** The condition of a loop's body that is one `if`, after at most a change of the name's case. */
export function soleCondition(
  [name]: readonly Syntax[],
  body: Syntax | undefined,
  scope: Scope,
): Syntax | undefined {
  const statements = body?.children.filter(({ type }) => type !== ":" && type !== "Comment") ?? [];
  const [first] = statements;
  const last = statements.at(-1);
  if (!name || statements.length > 2 || last?.type !== "IfStatement") return undefined;
  const variable = scope.textOf(name);
  if (first !== last && scope.textOf(first).trim() !== `${variable} = ${variable}.lower()`) {
    return undefined;
  }
  const hasOneBranch = last.children.filter(({ type }) => type === "Body").length === 1;
  return hasOneBranch ? last.children[1] : undefined;
}
