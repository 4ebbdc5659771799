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
const WHOLE_URL = /^[a-z\uE000]+:\/\//i;
const SCHEME = /^[a-z]+(?=:)/i;
/** A scheme, and the slashes before a host. Either may be missing, and a backslash will do. */
const LEAD = /^(?:(https?|wss?|ftp):)?([/\\]*)/i;

/** Where a link leads from `base`. An unknown one is taken for a path below it. */
export function resolveUrl(target: Value, base: Value): Value {
  if (base === NOTHING) return target;
  const urls = textsOf(target).map((written) => {
    const link = written.replace(IGNORED, "");
    return WHOLE_URL.test(link) ? text(link) : mapTexts(base, (root) => follow(link, root));
  });
  return withTaints(joinAll(urls), derive(target, base).taints);
}

function follow(link: string, root: string): string {
  const inherited = SCHEME.exec(root)?.[0].toLowerCase() ?? HOLE;
  if (inherited === "file" && link.startsWith("/")) return `file://${link}`;
  const [lead, scheme = inherited, slashes] = LEAD.exec(link)!;
  const rest = link.slice(lead.length);
  const leavesBase = slashes.length > 1 || scheme.toLowerCase() !== inherited;
  // Two slashes also meet where a part between them may be empty, so a host has to follow.
  if (leavesBase && parseAddress(rest).host) return `${scheme}://${rest}`;
  return `${root.replace(/\/$/, "")}/${link.replace(/^\//, "")}`;
}
