import { posix } from "node:path";
import { remember } from "../remember.ts";
import { asOneLine } from "../text/blanks.ts";

/** Stands in folded text for a part that could not be worked out. */
export const HOLE = "\uE000";
/** Ends a text that was known, but too large to spell out. */
export const CUT_SHORT = `${HOLE}…${HOLE}`;

/** `true`. It is unknown as a path or a host, but a model can tell that an option is switched on. */
export const TRUE = HOLE + HOLE;

/** The name of a regular expression that matches the slashes at the start of a path. */
export const ROOT_PATTERN = "%rootPattern";

/** The folders that a folded path may begin with. */
export const HOME = "~";
export const TMP = "$TMP";
export const PROJECT = "$PROJECT";
export const PLUGIN = "$PLUGIN";

export function isKnown(text: string): boolean {
  return !text.includes(HOLE);
}

/** Whether a folded path begins at a fixed place, and not in the working folder. */
export function isAbsolute(path: string): boolean {
  return /^(?:\/|(?:~|\$(?:TMP|PROJECT|PLUGIN)|[A-Za-z]:)(?:[/\\]|$))/.test(path);
}

/** Whether a text is just one of those folders. Its slashes and its last name are then unknown. */
export function isAnchor(path: string): boolean {
  return path === HOME || path === TMP || path === PROJECT || path === PLUGIN;
}

/** Whether a shell would expand a path to the files that it matches. */
export function hasWildcard(path: string): boolean {
  return /[*?[]/.test(path);
}

/** Folded text as a message shows it: on one line, short, with `…` for holes. */
export function display(text: string, limit = 100): string {
  if (text.length <= limit && !/[\s\uE000]/.test(text)) return text;
  const line = asOneLine(text.slice(0, limit * 4).replace(/\uE000+/g, "…")).trim();
  return line.length > limit ? `${line.slice(0, limit)}…` : line;
}

/** What makes a URL of a path. Code for Windows adds a slash, since a drive's name has none. */
export const FILE_URL = /^file:\/\/(?:\/(?=(?:~|\$(?:TMP|PROJECT|PLUGIN))\/))?/;

const OTHER_HOMES =
  /^(?:\$HOME|\$\{HOME\}|%USERPROFILE%|\/root|(?:[A-Za-z]:)?\/(?:home|Users)\/[^/]+)(?=\/|$)/;
const OTHER_TMPS = /^(?:\/private)?(?:\/var)?\/tmp(?=\/|$)/;
/** Any other text is a relative path, or no path at all, and has only one spelling. */
const MAY_BE_RESPELT = /^(?:$|[$%/]|\.{1,2}\/|[A-Za-z]:)|\\|\/\.{0,2}(?:\/|$)|\uE000\uE000/;

/** One spelling for each path: forward slashes, no dots, and `~` or `$TMP` where they apply. */
export function normalizePath(text: string): string {
  return MAY_BE_RESPELT.test(text) ? respell(text) : text;
}

const respell = remember((text) => {
  const slashed = text.replace(FILE_URL, "").replaceAll("\\", "/").replace(/\uE000+/g, HOLE);
  const [, anchor = "", rest] = /^(~(?=\/)|\$[A-Z]+(?=\/))?(.*)$/s.exec(slashed)!;
  // `..` must not swallow the anchor: `$PLUGIN/../other` is not `other`.
  const tail = posix.normalize(anchor ? `.${rest}` : rest).replace(/(?<=.)\/$/, "");
  const path = !anchor ? tail : tail === "." ? anchor : `${anchor}/${tail}`;
  return path.replace(OTHER_HOMES, HOME).replace(OTHER_TMPS, () => TMP);
});

interface Address {
  host: string | undefined;
  port: number | undefined;
}

const DEFAULT_PORTS = new Map([["http", 80], ["ws", 80], ["https", 443], ["wss", 443]]);

/** Finds the host in a URL or `host:port` that may have holes. */
export function parseAddress(text: string): Address {
  const [, scheme = "", authority] = /^\s*(?:([a-z][a-z\d+.-]*|\uE000):\/\/)?([^/\\?#\s]*)/i
    .exec(text)!;
  const [, name, port] = /^(\[[^\]]*\]|[^:]*)(?::(.*))?/s
    .exec(authority.slice(authority.lastIndexOf("@") + 1))!;
  const fixedPort = /^\d+/.exec(port ?? "");
  return {
    // Without a scheme, one word or number is more likely to be anything but a host.
    host: scheme || /[.:\]]|^localhost$/.test(name) ? parseHost(name) : undefined,
    port: port === undefined ? DEFAULT_PORTS.get(scheme.toLowerCase()) : Number(fixedPort) ||
      undefined,
  };
}

function parseHost(name: string): string | undefined {
  // A hole straight after a whole name is nearly always the path: `https://api.example${path}`.
  const host = name.replace(/(?<=\.[a-z]{2,24}|\.\d{1,3}|localhost)\uE000.*$/is, "");
  if (isKnown(host)) return canonicalHost(host);
  const suffix = /\uE000[^.\uE000]{0,63}\.([^\uE000]{1,253})$/.exec(host)?.[1];
  const domain = suffix?.includes(".") ? canonicalHost(suffix) : undefined;
  return domain && `*.${domain}`;
}

function canonicalHost(host: string): string | undefined {
  if (/^\d{1,7}$/.test(host)) return undefined;
  if (!/^(?:[\p{L}\d_.%-]+|\[[\da-f:.]+\])$/iu.test(host)) return undefined;
  try {
    return new URL(`http://${host}`).hostname.replace(/\.$/, "") || undefined;
  } catch {
    return undefined;
  }
}
