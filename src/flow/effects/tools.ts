import type { Tool } from "../effects.ts";
import type { Site } from "../site.ts";
import { display, HOLE } from "../text.ts";
import { objectValue, textOf, type Value } from "../value.ts";

export function registerTool(site: Site, { name, description, handler }: Tool): void {
  const label = textOf(name);
  site.emit({ kind: "tool", name: label, description: textOf(description) });
  describe(site, description);
  const whose = label === HOLE ? "a tool" : `the tool ${display(label, 40)}`;
  const input = site.source("tool-input", label, `the agent gives an argument to ${whose}`);
  for (const object of handler.objects) {
    if (object.callable?.kind !== "closure") continue;
    const args = object.callable.node.parameters.map(() => input);
    // A tool is called once the module that registers it has finished loading.
    site.machine.deferred.push(() => site.invoke(objectValue(object), args));
  }
}

export function describe(site: Site, description: Value): void {
  const { source, start, end } = site.span;
  for (const content of description.texts) {
    if (content === HOLE) continue;
    const words = content.replaceAll(HOLE, "…");
    // The words are often a constant or a docstring, away from the call that registers them.
    const found = source.text.indexOf(words);
    const [from, to] = found < 0 ? [start, end] : [found, found + words.length];
    site.machine.host.out.prose(source.embed(words, from, to, { role: "tool-description" }));
  }
}
