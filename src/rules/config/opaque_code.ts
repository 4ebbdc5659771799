import type { OpaqueFile } from "../../facts/file.ts";
import type { Rule } from "../rule.ts";

const NOUNS: Record<OpaqueFile["format"], string> = {
  "executable": "a compiled program",
  "native-module": "a native module",
  "bytecode": "bytecode",
  "wasm": "a WebAssembly module",
};

export const opaqueCode: Rule = {
  id: "opaque-code",
  summary: "The plugin ships code that cannot be read",
  severity: "high",
  details: "High for a compiled program, a native module or bytecode that the plugin leads to, " +
    "whatever the file is called. Cached Python bytecode counts as reached with its source: it " +
    "is high if Python keeps it whatever the source's date, and otherwise medium. WebAssembly, " +
    "which can do only what its loader lets it, is medium. A dependency's compiled files are " +
    "only listed under coverage.",
  why: "It runs with the user's rights, and need not do what any source beside it says.",
  fix: "Ship the source, delete `__pycache__`, and get programs from a package manager.",
  owasp: ["LLM03:2025"],
  cwe: [506, 912],
  *check(facts) {
    const caches = new Map(
      facts.of("bytecode-cache").map((cache) => [cache.span.source.file, cache]),
    );
    for (const file of facts.of("opaque-file")) {
      if (file.dependency) continue;
      const cache = caches.get(file.span.source.file);
      const severity = file.format === "wasm" || cache?.expires ? "medium" : "high";
      const message = cache
        ? "this bytecode can be loaded in place of the Python source that was scanned"
        : `${NOUNS[file.format]} is shipped, and what it does cannot be checked`;
      yield { at: file, severity, confidence: "high", message };
    }
  },
};
