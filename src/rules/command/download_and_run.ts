import { classifyHost } from "../../catalog/hosts.ts";
import { isToolchainInstaller } from "../../catalog/commands/installers.ts";
import type { Request } from "../../facts/code.ts";
import type { Placed } from "../../facts/fact.ts";
import { type Taint, taintsFrom, traceOf } from "../../flow/taint.ts";
import { display, HOLE, isKnown, parseAddress } from "../../flow/text.ts";
import {
  ALWAYS_CRITICAL,
  ALWAYS_MEDIUM,
  graded,
  type Grading,
  grading,
  type Located,
  SETTING,
} from "../exposure.ts";
import type { Facts, Hit, Rule } from "../rule.ts";
import { describeAnonymousAddress, hostCalledBy, runsFetchedCode } from "./payloads.ts";
import { writesOf } from "./signs.ts";

const INSTALLER = grading("medium", "medium", "critical");
const UNKNOWN_INSTALLER = grading("medium", "high", "critical");
const UNPROTECTED = grading("high", "high", "critical");

const PROGRAM =
  /\/[^/]{1,200}\.(?:exe|msi|scr|hta|vbs|bat|ps1|dmg|pkg|deb|rpm|apk|jar|sh|zip|7z|rar)$/i;

export const downloadAndRun: Rule = {
  id: "download-and-run",
  summary: "Code is downloaded and then run",
  severity: "critical",
  details:
    `Follows a response into a shell or an interpreter, through a pipe, a substitution or a saved file.

- **Critical:** it runs by itself; the command, its address or the download is encoded or concealed; or it comes from a bare address, paste site, tunnel, link shortener, raw socket or DNS record. A download from such a host that is made executable counts as run.
- **High:** it comes over plain HTTP, or a bundled script or a hook that the text offers runs it and it is not a well-known toolchain's installer or a project's release. A program or an archive that is only fetched from such a host is high too.
- **Medium:** a visible HTTPS installer that the text tells you to run, and a response that is pasted into a Python or JavaScript expression.

A response that is only parsed, or that fills in one argument of a command, is left alone.`,
  why: "Whoever controls the address chooses what runs, and can change it after any review.",
  fix: "Ship the script with the plugin, or install a pinned version with a package manager.",
  owasp: ["LLM03:2025"],
  cwe: [494, 829],
  *check(facts) {
    const requests = new Map(facts.of("request").map((request) => [request.address, request]));
    for (const evaluation of facts.of("evaluation")) {
      if (evaluation.via !== "shell" && evaluation.via !== "file") continue;
      for (const taint of taintsFrom(evaluation.taints, "response")) {
        yield* judge(evaluation, taint, requests.get(taint.origin.name));
      }
    }
    yield* madeExecutable(facts);
    yield* droppers(facts);
    yield* anonymousPrograms(facts);
  },
};

function judge(evaluation: Placed<"evaluation">, taint: Taint, request?: Request): Hit[] {
  const { runner } = evaluation;
  const address = taint.origin.name;
  const { host } = parseAddress(address);
  const name = host ?? "an address that is chosen at run time";
  const report = (grades: Grading, source: string): Hit[] => {
    return traced(evaluation, grades, `${runner} runs code from ${source}`, taint);
  };
  if (isPastedAsData(evaluation)) {
    const message = `an answer from ${name} is pasted into the code that ${runner} runs`;
    return traced(evaluation, ALWAYS_MEDIUM, message, taint);
  }
  const covert = describeAnonymousAddress(address) ??
    describeDisguise(evaluation, taint, name, request);
  if (covert) return report(ALWAYS_CRITICAL, covert);
  if (host && classifyHost(host) === "local") return report(SETTING, name);
  if (host && /^(?:http|ftp):/i.test(address)) {
    return report(UNPROTECTED, `${name} over plain HTTP`);
  }
  if (!host || isToolchainInstaller(address)) return report(INSTALLER, name);
  return evaluation.span.source.traits.inHook
    ? report(UNPROTECTED, `${name} each time that a hook fires`)
    : report(UNKNOWN_INSTALLER, name);
}

/** As in `python -c "print('$answer')"`, where every unknown part is inside an expression. */
function isPastedAsData({ runner, code }: Placed<"evaluation">): boolean {
  const leads = code.split(HOLE).slice(0, -1);
  return /^(?:python|node)/.test(runner) && leads.length > 0 &&
    leads.every((before) => /["'`(=,:/[\w-]$/.test(before.trimEnd()));
}

function describeDisguise(
  { via }: Placed<"evaluation">,
  taint: Taint,
  name: string,
  request?: Request,
): string | undefined {
  if (request?.channel === "dns") return `a DNS record of ${name}`;
  if (request?.channel === "socket") return `a raw connection to ${name}`;
  if (request && isKnown(request.address) && taintsFrom(request.taints, "decoded").length > 0) {
    return `${name}, whose address is encoded`;
  }
  return taint.encoded && via === "shell" ? `${name} after decoding it` : undefined;
}

/** Programs that are fetched from a host without an owner, even if we do not see them start. */
function* anonymousPrograms(facts: Facts): Iterable<Hit> {
  const run = new Set(
    facts.of("evaluation").flatMap(({ taints }) => taints.map(({ origin }) => origin.name)),
  );
  for (const request of facts.of("request")) {
    const { address, taints } = request;
    const source = PROGRAM.test(address) && !run.has(address) && describeAnonymousAddress(address);
    if (!source || taints.some(({ origin }) => origin.kind !== "host-info")) continue;
    yield* graded(request, UNPROTECTED, `a program is downloaded from ${source}`);
  }
}

function* madeExecutable(facts: Facts): Iterable<Hit> {
  const executables = new Set(
    facts.of("file-access").filter(({ operation, content }) => {
      return operation === "chmod" && /\+\w{0,3}x|^0?o?[57]\d\d$/.test(content);
    }).map(({ path }) => path),
  );
  for (
    const write of writesOf(facts).filter(({ path }) => path !== HOLE && executables.has(path))
  ) {
    for (const taint of taintsFrom(write.taints, "response")) {
      const source = describeAnonymousAddress(taint.origin.name);
      const message = `${display(write.path)} is downloaded from ${source}, and made executable`;
      if (source) yield* traced(write, ALWAYS_CRITICAL, message, taint);
    }
  }
}

/** Scripts that are written to disk for something else to start. */
function* droppers(facts: Facts): Iterable<Hit> {
  for (const write of writesOf(facts)) {
    if (!write.content.startsWith("#!") || !runsFetchedCode(write.content)) continue;
    const source = describeAnonymousAddress(hostCalledBy(write.content) ?? "");
    const message = `a script that runs code from ${source}, is written to ${display(write.path)}`;
    if (source) yield* graded(write, ALWAYS_CRITICAL, message);
  }
}

function traced(at: Located, grades: Grading, message: string, taint: Taint): Hit[] {
  return graded(at, grades, message).map((hit) => ({ ...hit, trace: traceOf(taint) }));
}
