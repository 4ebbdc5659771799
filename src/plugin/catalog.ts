import { visit } from "jsonc-parser";
import { fieldsOf, isRecord, readJson } from "./json.ts";
import type { FileTree } from "./plugin.ts";

/** A marketplace's catalog, as far as it could be read. */
interface Catalog {
  fields: Map<string, unknown>;
  /** Why some of its entries may be missing from `plugins`. */
  loss?: string;
}

/** The fields that say which plugins there are. A doubled description loses nothing. */
const PLACING_FIELD = /^(?:plugins(?:\/\d+\/source)?|metadata\/pluginRoot)$/;
const DEEPEST_PLACING = 3;

export function readCatalog(tree: FileTree, path: string): Catalog {
  const { text, data, fault } = readJson(tree, path);
  const fields = fieldsOf(data);
  if (fault) return { fields, loss: fault };
  if (!isRecord(data)) return { fields, loss: "it is not a JSON object" };
  return { fields, loss: findDoubledKey(text) ?? findMisplacedEntries(fields) };
}

/** A merge leaves such keys behind, and readers disagree on which one wins. */
function findDoubledKey(text: string): string | undefined {
  const open: Set<string>[] = [];
  let loss: string | undefined;
  visit(text, {
    onObjectBegin: () => void open.push(new Set()),
    onObjectEnd: () => void open.pop(),
    onObjectProperty(key, _offset, _length, line, _column, path): void {
      if (open.length > DEEPEST_PLACING || !PLACING_FIELD.test([...path(), key].join("/"))) return;
      if (open.at(-1)!.has(key)) loss ??= `"${key}" is given again on line ${line + 1}`;
      open.at(-1)!.add(key);
    },
  }, { allowTrailingComma: true });
  return loss;
}

function findMisplacedEntries(fields: Map<string, unknown>): string | undefined {
  for (const [key, value] of fields) {
    const standsIn = key.toLowerCase() === "plugins" || !fields.has("plugins");
    if (key !== "plugins" && standsIn && holdsEntries(value)) {
      return `the list "${key}" must be named "plugins"`;
    }
  }
}

function holdsEntries(value: unknown): boolean {
  return Array.isArray(value) && value.some((item) => fieldsOf(item).has("source"));
}
