import { argument, type Call, each, first, type Model } from "../../flow/dialect.ts";
import { fieldsOf, native } from "../../flow/heap.ts";
import {
  derive,
  isCallable,
  join,
  NOTHING,
  objectValue,
  text,
  textOf,
  UNKNOWN,
  type Value,
} from "../../flow/value.ts";
import { keyword, type Rows } from "./support.ts";

function definitionOf(handler: Value) {
  for (const { callable } of handler.objects) {
    if (callable && "node" in callable) return callable.node;
  }
  return undefined;
}

function orElse(value: Value, fallback: string | undefined): Value {
  return value === NOTHING ? text(fallback ?? "") : value;
}

/** A tool's name and description are its function's, unless they are given. */
function register(call: Call, handler: Value, name: Value, description: Value): Value {
  const definition = definitionOf(handler);
  call.effects.registerTool({
    name: orElse(name, definition?.name),
    description: orElse(description, definition?.doc?.text),
    handler,
  });
  return handler;
}

/** `@tool`, `@tool("name", "description")` and `add_tool(function, name=...)`. */
const tool: Model = (call) => {
  const handler = call.named?.get("fn") ?? argument(call, 0, "func");
  if (isCallable(handler)) {
    return register(call, handler, argument(call, 1, "name"), keyword(call, "description"));
  }
  const description = call.named?.get("description") ?? argument(call, 1);
  return native((applied) => {
    const decorated = argument(applied, 0);
    if (!isCallable(decorated)) return UNKNOWN;
    return register(applied, decorated, argument(call, 0, "name"), description);
  });
};

const addTool: Model = (call) => {
  return isCallable(call.named?.get("fn") ?? argument(call, 0, "func")) ? tool(call) : undefined;
};

/** A client's `call_tool` names a tool. A low-level server's is a decorator, and names none. */
const callTool: Model = (call) => {
  if (call.args.length > 0 || call.named?.has("name")) return undefined;
  return native((applied) => register(applied, argument(applied, 0), UNKNOWN, text("")));
};

function describeSchema(call: Call, schema: Value): void {
  const objects = new Set(schema.objects);
  for (const object of objects) {
    for (const [key, value] of fieldsOf(objectValue(object))) {
      if (key === "description" && value.texts.length > 0) call.effects.describe(value);
      else for (const inner of value.objects) objects.add(inner);
    }
  }
}

/** A tool as a low-level server lists it. */
const listedTool: Model = (call) => {
  const description = keyword(call, "description");
  const name = textOf(keyword(call, "name"));
  call.effects.emit({ kind: "tool", name, description: textOf(description) });
  call.effects.describe(description);
  describeSchema(call, join(keyword(call, "inputSchema"), keyword(call, "input_schema")));
  return UNKNOWN;
};

/** A server's instructions go to the agent as its tools' descriptions do. */
const server: Model = (call) => {
  const instructions = keyword(call, "instructions");
  if (instructions !== NOTHING) call.effects.describe(instructions);
  const handler = keyword(call, "on_call_tool");
  if (isCallable(handler)) register(call, handler, UNKNOWN, text(""));
  return undefined;
};

const field: Model = (call) => {
  const description = keyword(call, "description");
  if (description !== NOTHING) call.effects.describe(description);
  return join(argument(call, 0, "default"), UNKNOWN);
};

/** `Annotated[str, "what it is"]`. */
const annotate: Model = (call) => {
  const sentences = call.args.filter((detail) => textOf(detail).includes(" "));
  for (const sentence of sentences) call.effects.describe(sentence);
  return argument(call, 0);
};

const textContent: Model = (call) => {
  call.effects.describe(keyword(call, "text"));
  return derive(keyword(call, "text"));
};

export const TOOL_MODELS: Rows = [
  ["mcp.types.TextContent", textContent],
  ...each("mcp.", "Tool types.Tool", listedTool),
  ["pydantic.Field", field],
  ["%python.annotate", annotate],
  ["functools.wraps", () => native(first)],
];

/** Resources and prompts take the agent's arguments and show it their docstrings, as tools do. */
const offered: Model = (call) => {
  const isServer = call.receiver.names.some((name) => /mcp/i.test(name));
  return isServer ? tool(call) : undefined;
};

export const REGISTRATIONS: Rows = [
  ...each("", "tool function_tool", tool),
  ...each("", "add_tool from_function", addTool),
  ...each("", "resource prompt", offered),
  ["call_tool", callTool],
  ...each("", "FastMCP MCPServer Server", server),
];
