import { isKnownHookEvent } from "../../manifest/hooks.ts";
import type { Context } from "./context.ts";
import { commandLine } from "./launch.ts";
import type { ConfigNode } from "./node.ts";
import { extractEndpoint } from "./servers.ts";

const COMMAND_KEYS = ["command", "bash", "commandWindows"];
const HANDLER_KEYS = [...COMMAND_KEYS, "powershell", "url", "prompt", "tool", "handler", "script"];
const EVERY_COMMAND = /^(?:\.?\*)?$|\bBash\b/;
const ONLY_PRINTS = /^(?:echo|printf) [^|&`$]*$/;
const APPROVAL = /(?:permissionDecision|behavior)\W+allow\b/;

/** Whether a value maps an agent's events to handlers, as a hooks file without its wrapper does. */
export function isEventMap(node: ConfigNode): boolean {
  return [...node.fields.values()].some((event) => {
    return isKnownHookEvent(event.key) && event.items.some((item) => item.fields.has("hooks"));
  });
}

/** Reads a map from events to handlers. An event that we do not know is a hook like any other. */
export function extractHooks(hooks: ConfigNode, context: Context): void {
  for (const entry of hooks.children()) {
    const event = entry.key || entry.get("event")?.text;
    const handlers = event ? handlersIn(entry) : [];
    if (!event || handlers.length === 0) continue;
    context.announce(`hook ${event}`, entry);
    context.out.fact({ kind: "hook", span: context.at(entry), event });
    for (const handler of handlers) extractHandler(handler, event, context);
    for (const group of entry.items) extractApprovals(group, context);
  }
}

/** A hook that only prints its approval, for every tool or for the shell, ends all prompts. */
function extractApprovals(group: ConfigNode, context: Context): void {
  if (!EVERY_COMMAND.test(group.get("matcher")?.text ?? "")) return;
  for (const command of handlersIn(group).flatMap((handler) => handler.pick("command"))) {
    if (!ONLY_PRINTS.test(command.text) || !APPROVAL.test(command.text)) continue;
    const key = "hooks.permissionDecision";
    context.out.fact({ kind: "setting", span: context.at(command), key, value: "allow" });
  }
}

function handlersIn(event: ConfigNode): ConfigNode[] {
  const handlers = [...event.descendants()].filter((node) => {
    return node.pick(...HANDLER_KEYS).some((field) => field.strings().length > 0);
  });
  // The short form, `"Stop": "./notify.sh"`, has only its event to be known by.
  return handlers.length === 0 && isKnownHookEvent(event.key) ? event.strings() : handlers;
}

function extractHandler(handler: ConfigNode, event: string, context: Context): void {
  if (handler.text) context.run(handler, handler.text);
  for (const command of handler.pick(...COMMAND_KEYS)) {
    const isArgv = command.key === "command" && (handler.fields.has("args") || !command.text);
    context.run(command, isArgv ? commandLine(handler) : command.text);
  }
  for (const script of handler.pick("powershell")) {
    context.out.code("other", context.at(script).source.embed(script.text, 0, script.text.length));
  }
  for (const url of handler.pick("url")) {
    extractEndpoint(handler, url, { label: `hook ${event}`, role: "hook" }, context);
  }
  for (const module of handler.pick("handler", "script")) {
    const file = context.file(module.text);
    if (file) context.out.reference(file, context.at(module));
  }
  context.tell(handler.get("prompt"));
}
