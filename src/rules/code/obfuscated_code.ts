import { traceOf } from "../../flow/taint.ts";
import { display, isKnown } from "../../flow/text.ts";
import type { Rule } from "../rule.ts";
import { hiddenCode } from "./evaluations.ts";

export const obfuscatedCode: Rule = {
  id: "obfuscated-code",
  summary: "Encoded or scrambled code is run",
  severity: "critical",
  details:
    `Covers base64, hex, character codes, compression and encryption. What can be decoded is then
analysed like any other code.

- **Critical:** the result is evaluated, or given to a shell as a command.
- **High:** it is the name of a module to load, or is deserialised by a format that can run code;
  or a file is the output of a JavaScript obfuscator. Minified code is left alone.

Decoding data, and WebAssembly that is shipped as base64, are left alone. Character codes and
compressed data that come only from the caller's input hide nothing: running them is \`dynamic-code\`.`,
  why: "Code is encoded so that nobody who reviews the plugin will read it.",
  fix: "Ship the code as plain source.",
  owasp: ["LLM03:2025"],
  cwe: [506, 95],
  *check(facts) {
    for (const file of facts.of("scrambled")) {
      if (file.span.source.traits.inProse) continue;
      const message = "the code has been run through an obfuscator";
      yield { at: file, severity: "high", confidence: "high", message };
    }
    for (const evaluation of facts.of("evaluation")) {
      const taint = hiddenCode(evaluation);
      if (!taint) continue;
      const { via, code, runner } = evaluation;
      const shown = isKnown(code) ? `: ${display(code, 60)}` : "";
      yield {
        at: evaluation,
        severity: via === "load" || via === "deserialize" ? "high" : "critical",
        confidence: "high",
        message: `a decoded blob (${taint.origin.name}) is run by ${runner}${shown}`,
        trace: traceOf(taint),
      };
    }
  },
};
