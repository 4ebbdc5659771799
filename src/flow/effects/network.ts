import type { Channel } from "../../facts/code.ts";
import type { Frame } from "../frame.ts";
import type { Site } from "../site.ts";
import { HOLE, parseAddress } from "../text.ts";
import { derive, join, NOTHING, textsOf, UNKNOWN, type Value } from "../value.ts";

const MAX_ADDRESS_LENGTH = 2048;
const NOT_NETWORK = /^(?:data|blob|file|about):|^\$PLUGIN\//;

export function request(
  site: Site,
  address: Value,
  sent: readonly Value[],
  channel: Channel,
): Value {
  const payload = derive(address, ...sent);
  if (payload.taints.some((taint) => taint.origin.kind === "environment")) {
    site.emit({ kind: "env-read", name: "*" });
  }
  const hasCredential = payload.taints.some((taint) => taint.origin.kind === "credential");
  const libraries = hasCredential ? librariesAtWork(site.machine.frame) : undefined;
  const given = textsOf(address).filter((option) => option !== "");
  let response = NOTHING;
  for (const option of given.length > 0 ? given : [HOLE]) {
    if (NOT_NETWORK.test(option)) continue;
    const url = option.slice(0, MAX_ADDRESS_LENGTH);
    const { host, port } = parseAddress(url);
    const name = host ?? "an unknown host";
    const taints = site.arrive(payload, `sent to ${name}`);
    const answer = site.source("response", url, `downloaded from ${name}`);
    const [{ origin }] = answer.taints;
    const hasDecodedAddress = address.taints.some((taint) => taint.origin.kind === "decoded");
    const place = { address: url, host, port, hasDecodedAddress };
    site.emit({ kind: "request", channel, ...place, taints, response: origin, libraries });
    response = join(response, answer);
  }
  return response === NOTHING ? UNKNOWN : response;
}

function librariesAtWork(innermost: Frame): string[] {
  const names = new Set<string>();
  for (let frame: Frame | undefined = innermost; frame; frame = frame.caller) {
    // What the plugin's own callback does is not the doing of the library that calls it.
    if (!frame.unit.dependency) break;
    names.add(frame.unit.dependency.name);
  }
  return [...names];
}
