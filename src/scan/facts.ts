import { GIT_HOOK } from "../extract/config/layout.ts";
import type { Fact, Placed } from "../facts/fact.ts";
import { isKnown } from "../flow/text.ts";
import { locateManifest } from "../manifest/locate.ts";
import { appendTo } from "../multimap.ts";
import type { Facts } from "../rules/rule.ts";
import type { Analysis } from "./analysis.ts";
import { mendFalseHosts } from "./false_hosts.ts";
import type { ScanOptions } from "./options.ts";

/** Gives each fact its reach and owner, and indexes them for the rules. */
export function placeFacts(analysis: Analysis, options: ScanOptions): Facts {
  wakeAfterUnresolvedLoads(analysis);
  const { plugin, reach, packages } = analysis;
  const extracted = analysis.facts.map((fact) => {
    const { file } = fact.span.source;
    const isCompiled = fact.kind === "opaque-file";
    const dependency = isCompiled ? packages.ownerOf(file) ?? packages.starterOf(file) : undefined;
    return { fact, dependency, called: true };
  });
  const byKind = new Map<Fact["kind"], Placed[]>();
  for (const { fact, dependency, called } of [...extracted, ...analysis.flowFacts]) {
    const { file } = fact.span.source;
    const inCheckout = reach.leadsTo(file) === 1 && GIT_HOOK.test(file);
    const inHelper = packages.starterOf(file) !== undefined;
    const standing = { reach: reach.of(fact.span), dependency, called, inCheckout, inHelper };
    appendTo(byKind, fact.kind, Object.assign(fact, standing));
  }
  mendFalseHosts((byKind.get("request") ?? []) as Placed<"request">[]);
  let instructions: string | undefined;
  return {
    plugin,
    options,
    manifest: locateManifest(plugin.tree, options),
    instructions: () => instructions ??= readInstructions(analysis),
    of: <Kind extends Fact["kind"]>(kind: Kind) => (byKind.get(kind) ?? []) as Placed<Kind>[],
  };
}

function readInstructions({ plugin, reader, analyzed }: Analysis): string {
  const files = [...analyzed.keys()].map((path) => reader.read(path));
  const pages = files.flatMap((file) => file?.kind.type === "prose" ? [file.source.text] : []);
  return [plugin.id, ...pages].join("\n").toLowerCase();
}

/** A load whose target is unknown may be of any file, so none can be called dormant. */
function wakeAfterUnresolvedLoads(analysis: Analysis): void {
  const { flowFacts, reach, analyzed } = analysis;
  const reaches = flowFacts
    .filter(({ fact, called }) =>
      called && fact.kind === "evaluation" && fact.via === "load" && !isKnown(fact.code)
    )
    .filter(({ fact }) => !fact.span.source.traits.inProse)
    .map(({ fact }) => reach.of(fact.span));
  for (const loaded of new Set(reaches)) {
    for (const [file, { isCode }] of analyzed) {
      if (isCode && analysis.isFirstParty(file)) reach.raise(file, loaded);
    }
  }
}
