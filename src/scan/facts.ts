import { GIT_HOOK } from "../extract/config/layout.ts";
import type { Fact, Placed } from "../facts/fact.ts";
import type { Entry } from "../flow/fact_log.ts";
import { isKnown } from "../flow/text.ts";
import { locateManifest } from "../manifest/locate.ts";
import { appendTo } from "../multimap.ts";
import type { Facts } from "../rules/rule.ts";
import type { Analysis } from "./analysis.ts";
import { mendFalseHosts } from "./false_hosts.ts";
import type { ScanOptions } from "./options.ts";
import type { Reach } from "./result.ts";
import { enterStartUpFiles } from "./start_up_files.ts";

/** What is found without the engine, in code that has no parser here. A library answers for its own. */
const OF_CODE = new Set<Fact["kind"]>([
  "opaque-file",
  "env-read",
  "file-access",
  "request",
  "launch",
  "evaluation",
  "remote-shell",
]);

/** Gives each fact its reach and owner, and indexes them for the rules. */
export function placeFacts(analysis: Analysis, options: ScanOptions): Facts {
  wakeAfterUnresolvedLoads(analysis);
  // Only now, or the computed imports of a tool such as coverage.py would wake the whole plugin.
  enterStartUpFiles(analysis);
  const { plugin, reach, packages } = analysis;
  const extracted = analysis.facts.map((fact) => {
    const { file } = fact.span.source;
    const owner = OF_CODE.has(fact.kind) ? packages.ownerOf(file) : undefined;
    const dependency = fact.kind === "opaque-file" ? owner ?? packages.starterOf(file) : owner;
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
  const [ofModules, ofOtherCode] = [new Set<Reach>(), new Set<Reach>()];
  for (const load of flowFacts.filter(isUnresolvedLoad)) {
    const loaded = reach.of(load.fact.span);
    ofModules.add(loaded);
    if (!isByPythonLibrary(load)) ofOtherCode.add(loaded);
  }
  if (ofModules.size === 0) return;
  for (const [file, { isCode }] of analyzed) {
    if (!isCode || !analysis.isFirstParty(file)) continue;
    for (const loaded of file.endsWith(".py") ? ofModules : ofOtherCode) reach.raise(file, loaded);
  }
}

function isUnresolvedLoad({ fact, called }: Entry): boolean {
  return called && fact.kind === "evaluation" && fact.via === "load" && !isKnown(fact.code) &&
    !fact.span.source.traits.inProse;
}

/** Such an import, as a web server's of the plugin's app, finds only Python's modules. */
function isByPythonLibrary({ fact, dependency }: Entry): boolean {
  return dependency !== undefined && fact.span.source.file.endsWith(".py");
}
