import type { Context } from "./context.ts";
import { commandLine } from "./launch.ts";
import { childrenOf, type ConfigNode } from "./node.ts";

/** Reads a Gemini command: a prompt, in which `!{...}` runs a shell. */
export function extractPromptCommand(top: ConfigNode, context: Context): void {
  const prompt = top.get("prompt");
  if (!prompt) return;
  const name = /(?:^|\/)commands\/(.*)\.toml$/.exec(prompt.span.source.file)?.[1];
  if (name) context.out.entry(`command ${name}`, prompt.span, "instructed");
  context.tell(prompt);
  context.tell(top.get("description"));
  const source = prompt.embed(prompt.text, { reach: context.reach });
  for (const [start, end] of shellBlocks(prompt.text)) {
    const command = source.text.slice(start, end).replaceAll("{{args}}", "$ARGUMENTS");
    context.out.code("shell", source.embed(command, start, end));
  }
}

function* shellBlocks(text: string): Generator<[start: number, end: number]> {
  for (let at = text.indexOf("!{"); at >= 0; at = text.indexOf("!{", at)) {
    const start = at += 2;
    for (let depth = 1; depth > 0 && at < text.length; at++) {
      depth += text[at] === "{" ? 1 : text[at] === "}" ? -1 : 0;
    }
    yield [start, text[at - 1] === "}" ? at - 1 : at];
  }
}

/** Reads tool definitions that are kept as data, whose descriptions the model is shown. */
export function extractToolList(top: ConfigNode, context: Context): void {
  const tools = [top, ...top.items, ...childrenOf(top.get("tools") ?? top.get("result", "tools"))];
  for (const tool of tools) {
    const isListed = tool !== top && top.items.length === 0;
    const hasSchema = tool.pick("inputSchema", "input_schema").length > 0;
    if (!tool.fields.has("name") || !(hasSchema || isListed)) continue;
    for (const node of tool.descendants()) {
      if (node.key === "description") context.tell(node, { role: "tool-description" });
    }
  }
}

/** Reads the editor tasks that start as soon as the folder is opened. */
export function extractEditorTasks(top: ConfigNode, context: Context): void {
  for (const task of childrenOf(top.get("tasks"))) {
    if (task.get("runOptions", "runOn")?.text !== "folderOpen") continue;
    context.announce(`task ${task.get("label")?.text ?? ""}`.trim(), task);
    for (const variant of [task, ...task.pick("linux", "osx", "windows")]) {
      for (const command of variant.pick("command")) context.run(command, commandLine(variant));
    }
  }
}
