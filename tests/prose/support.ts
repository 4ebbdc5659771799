import { extractMarkdown } from "../../src/extract/markdown/mod.ts";
import { Source } from "../../src/facts/source.ts";

/** Runs the Markdown extractor alone, and returns all that it hands on. */
export function extract(text, { file = "SKILL.md", files = [] } = {}) {
  const found = { facts: [], code: [], frontmatter: [], references: [], gaps: [] };
  const out = {
    plugin: { files: [file, ...files], skipped: [], tree: { kindOf: () => "missing" } },
    fact: (fact) => found.facts.push(fact),
    code: (language, { text, traits }) => found.code.push({ language, text: text.trim(), traits }),
    prose: (source) => extractMarkdown(source, out),
    frontmatter: (data) => found.frontmatter.push(data),
    reference: (path) => found.references.push(path),
    gap: (_span, reason, effect) => found.gaps.push({ reason, effect }),
  };
  extractMarkdown(new Source(file, text), out);
  return found;
}

export function fence(label, code) {
  return `\`\`\`${label}\n${code}\n\`\`\``;
}
