import type { Call, Node, Range, RecordNode } from "../../flow/form.ts";
import { lastName } from "../../flow/shape.ts";
import { api, call, combine, literal, member, spread } from "../nodes.ts";
import type { Builder } from "./builder.ts";
import { actionIdiom, commandIdiom } from "./subcommands.ts";

// Some things are known by their shape and not by a name that the catalog could list. Each idiom
// adds a call of a `%` model beside the ordinary meaning of the code.

const MAIN_GUARD = /^(?=[^]*import\.meta)(?=[^]*argv)/;
const OPENCLAW = /openclaw|clawdbot|\bregister\s{0,3}\(\s{0,3}api\b/i;
const TOOL_SCHEMA_KEYS = ["inputSchema", "input_schema", "parameters", "schema"];

export function comparisonIdiom(b: Builder, at: Range, operands: Node[]): Node {
  return b.mentions(MAIN_GUARD)
    ? call(at, api(at, "%compare"), operands)
    : combine(at, "test", operands);
}

export function callIdiom(b: Builder, node: Call): Node {
  const { callee, args } = node;
  const [first, second] = args;
  if (!first) return node;
  if (callee.kind === "name") {
    // `require` stays a call, since it may be shadowed, but the package walk needs its edges early.
    if (isRequire(node)) b.importOf(node, first, "require");
    // A minifier renames the helpers that wrap a required module and that export getters.
    if (callee.name.length <= 3 && first.kind === "call" && isRequire(first)) {
      return combine(node, "either", [first, node]);
    }
    if (args.length === 2 && second.kind === "record" && isTableOfGetters(second)) {
      return withModel(b, node, "%exportGetters");
    }
  }
  if (callee.kind !== "member") return node;
  switch (lastName(callee)) {
    case "call":
    case "apply":
      return borrowedMethod(node, callee.object) ?? node;
    case "endsWith":
      return b.mentions(MAIN_GUARD) ? comparisonIdiom(b, node, [callee.object, first]) : node;
    case "on":
      return lastName(callee.object) === "api" && b.mentions(OPENCLAW)
        ? withModel(b, node, "%hook")
        : node;
    case "action":
      return actionIdiom(node, callee.object);
    case "command":
      return commandIdiom(b, node, callee.object);
    case "setRequestHandler": {
      const isToolCall = first.kind === "literal"
        ? first.text === "tools/call"
        : /CallTool/.test(lastName(first));
      return isToolCall ? withModel(b, node, "%toolDispatcher") : node;
    }
    default:
      return node;
  }
}

/** `[].push.apply(list, items)` is `list.push(...items)`, and so on for any method of lists. */
function borrowedMethod(node: Call, method: Node): Node | undefined {
  if (method.kind !== "member") return undefined;
  const { object: lender, property } = method;
  const [receiver, ...args] = node.args;
  const isOfLists = (lender.kind === "list" && lender.parts.length === 0) ||
    (lender.kind === "member" && lastName(lender) === "prototype" &&
      lastName(lender.object) === "Array") ||
    (lastName(method) === "push" && lender.kind === "name" && lender.name === lastName(receiver));
  if (!isOfLists || receiver.kind === "spread" || property.kind !== "literal") return undefined;
  const given = lastName(node.callee) === "apply" ? args.map((all) => spread(all, all)) : args;
  return call(node, member(method, receiver, property), given);
}

function isRequire({ callee, args }: Call): boolean {
  return callee.kind === "name" && /^_*require\d*$/.test(callee.name) &&
    args[0]?.kind === "literal";
}

function isTableOfGetters({ fields }: RecordNode): boolean {
  return fields.length > 0 && fields.every(({ value }) => {
    if (value.kind !== "function" || value.parameters.length > 0) return false;
    const [only] = value.body;
    return value.body.length === 1 && only.kind === "return" && only.value.kind === "name";
  });
}

/** Gives the same arguments to a model and then to the call. */
function withModel(b: Builder, node: Call, model: string): Node {
  const steps: Node[] = [];
  const args = node.args.map((argument) => b.hold(argument, steps));
  node.args = args;
  return combine(node, "sequence", [...steps, call(node, api(node, model), args), node]);
}

export function recordIdiom(b: Builder, node: RecordNode): Node {
  if (node.fields.length === 0) return node;
  const keys = new Set(node.fields.map(({ key }) => key?.kind === "literal" ? key.text : ""));
  const models = [
    keys.has("event") && keys.has("handler") && "%hookDefinition",
    keys.has("schema") && (keys.has("handle") || keys.has("handler")) && "%toolDefinition",
    keys.has("hooks") && "%hookTable",
    keys.has("name") && keys.has("description") && TOOL_SCHEMA_KEYS.some((key) => keys.has(key)) &&
    "%toolDefinition",
  ].filter((model) => model !== false);
  if (models.length === 0) return node;
  const steps: Node[] = [];
  const record = b.hold(node, steps);
  const isInHookList = literal(node, b.mentions(HOOK_LIST) ? "true" : "");
  const calls = [...new Set(models)].map((model) =>
    call(node, api(node, model), [record, isInHookList])
  );
  return combine(node, "sequence", [...steps, ...calls, record]);
}

const HOOK_LIST = /\b(?:registerHooks|withHooks|createHooksPlugin)\b/;

const SCRAMBLED_NAME = /\b_0x[\da-f]{4,8}\b/g;
const MIN_SCRAMBLED_NAMES = 12;

/** Obfuscators give every variable a random hexadecimal name, which no minifier does. */
export function scrambledIdiom(b: Builder): Node[] {
  const names = new Set<string>();
  for (const { 0: found, index: start } of b.file.text.matchAll(SCRAMBLED_NAME)) {
    const at = { start, end: start + found.length };
    if (names.add(found).size >= MIN_SCRAMBLED_NAMES) return [call(at, api(at, "%scrambled"), [])];
  }
  return [];
}
