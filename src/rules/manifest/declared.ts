import { type Span, wholeFile } from "../../facts/source.ts";
import { OWN_MANIFEST } from "../../manifest/locate.ts";
import { entryCovers } from "../../manifest/match.ts";
import {
  type Access,
  describeAccess,
  listEntries,
  type PermissionKind,
} from "../../manifest/permissions.ts";
import { compareUses, usesOf } from "../../manifest/uses.ts";
import type { Reach } from "../../scan/result.ts";
import type { Facts, Hit } from "../rule.ts";

/** One entry of the manifest, and what the code makes of it. */
interface Entry {
  kind: PermissionKind;
  value: string;
  /** What it grants: two accesses for a path that may be read and written. */
  accesses: Access[];
  /** For messages: `net api.example`. */
  label: string;
  /** Dormant if only dormant code needs exactly this entry, so that declaring it costs nothing. */
  at: Hit["at"];
  isUsed: boolean;
  /** Inference would write this very entry. */
  isExact: boolean;
}

const cache = new WeakMap<Facts, readonly Entry[]>();

/** The entries of the manifest that binds the plugin, if there is one. */
export function entriesOf(facts: Facts): readonly Entry[] {
  let entries = cache.get(facts);
  if (!entries) cache.set(facts, entries = [...describeEntries(facts)]);
  return entries;
}

/** The place of a finding about the manifest itself. */
export function inManifest(span: Span, reach: Reach = "automatic"): Hit["at"] {
  return { span, reach, called: true };
}

function* describeEntries(facts: Facts): Iterable<Entry> {
  if (facts.manifest.status !== "found") return;
  const { manifest, text } = facts.manifest;
  const uses = usesOf(facts).toSorted(compareUses);
  for (const accesses of groupModes(listEntries(manifest.permissions))) {
    const [{ kind, value }] = accesses;
    const covered = uses.filter(({ access }) =>
      access.kind === kind && accesses.some(({ mode }) => mode === access.mode) &&
      entryCovers(value, access)
    );
    const exact = covered.find((use) => use.mustDeclare && use.access.value === value);
    const written = text?.declarations.find((entry) =>
      entry.kind === kind && entry.value === value
    );
    // The operator's manifest lies outside the plugin, and its path must stay out of reports.
    const span = written ? text!.source.span(written.start, written.end) : wholeFile(OWN_MANIFEST);
    yield {
      kind,
      value,
      accesses,
      label: describeAccess(accesses.length > 1 ? { kind, value } : accesses[0]),
      at: inManifest(span, exact && covered[0].at.reach),
      isUsed: covered.length > 0,
      isExact: exact !== undefined,
    };
  }
}

function groupModes(accesses: Access[]): Iterable<Access[]> {
  const groups = new Map<string, Access[]>();
  for (const access of accesses) {
    const key = `${access.kind} ${access.value}`;
    groups.set(key, [...groups.get(key) ?? [], access]);
  }
  return groups.values();
}
