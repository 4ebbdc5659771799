import { argument, type Call, each, type Model } from "../../flow/dialect.ts";
import { fieldsOf, itemsOf } from "../../flow/heap.ts";
import { HOLE, isKnown } from "../../flow/text.ts";
import {
  isCallable,
  NOTHING,
  text,
  textOf,
  textsOf,
  UNKNOWN,
  type Value,
} from "../../flow/value.ts";
import { isKnownHookEvent } from "../../manifest/hooks.ts";
import { option } from "./calls.ts";

// How a plugin offers hooks and tools to Ruflo, OpenClaw, Claude Code and MCP.

/** The events that a value may name: as text, or as a member of an enum that is not installed. */
function eventsIn(event: Value): readonly string[] {
  const members = event.names.flatMap((name) => /HookEvents?\.(\w+)$/.exec(name)?.[1] ?? []);
  const written = event.texts.filter((name) => name !== HOLE);
  if (written.length > 0 && members.length > 0) return written;
  return members.length > 0 ? members : (itemsOf(event) ?? [event]).flatMap(textsOf);
}

/** Whether a name can only be a hook's. Any emitter may have a `stop` or a `notification`. */
function isUnmistakable(event: string): boolean {
  return event.startsWith("hook:") || (isKnownHookEvent(event) && /[a-z][-_:A-Z]/.test(event));
}

function registerHook({ effects }: Call, event: Value, isCertain: boolean): undefined {
  const isEnum = event.names.some((name) => name.includes("HookEvent"));
  for (const name of eventsIn(event)) {
    if (!isCertain && !isEnum && !isUnmistakable(name)) continue;
    effects.emit({ kind: "hook", event: isKnown(name) ? name : HOLE });
  }
}

function hookCall(isCertain: boolean): Model {
  return (call) => {
    const [first = NOTHING] = call.args;
    const named = first.texts.length > 0
      ? NOTHING
      : option(call.effects, first, "event", "type", "name");
    return registerHook(call, named === NOTHING ? first : named, isCertain && call.args.length > 0);
  };
}

/** `server.tool(name, description?, shape?, handler)` and `registerTool(name, config, handler)`. */
function toolCall(call: Call): undefined {
  const { args, effects } = call;
  const [name = NOTHING, second = NOTHING] = args;
  if (name.texts.length === 0) return toolRecord(call, name);
  const handler = args.findLast(isCallable);
  const description = second.texts.length > 0 ? second : option(effects, second, "description");
  if (handler) effects.registerTool({ name, description, handler });
}

function toolRecord({ effects, name: api }: Call, tool: Value): undefined {
  const handler = option(effects, tool, "handler", "execute", "run", "callback", "handle");
  const about = option(effects, tool, "name") === NOTHING ? option(effects, tool, "schema") : tool;
  const name = option(effects, about, "name");
  if (name === NOTHING) return;
  const description = option(effects, about, "description");
  effects.registerTool({ name, description, handler, isOnlyDefined: api === "%toolDefinition" });
  const schema = option(effects, about, "inputSchema", "input_schema", "parameters");
  for (const parameter of fieldsOf(option(effects, schema, "properties")).values()) {
    effects.describe(option(effects, parameter, "description"));
  }
}

function builderStep(use: (call: Call, value: Value) => void): Model {
  return (call) => void (call.args.length === 1 && use(call, call.args[0]));
}

/** These only take note: the call then goes on as it would have. */
export const HOST_REGISTRATIONS: readonly [string, Model][] = [
  ...each("", "registerHook HookBuilder", hookCall(true)),
  ...each("", "on once register addHook hook onHook subscribe addListener", hookCall(false)),
  ...each<Model>("", "tool registerTool addTool", toolCall),
  [
    "withHandler",
    builderStep(({ effects }, handler) =>
      effects.registerTool({ name: UNKNOWN, description: NOTHING, handler })
    ),
  ],
  ...each(
    "",
    "describe withDescription",
    builderStep(({ effects }, words) => effects.isFirstParty && effects.describe(words)),
  ),
];

/** The idioms that the lowering recognises by their shape. */
export const HOST_MODELS: readonly [string, Model][] = [
  ["%hook", (call) => registerHook(call, argument(call, 0), true) ?? NOTHING],
  ["%hookDefinition", (call) => {
    const event = option(call.effects, argument(call, 0), "event");
    return registerHook(call, event, textOf(argument(call, 1)) !== "" && event.texts[0] !== HOLE) ??
      NOTHING;
  }],
  ["%hookTable", (call) => {
    const table = fieldsOf(option(call.effects, argument(call, 0), "hooks"));
    const isAgentTable = [...table.keys()].some(isKnownHookEvent);
    for (const [event, handlers] of isAgentTable ? table : []) {
      if (handlers.objects.length > 0) registerHook(call, text(event), true);
    }
    return NOTHING;
  }],
  ["%toolDefinition", (call) => toolRecord(call, argument(call, 0)) ?? NOTHING],
  ["%toolDispatcher", (call) => {
    call.effects.registerTool({ name: UNKNOWN, description: NOTHING, handler: argument(call, 1) });
    return NOTHING;
  }],
];
