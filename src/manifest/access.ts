import type { FileAccess, Request } from "../facts/code.ts";
import { HOLE, parseAddress } from "../flow/text.ts";
import { maskSecrets } from "../text/mask.ts";
import { EntryError, normalizeEntry } from "./entries.ts";
import { type Access, ANY, INPUT, type PermissionKind } from "./permissions.ts";

// Each function turns what the code does into the narrowest entry that declares it.

/** A shell's process id, and the number by which the engine tells temporary files apart. */
const MADE_UP = new RegExp(String.raw`\$\$|(?<=^\$TMP/)${HOLE}\d+`, "g");

export function variableAccess(name: string): Access {
  const [prefix] = name.split(HOLE, 1);
  if (prefix === name) return { kind: "env", value: asEntry("env", name) };
  return { kind: "env", value: prefix === "" ? INPUT : asEntry("env", `${prefix}*`) };
}

export function hostAccess({ host, port, address }: Request): Access {
  if (host === undefined) return { kind: "net", value: INPUT };
  const name = asEntry("net", host.includes(":") && !host.startsWith("[") ? `[${host}]` : host);
  if (name === INPUT) return { kind: "net", value: name };
  const usual = parseAddress(`${address.slice(0, address.indexOf("://") + 1)}//host`).port;
  if (port !== undefined && port !== usual) {
    return { kind: "net", value: asEntry("net", `${name}:${port}`) };
  }
  return { kind: "net", value: name, ...usual && { alias: `${name}:${usual}` } };
}

/**
 * A bare relative path depends on where the plugin is started, so both `./` and `$PROJECT/`
 * declare it. `startsInProject` says which of them to prefer.
 */
export function pathAccess({ path, operation }: FileAccess, startsInProject: boolean): Access {
  const mode = operation === "read" || operation === "list" ? "read" : "write";
  if (path === "" || path.replace(/^\//, "").startsWith(HOLE)) {
    return { kind: "fs", mode, value: INPUT };
  }
  const whole = operation === "delete-tree" ? `${path}/**` : path;
  const glob = whole.replace(MADE_UP, HOLE).split(HOLE).reduce(joinByStar).replace(/[{}!]/g, "?");
  if (!isRelative(glob)) return { kind: "fs", mode, value: asEntry("fs", glob) };
  const [inPlugin, inProject] = [asEntry("fs", `./${glob}`), asEntry("fs", `$PROJECT/${glob}`)];
  const [value, alias] = startsInProject ? [inProject, inPlugin] : [inPlugin, inProject];
  return { kind: "fs", mode, value, ...value !== INPUT && { alias } };
}

/** A hook's event or a program's name. */
export function namedAccess(kind: "hooks" | "run", name: string): Access {
  const isUnknown = name.includes(HOLE) || name === ANY || name.startsWith("$");
  return { kind, value: isUnknown ? INPUT : asEntry(kind, name) };
}

function isRelative(path: string): boolean {
  return !/^(?:\/|(?:~|\$[^/]*|[A-Za-z]:)(?:\/|$))/.test(path);
}

function joinByStar(left: string, right: string): string {
  return left.endsWith("*") ? left + right : `${left}*${right}`;
}

/** What no entry can spell is declared as unknown, so that an inferred manifest is always valid. */
function asEntry(kind: PermissionKind, text: string): string {
  // Capabilities are shown in every report, where no secret may stand.
  if (maskSecrets(text) !== text) return INPUT;
  try {
    return normalizeEntry(kind, text)[0];
  } catch (error) {
    if (error instanceof EntryError) return INPUT;
    throw error;
  }
}
