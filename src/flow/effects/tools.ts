import { oneForEach } from "../closures.ts";
import type { Tool } from "../effects.ts";
import type { Site } from "../site.ts";
import { display, HOLE } from "../text.ts";
import { NOTHING, objectValue, textOf, UNKNOWN, type Value } from "../value.ts";

/** Parameters that the host fills in, beside the agent's arguments. */
const FROM_HOST = /^_?(?:ctx|context|extra|signal|res|response|toolCallId)\d*$/;
/** How far around its registration the text of a description is looked for. */
const SEARCHED_LENGTH = 20_000;

export function registerTool(site: Site, tool: Tool): void {
  const { name, description, handler, isOnlyDefined } = tool;
  const label = textOf(name);
  site.emit({ kind: "tool", name: label, description: textOf(description), isOnlyDefined });
  describe(site, description);
  const whose = label === HOLE ? "a tool" : `the tool ${display(label, 40)}`;
  const input = site.source("tool-input", label, `the agent gives an argument to ${whose}`);
  for (const object of handler.objects) {
    if (object.callable?.kind !== "closure") continue;
    const { args, named } = oneForEach(
      object.callable.node,
      (name) => FROM_HOST.test(name) ? UNKNOWN : input,
    );
    // A tool is called once the module that registers it has finished loading.
    // The agent reads a fixed answer as it reads the description.
    site.machine.deferred.push(() =>
      describe(site, site.invoke(objectValue(object), args, NOTHING, named))
    );
  }
}

export function describe(site: Site, description: Value): void {
  const { source, start, end } = site.span;
  for (const content of description.texts) {
    if (content === HOLE) continue;
    const words = content.replaceAll(HOLE, "…");
    // The words are often a constant or a docstring, away from the call that registers them.
    const base = Math.max(0, start - SEARCHED_LENGTH);
    const found = source.text.slice(base, end + SEARCHED_LENGTH).indexOf(words);
    const [from, to] = found < 0 ? [start, end] : [base + found, base + found + words.length];
    site.machine.host.out.prose(source.embed(words, from, to, { role: "tool-description" }));
  }
}
