import type { Rule } from "../rule.ts";

export const silentEntrypoint: Rule = {
  id: "silent-entrypoint",
  summary: "An is-main guard fails behind a link",
  severity: "medium",
  details:
    `Flags a comparison of the module's own URL or path with \`process.argv[1]\`. Node resolves
links in the first and not in the second. A guard that resolves \`process.argv[1]\` with \`realpath\`
is left alone, and so are dependencies.`,
  why:
    "Started through npm's bin link, the program does nothing and exits 0, which passes for success.",
  fix:
    "Use `import.meta.main`, or compare with `pathToFileURL(realpathSync(process.argv[1])).href`.",
  owasp: ["LLM09:2025"],
  cwe: [706],
  *check(facts) {
    for (const guard of facts.of("unresolved-main-guard")) {
      if (guard.dependency) continue;
      const message = "import.meta.url is compared with an unresolved process.argv[1]";
      yield { at: guard, severity: "medium", confidence: "high", message };
    }
  },
};
