import type { Node } from "jsonc-parser";
import { DocumentError, fieldsOf, readDocument, refuseOtherKeys } from "./document.ts";
import { EntryError, normalizeEntry } from "./entries.ts";
import {
  type Access,
  ANY,
  FS_MODES,
  listFor,
  type Manifest,
  noPermissions,
  PERMISSION_KINDS,
  type PermissionKind,
  type Permissions,
} from "./permissions.ts";

const MAX_ENTRIES = 5000;

/** One entry of a manifest, with the offsets of the text that declares it. */
export interface Declaration extends Access {
  start: number;
  end: number;
}

/** The fields that make a file a manifest. */
export const MANIFEST_KEYS = ["permissions", "allowedHosts", "hooks"] as const;

/** Reads a manifest that the operator named. Throws `UsageError`. */
export function readManifestFile(path: string): Manifest {
  return readDocument(path, "manifest", (root) => {
    const declarations = readDeclarations(root) ?? readRufloDeclarations(root);
    if (declarations) return toManifest(root, path, declarations);
    throw new DocumentError('it has no "permissions". `plugfence manifest DIR` prints them', root);
  });
}

/** The entries of a plugin.json, or undefined if it has no permission field. */
export function readDeclarations(root: Node): Declaration[] | undefined {
  const fields = fieldsOf(root, "the file");
  refuseMisspelt(fields, MANIFEST_KEYS);
  const [permissions, hosts, hooks] = MANIFEST_KEYS.map((key) => fields.get(key));
  const events = hooks && isEventList(hooks) ? hooks : undefined;
  if (!permissions && !hosts && !events) return undefined;
  const granted = permissions ? fieldsOf(permissions, "permissions") : new Map<string, Node>();
  refuseOtherKeys(granted, PERMISSION_KINDS, "permissions");
  return limited(root, [
    ...readKinds(granted),
    ...readList(hosts, "net", "allowedHosts"),
    ...readList(events, "hooks", "hooks"),
  ]);
}

/** Such a field was meant to bind the plugin, and would else be passed over without a word. */
function refuseMisspelt(fields: Map<string, Node>, known: readonly string[]): void {
  for (const [key, node] of fields) {
    const meant = known.find((name) => name.toLowerCase() === key.toLowerCase());
    if (!meant || fields.has(meant) || (meant === "hooks" && !isEventList(node))) continue;
    throw new DocumentError(`"${key}" must be spelt "${meant}"`, node);
  }
}

const RUFLO_KEYS = ["filesystem", "network", "subprocess", "memoryNamespaces"];

/** The entries of `claude-flow.permissions` in a package.json, or undefined if it has none. */
export function readRufloDeclarations(root: Node): Declaration[] | undefined {
  const section = fieldsOf(root, "the file").get("claude-flow");
  if (section?.type !== "object") return undefined;
  const settings = fieldsOf(section, "claude-flow");
  refuseMisspelt(settings, ["permissions"]);
  const permissions = settings.get("permissions");
  if (!permissions) return undefined;
  const fields = fieldsOf(permissions, "claude-flow.permissions");
  refuseOtherKeys(fields, [...RUFLO_KEYS, ...PERMISSION_KINDS], "claude-flow.permissions");
  const events = settings.get("hooks");
  if (!fields.has("hooks") && events && isEventList(events)) fields.set("hooks", events);
  return limited(root, [
    ...readKinds(fields, true),
    ...readPaths(fields.get("filesystem"), "filesystem", true),
    ...readList(hostsOf(fields.get("network")), "net", "network.allowedHosts", true),
    ...readList(fields.get("subprocess"), "run", "subprocess", true),
  ]);
}

export function toManifest(root: Node, source: string, declarations: Declaration[]): Manifest {
  const name = fieldsOf(root, "the file").get("name");
  return {
    name: name?.type === "string" ? name.value : undefined,
    source,
    permissions: toPermissions(declarations),
  };
}

export function toPermissions(entries: readonly Access[]): Permissions {
  const permissions = noPermissions();
  for (const entry of entries) {
    const list = listFor(permissions, entry);
    if (!list.includes(entry.value)) list.push(entry.value);
  }
  return permissions;
}

/** Hosts use the same key for paths of hook files, which register hooks and declare none. */
export function isEventList(node: Node): boolean {
  const items = node.type === "array" ? node.children ?? [] : [];
  return items.length > 0 &&
    items.every((item) => item.type === "string" && !/[/\\]|\.\w{2,5}$/.test(item.value));
}

function readKinds(fields: Map<string, Node>, switches = false): Declaration[] {
  return PERMISSION_KINDS.flatMap((kind) =>
    kind === "fs"
      ? readPaths(fields.get(kind), kind, switches)
      : readList(fields.get(kind), kind, kind, switches)
  );
}

function hostsOf(network: Node | undefined): Node | undefined {
  if (network?.type !== "object") return network;
  const fields = fieldsOf(network, "network");
  refuseOtherKeys(fields, ["allowedHosts"], "network");
  return fields.get("allowedHosts");
}

function readPaths(node: Node | undefined, label: string, switches: boolean): Declaration[] {
  const split = node?.type === "object" ? fieldsOf(node, label) : undefined;
  if (split) refuseOtherKeys(split, FS_MODES, label);
  return FS_MODES.flatMap((mode) => {
    const list = split ? split.get(mode) : node;
    return readList(list, "fs", split ? `${label}.${mode}` : label, switches)
      .map((entry) => ({ ...entry, mode }));
  });
}

/** With `switches`, as in Ruflo's shape, `true` stands for everything and `false` for nothing. */
function readList(
  node: Node | undefined,
  kind: PermissionKind,
  label: string,
  switches = false,
): Declaration[] {
  if (!node) return [];
  const declare = (value: string, { offset, length }: Node): Declaration => {
    return { kind, value, start: offset, end: offset + length };
  };
  if (switches && node.type === "boolean") return node.value ? [declare(ANY, node)] : [];
  if (node.type !== "array") throw new DocumentError(`${label} must be a list of strings`, node);
  return limited(node, node.children ?? [])
    .flatMap((item) => readEntry(item, kind, label).map((value) => declare(value, item)));
}

function readEntry(item: Node, kind: PermissionKind, label: string): string[] {
  if (item.type !== "string") throw new DocumentError(`${label} must hold strings only`, item);
  try {
    return normalizeEntry(kind, item.value);
  } catch (error) {
    if (!(error instanceof EntryError)) throw error;
    const shown = JSON.stringify(item.value.slice(0, 80));
    throw new DocumentError(`${shown} in ${label} cannot be used: ${error.message}`, item);
  }
}

function limited<Item>(node: Node, items: Item[]): Item[] {
  if (items.length <= MAX_ENTRIES) return items;
  throw new DocumentError(`it has more than ${MAX_ENTRIES} entries, so use patterns`, node);
}
