import type { Source } from "../../facts/source.ts";
import type { Extraction } from "../extraction.ts";
import { type Block, findBlocks } from "./blocks.ts";
import { findCommands } from "./commands.ts";
import { classifyFence, unindent, withoutPrompts, withoutPythonPrompts } from "./fences.ts";
import { findFrontmatter } from "./frontmatter.ts";
import { extractReferences } from "./references.ts";

/** Reads text that an agent takes as instructions: a document, a prompt or a tool description. */
export function extractMarkdown(source: Source, out: Extraction): void {
  const frontmatter = source.host ? undefined : findFrontmatter(source.text);
  if (frontmatter) {
    out.frontmatter(frontmatter.data, source.slice(frontmatter.start, frontmatter.end));
  }
  for (const block of findBlocks(source.text, frontmatter?.bodyStart ?? 0)) {
    if (block.kind === "fence") handOnFence(source, block, out);
    else handOnCommands(source, block, out);
  }
  extractReferences(source, out);
}

/** Reads a text file that is neither prose nor code, but that a skill may tell the agent to read. */
export function extractData(source: Source, out: Extraction): void {
  extractReferences(source, out);
}

function handOnFence(source: Source, block: Block, out: Extraction): void {
  let code = unindent(source.text.slice(block.start, block.end));
  const content = classifyFence(block.info, code);
  if (content === "text") return handOnCommands(source, block, out);
  const language = content === "session" ? "shell" : content;
  if (language === "shell") code = withoutPrompts(code, content === "session");
  if (language === "python") code = withoutPythonPrompts(code);
  const traits = block.info === "!" ? { reach: "automatic" as const } : { inProse: true };
  out.code(language, source.embed(code, block.start, block.end, traits));
}

function handOnCommands(source: Source, block: Block, out: Extraction): void {
  for (const { start, end, onLoad } of findCommands(source.text, block.start, block.end)) {
    out.code(
      "shell",
      source.slice(start, end, onLoad ? { reach: "automatic" } : { inProse: true }),
    );
  }
}
