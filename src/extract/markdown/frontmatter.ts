import { parseDocument } from "yaml";
import type { Range } from "../../flow/form.ts";
import { isAliasBomb } from "../config/locate.ts";
import type { Block } from "./blocks.ts";

/** The YAML between the dashes that open a document. */
export interface Frontmatter {
  start: number;
  end: number;
  /** Where the Markdown after it begins. */
  bodyStart: number;
  data: unknown;
  /** The parser stopped at a limit, so `data` may lack something. */
  isCut: boolean;
  /** The fields that are not YAML, counted from `start`. `data` has only their text. */
  broken: Range[];
}

const OPENING = /^\uFEFF?\s{0,200}?---[ \t]*\r?\n/;
const CLOSING = /^(?:---|\.\.\.)[ \t]*$/gm;
const TOP_LEVEL_KEY = /^(?=[\w-]{1,80}[ \t]{0,8}:)/m;
const PLAIN_FIELD = /^(name|description|license): {1,4}([A-Za-z].{4,4000}\S)$/;
const INDENT = /^[ \t]+/gm;
/** What begins a comment or a further key. */
const STRUCTURE = /:(?:[ \t]|$)|[ \t]#/;
const PROSE_FIELD =
  /^(?![\w-]{0,20}tools|hooks|metadata|permissions)[\w-]{1,80} ?:[ \t]{1,8}(?:["']|(?![\s[{]))/i;
/** The YAML parser is not linear on every input, and no honest frontmatter comes near this size. */
export const LARGEST_PARSED = 64 * 1024;

export function findFrontmatter(text: string): Frontmatter | undefined {
  const start = OPENING.exec(text)?.[0].length;
  if (start === undefined) return undefined;
  CLOSING.lastIndex = start;
  const closing = CLOSING.exec(text);
  if (!closing) return undefined;
  const yaml = text.slice(start, closing.index);
  const [end, bodyStart] = [closing.index, CLOSING.lastIndex];
  const found: Frontmatter = { start, end, bodyStart, data: {}, isCut: false, broken: [] };
  if (yaml.length > LARGEST_PARSED) return found;
  const parse = (part: string) => parseYaml(part, () => found.isCut = true);
  found.data = parsePlain(yaml) ?? parse(yaml) ?? parseFieldByField(yaml, parse, found.broken);
  return found;
}

/** The fields as blocks: one that holds a string is prose, and one with structure is data. */
export function frontmatterBlocks(text: string, { start, end }: Frontmatter): Block[] {
  let at = start;
  return text.slice(start, end).split(TOP_LEVEL_KEY).map((field): Block => {
    const from = at;
    at += field.length;
    // The quotes around a YAML string do not make its words a quotation.
    const lead = PROSE_FIELD.exec(field)?.[0];
    return lead === undefined
      ? { kind: "settings", start: from, end: at, info: "" }
      : { kind: "paragraph", start: from + lead.length, end: at, info: "" };
  });
}

/** Most frontmatter is a name and a description on a line each, which need no parser. */
function parsePlain(yaml: string): object | undefined {
  const fields = yaml.split(/\r?\n/).filter(Boolean).map((line) => PLAIN_FIELD.exec(line));
  if (fields.some((field) => !field || STRUCTURE.test(field[2]))) return undefined;
  return Object.fromEntries(fields.map((field) => [field![1], field![2]]));
}

function parseYaml(yaml: string, onLimit: () => void): object | undefined {
  try {
    const document = parseDocument(yaml, {
      uniqueKeys: false,
      logLevel: "silent",
      prettyErrors: false,
    });
    if (document.errors.some(({ code }) => code === "RESOURCE_EXHAUSTION")) onLimit();
    const data: unknown = document.errors.length === 0 ? document.toJS() : undefined;
    return typeof data === "object" && data !== null ? data : undefined;
  } catch (error) {
    // An alias that names nothing, as in `globs: *.ts`, is only a slip.
    if (error instanceof RangeError || isAliasBomb(error)) onLimit();
    return undefined;
  }
}

/** Hosts load a skill whose YAML is broken, so one bad field must not hide the others. */
function parseFieldByField(
  yaml: string,
  parse: (field: string) => object | undefined,
  broken: Range[],
): object {
  let end = 0;
  const fields = yaml.split(TOP_LEVEL_KEY).flatMap((field): [string, unknown][] => {
    end += field.length;
    const spaced = field.replace(INDENT, (indent) => indent.replaceAll("\t", "  "));
    const parsed = parse(field) ?? (spaced === field ? undefined : parse(spaced));
    if (parsed) return Object.entries(parsed);
    broken.push({ start: end - field.length, end });
    const colon = field.indexOf(":");
    return colon < 0 ? [] : [[field.slice(0, colon).trim(), field.slice(colon + 1).trim()]];
  });
  return Object.fromEntries(fields);
}
