import { classifyHost } from "../../catalog/hosts.ts";
import type { Placed } from "../../facts/fact.ts";
import { type Taint, taintsFrom, traceOf } from "../../flow/taint.ts";
import { display, HOLE, parseAddress } from "../../flow/text.ts";
import type { Facts, Hit, Rule } from "../rule.ts";
import { ALWAYS_CRITICAL, graded, type Grading, grading, type Located } from "./exposure.ts";
import { describeAnonymousAddress } from "./payloads.ts";
import { writesOf } from "./signs.ts";

const INSTALLER = grading("medium", "medium", "critical");
const UNPROTECTED = grading("high", "high", "critical");

export const downloadAndRun: Rule = {
  id: "download-and-run",
  summary: "Code is downloaded and then run",
  severity: "critical",
  details:
    "Follows a response into a shell or an interpreter, through a pipe, a substitution or a saved" +
    " file. Medium for a visible HTTPS installer that the text tells you to run. High over plain" +
    " HTTP. Critical when it runs by itself, when the command, its address or the download is" +
    " encoded or concealed, or when it comes from a bare address, paste site, tunnel or link" +
    " shortener; a download from such a host that is made executable counts as run. A response" +
    " that is only parsed, or that fills in one argument of a command, is left alone.",
  why: "Whoever controls the address chooses what runs, and can change it after any review.",
  fix: "Ship the script with the plugin, or install a pinned version with a package manager.",
  owasp: ["LLM03:2025"],
  cwe: [494, 829],
  *check(facts) {
    const hiddenAddresses = new Set(
      facts.of("request").filter(({ taints, address }) => {
        return !address.includes(HOLE) && taintsFrom(taints, "decoded").length > 0;
      }).map(({ address }) => address),
    );
    for (const evaluation of facts.of("evaluation")) {
      if (evaluation.via !== "shell" && evaluation.via !== "file") continue;
      for (const taint of taintsFrom(evaluation.taints, "response")) {
        yield* judge(evaluation, taint, hiddenAddresses.has(taint.origin.name));
      }
    }
    yield* madeExecutable(facts);
  },
};

function judge(evaluation: Placed<"evaluation">, taint: Taint, isAddressHidden: boolean): Hit[] {
  const address = taint.origin.name;
  const { host } = parseAddress(address);
  const report = (grades: Grading, source: string): Hit[] => {
    return traced(evaluation, grades, `${evaluation.runner} runs code from ${source}`, taint);
  };
  const anonymous = describeAnonymousAddress(address);
  const name = host ?? "an address that is chosen at run time";
  if (anonymous) return report(ALWAYS_CRITICAL, anonymous);
  if (isAddressHidden) return report(ALWAYS_CRITICAL, `${name}, whose address is encoded`);
  if (taint.encoded && evaluation.via === "shell") {
    return report(ALWAYS_CRITICAL, `${name} after decoding it`);
  }
  if (host && classifyHost(host) === "local") {
    return report(grading("medium", "medium", "high"), name);
  }
  const isPlain = host !== undefined && /^(?:http|ftp):/i.test(address);
  return isPlain ? report(UNPROTECTED, `${name} over plain HTTP`) : report(INSTALLER, name);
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

function traced(at: Located, grades: Grading, message: string, taint: Taint): Hit[] {
  return graded(at, grades, message).map((hit) => ({ ...hit, trace: traceOf(taint) }));
}
