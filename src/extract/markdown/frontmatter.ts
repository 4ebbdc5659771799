import { parseDocument } from "yaml";

/** The YAML between the dashes that open a document. */
export interface Frontmatter {
  start: number;
  end: number;
  /** Where the Markdown after it begins. */
  bodyStart: number;
  data: unknown;
}

const OPENING = /^\uFEFF?\s{0,200}?---[ \t]{0,80}\r?\n/;
const CLOSING = /^(?:---|\.\.\.)[ \t]{0,80}$/gm;
const TOP_LEVEL_KEY = /^(?=[\w-]{1,80}[ \t]{0,8}:)/m;
/** The YAML parser is not linear on every input, and no honest field comes near this size. */
const LARGEST_PARSED = 64 * 1024;

export function findFrontmatter(text: string): Frontmatter | undefined {
  const start = OPENING.exec(text)?.[0].length;
  if (start === undefined) return undefined;
  CLOSING.lastIndex = start;
  const closing = CLOSING.exec(text);
  if (!closing) return undefined;
  const yaml = text.slice(start, closing.index);
  const data = parseYaml(yaml) ?? parseFieldByField(yaml);
  return { start, end: closing.index, bodyStart: CLOSING.lastIndex, data };
}

function parseYaml(yaml: string): object | undefined {
  if (yaml.length > LARGEST_PARSED) return undefined;
  try {
    const document = parseDocument(yaml, { uniqueKeys: false, logLevel: "silent" });
    const data: unknown = document.errors.length === 0 ? document.toJS() : undefined;
    return typeof data === "object" && data !== null ? data : undefined;
  } catch {
    // Too many aliases, or nesting deeper than the stack.
    return undefined;
  }
}

/** Hosts load a skill whose YAML is broken, so one bad field must not hide the others. */
function parseFieldByField(yaml: string): object {
  const fields = yaml.split(TOP_LEVEL_KEY).flatMap((field): [string, unknown][] => {
    const parsed = parseYaml(field);
    if (parsed) return Object.entries(parsed);
    const colon = field.indexOf(":");
    return colon < 0 ? [] : [[field.slice(0, colon).trim(), field.slice(colon + 1).trim()]];
  });
  return Object.fromEntries(fields);
}
