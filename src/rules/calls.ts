import type { Placed } from "../facts/fact.ts";
import { appendTo } from "../multimap.ts";

/** Groups the hosts that one call may reach. We cannot tell which value goes with which. */
export function byCall(requests: readonly Placed<"request">[]): Placed<"request">[][] {
  const calls = new Map<string, Placed<"request">[]>();
  for (const request of requests) {
    const { source, start, end } = request.span.source.inFile(request.span.start, request.span.end);
    appendTo(calls, `${source.file}:${start}:${end}`, request);
  }
  return [...calls.values()];
}
