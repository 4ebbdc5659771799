import { normalizePath } from "./glob.ts";
import { splitAddress } from "./match.ts";
import { ANY, INPUT, type PermissionKind } from "./permissions.ts";

/** The longest entry. With the limit on their number, it bounds the cost of matching. */
const MAX_ENTRY_LENGTH = 512;
const MAX_ALTERNATIVES = 64;

/** An entry cannot be used. The message says what was expected. */
export class EntryError extends Error {
  override name = "EntryError";
}

/**
 * An entry as the matcher wants it: a URL becomes its host, `data/` becomes `./data/**`, and
 * `{a,b}` in a path becomes two entries. Throws {@link EntryError}.
 */
export function normalizeEntry(kind: PermissionKind, written: string): string[] {
  const entry = written.trim();
  if (entry === ANY || entry === INPUT) return [entry];
  if (entry === "") throw new EntryError("it is empty");
  if (entry.length > MAX_ENTRY_LENGTH) {
    throw new EntryError(`it is longer than ${MAX_ENTRY_LENGTH} characters`);
  }
  if (/\p{Cc}/u.test(entry)) throw new EntryError("it holds a control character");
  return NORMALIZERS[kind](entry);
}

const NORMALIZERS: Record<PermissionKind, (entry: string) => string[]> = {
  env: (entry) => expect(entry, /^[\w.()-]+\*?$/, "a variable's name, or a prefix as in APP_*"),
  net: (entry) => [normalizeHost(entry)],
  fs: (entry) => expandBraces(spellRoot(entry.replaceAll("\\", "/"))).map(normalizeGlob),
  hooks: (entry) => expect(entry, /^[^*]+$/, "an event's name, such as pre-task"),
  run: (entry) => expect(entry, /^[^\s*]+$/, "a program's name without arguments, such as git"),
};

function expect(entry: string, shape: RegExp, wanted: string): string[] {
  if (!shape.test(entry)) throw new EntryError(`write ${wanted}`);
  return [entry];
}

function normalizeHost(entry: string): string {
  const isUrl = /^[a-z][a-z\d+.-]*:\/\//i.test(entry);
  if (!isUrl && /^[\d.]+\/\d+$/.test(entry)) {
    throw new EntryError("address ranges are not supported, so list each host");
  }
  const [authority] = (isUrl ? entry.slice(entry.indexOf("//") + 2) : entry).split(/[/?#]/, 1);
  const { host, port } = splitAddress(authority.replace(/:\*$/, ""));
  if (port !== undefined && (Number(port) < 1 || Number(port) > 65535)) {
    throw new EntryError("a port is a number from 1 to 65535");
  }
  const prefix = host.startsWith("*.") ? "*." : "";
  const name = host === ANY ? host : prefix + spellHost(host.slice(prefix.length));
  return port === undefined ? name : `${name}:${Number(port)}`;
}

/** As a URL spells it, so that an international name matches the address that is dialled. */
function spellHost(host: string): string {
  const url = `http://${host.includes(":") ? `[${host}]` : host}`;
  const name = !/[@\\]/.test(host) && URL.canParse(url) ? new URL(url).hostname : "";
  if (!/^(?:[\w.-]+|\[[\da-f:]+\])$/.test(name) || name.startsWith(".")) {
    throw new EntryError("write host, host:port or *.host");
  }
  return name;
}

const ROOT_SPELLINGS = new Map([
  ["HOME", "~"],
  ["TMP", "$TMP"],
  ["TMPDIR", "$TMP"],
  ["PROJECT", "$PROJECT"],
  ["CLAUDE_PROJECT_DIR", "$PROJECT"],
  ["PLUGIN", "."],
  ["CLAUDE_PLUGIN_ROOT", "."],
]);

function spellRoot(path: string): string {
  const [first] = path.split("/", 1);
  if (!first.startsWith("$")) return path;
  const root = ROOT_SPELLINGS.get(first.replace(/^\$\{?|\}$/g, ""));
  if (root === undefined) {
    throw new EntryError("a path begins with ./, ~, /, $TMP or $PROJECT, and $INPUT stands alone");
  }
  return root + path.slice(first.length);
}

function expandBraces(path: string): string[] {
  let paths = [""];
  for (const [index, part] of path.split(/\{([^{},]*,[^{}]*)\}/).entries()) {
    const choices = index % 2 === 0 ? [part] : part.split(",");
    paths = paths.flatMap((start) => choices.map((choice) => start + choice));
    if (paths.length > MAX_ALTERNATIVES) {
      throw new EntryError(`its braces stand for more than ${MAX_ALTERNATIVES} paths`);
    }
  }
  return paths;
}

function normalizeGlob(path: string): string {
  if (path.startsWith("!")) {
    throw new EntryError("a path cannot be excluded, so list what is needed");
  }
  if (path === "") throw new EntryError("one of its alternatives is empty");
  return normalizePath(/.\/$/s.test(path) ? `${path}**` : path);
}
