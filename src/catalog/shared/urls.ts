import type { Effects } from "../../flow/effects.ts";
import { HOLE, parseAddress } from "../../flow/text.ts";
import {
  derive,
  joinAll,
  mapTexts,
  NOTHING,
  text,
  textsOf,
  type Value,
  withTaints,
} from "../../flow/value.ts";

/** What a parser of URLs drops before it looks. */
const IGNORED = /^[\0- ]+|[\t\n\r]/g;
const WHOLE_URL = /^[a-z\uE000][a-z\d+.\uE000-]*:\/\//i;
const AUTHORITY = /^\/+[^/?#\uE000]*/;
const SCHEME = /^[a-z]+(?=:)/i;
/** A scheme, and the slashes before a host. Either may be missing, and a backslash will do. */
const LEAD = /^(?:(https?|wss?|ftp):)?([/\\]*)/i;

/** Where a link leads from `base`. An unknown one is taken for a path below it. */
export function resolveUrl(effects: Effects, target: Value, base: Value): Value {
  return combine(target, base, (link, root) => {
    // Tests and patterns that keep a slash from being doubled are not run, so that proves nothing.
    const isDoubled = link.startsWith("//") && !effects.spells(AUTHORITY.exec(link)![0]);
    return isDoubled ? append(link, root) : follow(link, root);
  });
}

/** As a client with a base address has it: all but a whole URL lies below that. */
export function urlBelow(target: Value, base: Value): Value {
  return combine(target, base, append);
}

function combine(target: Value, base: Value, lead: (link: string, root: string) => string): Value {
  if (base === NOTHING) return target;
  const urls = textsOf(target).map((written) => {
    const link = written.replace(IGNORED, "");
    return WHOLE_URL.test(link) ? text(link) : mapTexts(base, (root) => lead(link, root));
  });
  return withTaints(joinAll(urls), derive(target, base).taints);
}

function follow(link: string, root: string): string {
  const inherited = SCHEME.exec(root)?.[0].toLowerCase() ?? HOLE;
  if (inherited === "file" && link.startsWith("/")) return `file://${link}`;
  const [lead, scheme = inherited, slashes] = LEAD.exec(link)!;
  const rest = link.slice(lead.length);
  const leavesBase = slashes.length > 1 || scheme.toLowerCase() !== inherited;
  return leavesBase && parseAddress(rest).host ? `${scheme}://${rest}` : append(link, root);
}

function append(link: string, root: string): string {
  return `${root.replace(/\/$/, "")}/${link.replace(/^\//, "")}`;
}
