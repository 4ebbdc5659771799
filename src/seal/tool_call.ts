import { isAbsolute, sep } from "node:path";
import { UsageError } from "../errors.ts";
import { fieldsOf } from "../plugin/json.ts";
import { asOneLine } from "../text/blanks.ts";
import { decodeText } from "../text/decode.ts";
import { hasNewStrayBytes } from "./stray_bytes.ts";

/** A call of a file tool, as Claude Code describes it to a hook. */
export interface ToolCall {
  moment: "before" | "after";
  action: "read" | "write" | "edit";
  path: string;
  sessionId?: string;
  input: Map<string, unknown>;
}

const MOMENTS = new Map<unknown, ToolCall["moment"]>([
  ["PreToolUse", "before"],
  ["PostToolUse", "after"],
]);

const ACTIONS = new Map<unknown, ToolCall["action"]>([
  ["Read", "read"],
  ["NotebookRead", "read"],
  ["Write", "write"],
  ["Edit", "edit"],
  ["MultiEdit", "edit"],
  ["NotebookEdit", "edit"],
]);

/**
 * Reads a hook's input. Gives undefined for an event or a tool that names no file.
 *
 * @throws {UsageError} if it is no hook event.
 */
export function parseToolCall(text: string): ToolCall | undefined {
  const event = parseEvent(text);
  const moment = MOMENTS.get(requireText(event, "hook_event_name"));
  const action = moment && ACTIONS.get(requireText(event, "tool_name"));
  if (!moment || !action) return undefined;
  const input = fieldsOf(event.get("tool_input"));
  const given = requireText(input, input.has("notebook_path") ? "notebook_path" : "file_path");
  const path = isAbsolute(given) ? given : (textOf(event, "cwd") ?? Deno.cwd()) + sep + given;
  return { moment, action, path, sessionId: textOf(event, "session_id"), input };
}

/** Whether the call accounts for a file going from `before` to `after`, so far as it says. */
export function explainsChange(call: ToolCall, before: Uint8Array, after: Uint8Array): boolean {
  return !hasNewStrayBytes(before, after) &&
    explainsText(call, decodeText(before), decodeText(after));
}

function explainsText(
  { action, input }: ToolCall,
  before: string,
  after: string,
): boolean {
  if (action === "write") {
    const content = input.get("content");
    return typeof content !== "string" || gist(content) === gist(after);
  }
  const edits = input.has("edits") ? [input.get("edits")].flat().map(fieldsOf) : [input];
  let expected = normalize(before);
  for (const edit of edits) {
    const [old, replacement] = [edit.get("old_string"), edit.get("new_string")];
    if (typeof old !== "string" || typeof replacement !== "string") return true;
    const method = edit.get("replace_all") === true ? "replaceAll" : "replace";
    expected = expected[method](normalize(old), () => replacement);
  }
  return gist(expected) === gist(after);
}

/** The host may fit line ends and quotation marks to the file's own. */
function normalize(text: string): string {
  return text.replaceAll("\r\n", "\n").replace(/[‘’]/g, "'").replace(/[“”]/g, '"');
}

function gist(text: string): string {
  return asOneLine(normalize(text)).trim();
}

function parseEvent(text: string): Map<string, unknown> {
  try {
    return fieldsOf(JSON.parse(text));
  } catch (cause) {
    throw new UsageError("The hook's input is not JSON. Call it from an agent's hooks.", { cause });
  }
}

function textOf(fields: Map<string, unknown>, name: string): string | undefined {
  const value = fields.get(name);
  return typeof value === "string" && value !== "" ? value : undefined;
}

function requireText(fields: Map<string, unknown>, name: string): string {
  const value = textOf(fields, name);
  if (value !== undefined) return value;
  throw new UsageError(`The hook's input has no ${name}. Call it from an agent's hooks.`);
}
