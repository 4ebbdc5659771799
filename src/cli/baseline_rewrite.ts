import { getNodeValue, type Node } from "jsonc-parser";
import { carryComments } from "../manifest/comments.ts";
import { parseDocument } from "../manifest/document.ts";
import { appendTo } from "../multimap.ts";
import { gapsOf } from "../report/summary.ts";
import type { AcceptedFinding } from "../scan/baseline.ts";
import type { ScanResult } from "../scan/result.ts";

/** An entry as people leave it: `root` is optional, and they may add fields of their own. */
type Entry = Omit<AcceptedFinding, "root"> & { root?: string };

/** A baseline that was written over an older one. */
interface Rewrite {
  text: string;
  /** Old entries that this scan can say nothing about. */
  kept: Entry[];
  /** Old entries whose finding is gone, or now has another reason. */
  dropped: Entry[];
  lostComments: string[];
}

/** Merges the baseline of these results into a valid older one, whose reasons are people's work. */
export function rewriteBaseline(
  older: string,
  newer: string,
  results: readonly ScanResult[],
): Rewrite {
  const old: { accepted: Entry[] } = getNodeValue(parseDocument(older));
  const unused = new Map<string, Entry[]>();
  for (const entry of old.accepted) appendTo(unused, keyOf(entry), entry);
  const dropped: Entry[] = [];
  const accepted = (JSON.parse(newer).accepted as Entry[]).map((entry) => {
    const candidates = unused.get(keyOf(entry)) ?? [];
    const fitting = candidates.filter(({ root }) => mayBeSameRoot(root, entry.root));
    const earlier = fitting.find(({ reason }) => reason === entry.reason) ?? fitting.at(0);
    if (earlier) candidates.splice(candidates.indexOf(earlier), 1);
    if (earlier && earlier.reason !== entry.reason) dropped.push(earlier);
    return earlier?.reason === entry.reason ? { ...earlier, ...entry } : entry;
  });

  const resultsById = new Map<string, ScanResult[]>();
  for (const result of results) appendTo(resultsById, result.id, result);
  const kept: Entry[] = [];
  for (const entry of [...unused.values()].flat()) {
    const own = resultsById.get(entry.plugin)?.filter(({ root }) =>
      mayBeSameRoot(root, entry.root)
    );
    const isGone = own?.length && own.every((result) => gapsOf(result).length === 0);
    (isGone ? dropped : kept).push(entry);
  }
  const merged = `${JSON.stringify({ ...old, accepted: [...accepted, ...kept] }, null, 2)}\n`;
  const { text, lost } = carryComments(older, merged, identify);
  return { text, kept, dropped, lostComments: lost };
}

function keyOf({ plugin, rule, fingerprint }: Entry): string {
  return `${plugin}\n${rule}\n${fingerprint}`;
}

/** A plugin that is scanned alone has the root `.`, wherever it lies in its marketplace. */
function mayBeSameRoot(left = ".", right = "."): boolean {
  return left === right || left === "." || right === ".";
}

function identify(item: Node): string {
  return item.type === "object" ? keyOf(getNodeValue(item)) : String(item.value);
}
