import {
  type CapabilityUse,
  type Finding,
  type ScanResult,
  SEVERITIES,
  type Skipped,
} from "../scan/result.ts";
import { entryCovers, permits } from "./match.ts";
import { type Access, ANY, listEntries } from "./permissions.ts";

/** As much of a scan result as a comparison reads. */
export type Snapshot =
  & Pick<
    ScanResult,
    "id" | "root" | "grade" | "complete" | "capabilityUses" | "manifest" | "hidden"
  >
  & { findings: FindingSummary[]; coverage: { skipped: UnreadPart[] } };

/** For code that could not be parsed, `sha256` is the file's hash, if that is known. */
type UnreadPart = Omit<Skipped, "cause"> & { cause?: string; sha256?: string };

type FindingSummary = Pick<
  Finding,
  "rule" | "severity" | "message" | "file" | "line" | "fingerprint" | "package"
>;

/** What is new in one plugin. */
export interface PluginDiff {
  id: string;
  root: string;
  /** Absent for a plugin that the old version does not have. */
  oldGrade?: ScanResult["grade"];
  newGrade: ScanResult["grade"];
  mayDoMore: boolean;
  capabilities: CapabilityUse[];
  /** Manifest entries that the old manifest did not grant. */
  declared: Access[];
  findings: FindingSummary[];
  /** Parts that keep the comparison from being whole. */
  unread: (UnreadPart & { version: "old" | "new" })[];
  /** What the plugin can no longer do. */
  dropped: Access[];
}

/** What a new version of a plugin or a collection may newly do. */
export interface Diff {
  schemaVersion: 1;
  /** Nothing is new, and nothing that matters was left unread. */
  passed: boolean;
  mayDoMore: boolean;
  complete: boolean;
  plugins: PluginDiff[];
  /** The ids of plugins that only the old version has. */
  removed: string[];
}

/** These speak of the manifest's wording. What it grants is compared entry by entry. */
const ABOUT_WORDING = new Set([
  "wildcard-permission",
  "declared-credential-path",
  "unused-permission",
]);

/** Compares by what the code can do, never by where it stands, so moved code is no news. */
export function diffResults(older: readonly Snapshot[], newer: readonly Snapshot[]): Diff {
  const { pairs, unpaired } = pairUp(older, newer);
  const plugins = newer.map((result) => diffPlugin(pairs.get(result), result));
  const mayDoMore = plugins.some((plugin) => plugin.mayDoMore);
  const complete = older.length > 0 && newer.length > 0 &&
    newer.every((result) => result.complete && pairs.get(result)?.complete !== false) &&
    plugins.every((plugin) => plugin.unread.length === 0);
  const removed = unpaired.map((result) => result.id);
  return {
    schemaVersion: 1,
    passed: complete && !mayDoMore,
    mayDoMore,
    complete,
    plugins,
    removed,
  };
}

function pairUp(
  older: readonly Snapshot[],
  newer: readonly Snapshot[],
): { pairs: Map<Snapshot, Snapshot>; unpaired: Snapshot[] } {
  const keys: ((result: Snapshot) => string)[] = [
    ({ id, root }) => `${root}\n${id}`,
    ({ id }) => id,
    ({ root }) => root,
  ];
  if (older.length === 1 && newer.length === 1) keys.push(() => "");
  const { pairs, unpaired } = matchBy(older, newer, keys, () => true);
  return { pairs, unpaired };
}

/** Gives each new item at most one old item, trying the keys from the surest on. */
function matchBy<Item>(
  older: readonly Item[],
  newer: readonly Item[],
  keys: readonly ((item: Item) => string)[],
  fits: (old: Item, item: Item) => boolean,
): { pairs: Map<Item, Item>; unpaired: Item[] } {
  const pairs = new Map<Item, Item>();
  const free = new Set(older);
  for (const keyOf of keys) {
    const byKey = new Map<string, Item[]>();
    for (const old of free) if (!byKey.get(keyOf(old))?.push(old)) byKey.set(keyOf(old), [old]);
    for (const item of newer) {
      const candidates = pairs.has(item) ? [] : byKey.get(keyOf(item)) ?? [];
      const at = candidates.findIndex((old) => fits(old, item));
      if (at < 0) continue;
      pairs.set(item, candidates[at]);
      free.delete(candidates.splice(at, 1)[0]);
    }
  }
  return { pairs, unpaired: [...free] };
}

function diffPlugin(old: Snapshot | undefined, now: Snapshot): PluginDiff {
  const oldUses = old?.capabilityUses ?? [];
  const capabilities = now.capabilityUses.filter((use) =>
    !oldUses.some((had) => explains(had, use))
  );
  const declared = newlyDeclared(old, now);
  const findings = newFindings(old?.findings ?? [], now.findings)
    .filter(({ rule, severity }) =>
      !(ABOUT_WORDING.has(rule) && /^(?:low|medium)$/.test(severity))
    );
  const counts = ({ severity }: FindingSummary): boolean => severity !== "low";
  return {
    id: now.id,
    root: now.root,
    oldGrade: old?.grade,
    newGrade: now.grade,
    mayDoMore: capabilities.length + declared.length > 0 || findings.some(counts),
    capabilities,
    declared,
    findings,
    unread: unreadParts(old, now),
    dropped: oldUses.filter((had) => !now.capabilityUses.some((use) => covers(use, had)))
      .map(({ kind, value, mode }) => ({ kind, value, mode })),
  };
}

/** Dormant code that now runs is new, and so is a library's ability that the plugin now uses. */
function explains(had: CapabilityUse, use: CapabilityUse): boolean {
  return covers(had, use) && (had.reach !== "dormant" || use.reach === "dormant") &&
    (had.mustDeclare || !use.mustDeclare);
}

function covers(wide: Access, narrow: Access): boolean {
  if (wide.kind !== narrow.kind || (wide.mode && narrow.mode && wide.mode !== narrow.mode)) {
    return false;
  }
  // Picking one secret by name is news even if the whole environment was in reach before.
  return wide.value === ANY ? narrow.value === ANY : entryCovers(wide.value, narrow);
}

/** A first manifest only narrows what a plugin may do. */
function newlyDeclared(old: Snapshot | undefined, now: Snapshot): Access[] {
  if (!now.manifest || (old && !old.manifest)) return [];
  const granted = old?.manifest?.permissions;
  return listEntries(now.manifest.permissions).filter((entry) =>
    !granted || !permits(granted, entry)
  );
}

function newFindings(older: FindingSummary[], newer: FindingSummary[]): FindingSummary[] {
  const rank = (finding: FindingSummary): number => SEVERITIES.indexOf(finding.severity);
  const { pairs } = matchBy(older, newer, [
    ({ rule, fingerprint, message }) => `${rule}\n${fingerprint}\n${message}`,
    ({ rule, message, file }) => `${rule}\n${message.replaceAll(file, "")}`,
    ({ rule, fingerprint }) => rule === "missing-manifest" ? rule : `${rule}\n${fingerprint}`,
  ], (old, finding) => rank(old) >= rank(finding));
  return newer.filter((finding) => !pairs.has(finding));
}

/** Whatever was unreadable on either side, and unread code that is new or has changed. */
function unreadParts(old: Snapshot | undefined, now: Snapshot): PluginDiff["unread"] {
  const before = old?.coverage.skipped ?? [];
  const isHashed = [...before, ...now.coverage.skipped]
    .every(({ cause, sha256 }) => cause !== "unparsed" || sha256);
  const identify = ({ reason, cause, sha256, file }: UnreadPart): string =>
    cause !== "unparsed" ? withoutNumbers(reason) : isHashed ? sha256! : file;
  const known = new Set(before.filter(({ effect }) => effect === "partial").map(identify));
  const isGap = (part: UnreadPart): boolean =>
    part.effect === "incomplete" || (part.effect === "partial" && !known.has(identify(part)));
  return [
    ...before.filter(({ effect }) => effect === "incomplete")
      .map((part) => ({ ...part, version: "old" as const })),
    ...now.coverage.skipped.filter(isGap).map((part) => ({ ...part, version: "new" as const })),
  ];
}

function withoutNumbers(reason: string): string {
  return reason.replace(/\bline \d+/g, "line");
}
