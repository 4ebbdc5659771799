import type { Range } from "../../flow/form.ts";
import { isRedirection } from "./redirections.ts";
import { childAt, type Syntax } from "./syntax.ts";

/** One statement of a list or a pipeline, with its own redirections. */
export interface Link extends Range {
  /** What joins it to the one before: `|`, `&&`, `||`, or nothing for the first. */
  operator: string;
  body: Syntax | undefined;
  redirections: Syntax[];
}

const OPERATORS = new Map([["|", "|"], ["|&", "|"], ["&&", "&&"], ["||", "||"]]);
const CHAINS = new Set(["list", "pipeline", "negated_command"]);

/** The grammar takes the `|` of `<<EOF >file | …` for an error, and the rest for more targets. */
function isLostOperator({ type, children }: Syntax): boolean {
  return type === "ERROR" && /^[|;&]$/.test(children[0]?.type ?? "");
}

/**
 * Puts a statement's parts in the order that a shell reads them. The grammar hangs a redirection
 * on a whole list, and hides all that follows `<<EOF` on its line inside the here-document.
 */
export function flatten(statement: Syntax): Link[] {
  const links: Link[] = [];
  let operator = "";
  const add = (body: Syntax | undefined, { start, end }: Range): void => {
    links.push({ operator, body, redirections: [], start, end });
    operator = "";
  };
  const redirect = (node: Syntax): void => {
    const link = links.at(-1)!;
    link.redirections.push(node);
    link.end = Math.max(link.end, node.end);
    if (node.type !== "heredoc_redirect") return;
    for (const child of node.children) {
      const cut = child.type === "file_redirect" ? child.children.findIndex(isLostOperator) : -1;
      if (cut >= 0) {
        const lost = child.children[cut];
        redirect({ ...child, children: child.children.slice(0, cut) });
        operator = OPERATORS.get(lost.children[0].type) ?? "";
        const { end } = node.children.findLast(({ type }) => !type.startsWith("heredoc_"))!;
        const rest = { type: "unread", field: null, start: lost.end, end, children: [] };
        return add(rest, rest);
      }
      if (isRedirection(child)) redirect(child);
      else if (/^(?:operator|right)$/.test(child.field ?? "") || child.type === "pipeline") {
        visit(child);
      }
    }
  };
  const visit = (node: Syntax): void => {
    if (OPERATORS.has(node.type)) operator = OPERATORS.get(node.type)!;
    else if (CHAINS.has(node.type)) node.children.filter(({ type }) => type !== "!").forEach(visit);
    else if (isRedirection(node)) {
      add(undefined, node);
      redirect(node);
    } else if (node.type === "redirected_statement") {
      const body = childAt(node, "body");
      if (body) visit(body);
      if (!body || links.length === 0) add(undefined, node);
      node.children.filter(isRedirection).forEach(redirect);
    } else {
      add(node, node);
      if (node.type === "command") node.children.filter(isRedirection).forEach(redirect);
    }
  };
  visit(statement);
  return links;
}
