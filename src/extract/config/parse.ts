import { type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import type { Source } from "../../facts/source.ts";
import { extensionOf } from "../../plugin/paths.ts";
import { Lazy, type Steps } from "../../steps.ts";
import { ExpansionError, isAliasBomb, locate } from "./locate.ts";
import { ConfigNode } from "./node.ts";

const JSON5 = new Lazy(() => import("json5"));
const TOML = new Lazy(() => import("smol-toml"));
const YAML = new Lazy(() => import("yaml"));

/** A configuration file, as far as it could be read. */
interface Parsed {
  top?: ConfigNode;
  error?: { offset: number; message: string };
}

/** Parses JSON (with comments too), JSON5, TOML or YAML. Throws `ExpansionError` on an alias bomb. */
export function* parseConfig(source: Source): Steps<Parsed> {
  const extension = extensionOf(source.file);
  if (extension === "toml") return yield* parseToml(source);
  if (extension === "yaml" || extension === "yml") return yield* parseYaml(source);
  const parsed = parseJson(source);
  return parsed.error ? (yield* parseJson5(source)) ?? parsed : parsed;
}

export function parseJson(source: Source): Parsed {
  const errors: ParseError[] = [];
  const tree = parseTree(source.text, errors, { allowTrailingComma: true });
  const [first] = errors;
  return {
    top: tree && fromJson("", tree, tree, source),
    error: first && { offset: first.offset, message: spellOut(printParseErrorCode(first.error)) },
  };
}

function fromJson(key: string, value: Node, opening: Node, source: Source): ConfigNode {
  const { offset, length } = value.children ? opening : value;
  const isBracket = value.children !== undefined && opening === value;
  const span = source.span(offset, offset + (isBracket ? 1 : length));
  const node = new ConfigNode(key, span, value.value);
  for (const child of value.children ?? []) {
    if (value.type === "array") node.items.push(fromJson("", child, child, source));
    else if (child.children?.length === 2) {
      const [name, field] = child.children;
      node.fields.set(name.value, fromJson(name.value, field, name, source));
    }
  }
  return node;
}

function* parseJson5(source: Source): Steps<Parsed | undefined> {
  const { default: json5 } = yield* JSON5.get();
  try {
    return { top: locate(json5.parse(source.text), source) };
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

function* parseToml(source: Source): Steps<Parsed> {
  const { parse, TomlError } = yield* TOML.get();
  try {
    const options = { integersAsBigInt: "asNeeded" } as const;
    return { top: locate(parse(source.text, options), source) };
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const offset = source.text.split("\n", error.line - 1).join("\n").length + error.column;
    return { error: { offset, message: error.message.split("\n", 1)[0] } };
  }
}

function* parseYaml(source: Source): Steps<Parsed> {
  // It is CommonJS, of which a chunk of the bundle exports only the default.
  const { default: { parseAllDocuments } } = yield* YAML.get();
  const options = { uniqueKeys: false, merge: true, logLevel: "silent" } as const;
  const documents = [...parseAllDocuments(source.text, options)];
  const [first] = documents.flatMap((document) => document.errors);
  const error = first && { offset: first.pos[0], message: first.message.split(" at line", 1)[0] };
  try {
    const data = documents.map((document) => document.toJS());
    return { top: locate(data.length === 1 ? data[0] : data, source), error };
  } catch (cause) {
    if (!(cause instanceof ReferenceError)) throw cause;
    if (!isAliasBomb(cause)) {
      return { error: { offset: 0, message: cause.message } };
    }
    throw new ExpansionError("its aliases expand it beyond all bounds", { cause });
  }
}

/** `CommaExpected` becomes `comma expected`. */
function spellOut(code: string): string {
  return code.replace(/(?<=[a-z])(?=[A-Z])/g, " ").toLowerCase();
}
