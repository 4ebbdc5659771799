/** A fault that the tests must notice. */
export interface Defect {
  name: string;
  file: string;
  /** Text that occurs exactly once in the file. */
  find: string;
  replace: string;
  /** Test files, each of which must fail. */
  tests: string[];
}

export const DEFECTS: Defect[] = [
  {
    name: "the candidate list starts with /usr/bin/env",
    file: "src/exec/resolve.ts",
    find: "const candidates: Candidate[] = [];",
    replace: `const candidates: Candidate[] = [];
      if (!findDefect("/usr/bin/env")) return { path: "/usr/bin/env", candidates };`,
    tests: ["tests/exec/resolve_test.ts"],
  },
  {
    name: "an empty explicit path falls back to PATH",
    file: "src/exec/resolve.ts",
    find: "if (options.path !== undefined) return",
    replace: "if (options.path) return",
    tests: ["tests/exec/resolve_test.ts"],
  },
  {
    name: "a substitute runtime is tried after a failure",
    file: "src/exec/verify.ts",
    find: `if (probe.verdict !== "live") throw`,
    replace: `const rest = (options.searchPath ?? "").split(":").slice(1).join(":");
      if (probe.verdict !== "live" && rest) {
        return probeExecutable(name, args, { ...options, searchPath: rest });
      }
      if (probe.verdict !== "live") throw`,
    tests: ["tests/exec/resolve_test.ts"],
  },
  {
    name: "a failed probe's error is swallowed",
    file: "src/exec/verify.ts",
    find: "throw new ProbeError(resolution, probe);",
    replace: "return { ...resolution, probe };",
    tests: ["tests/exec/resolve_test.ts"],
  },
  {
    name: "stray positionals are accepted",
    file: "src/cli/commands/verify_entrypoint.ts",
    find: "if (stray.length > 0)",
    replace: "if (false)",
    tests: ["tests/exec/verify_entrypoint_test.ts"],
  },
  {
    name: "silence is called live",
    file: "src/exec/classify.ts",
    find: `if (stdout.trim() === "" && stderr.trim() === "")`,
    replace: "if (false)",
    tests: ["tests/exec/entrypoint_test.ts", "tests/exec/verify_entrypoint_test.ts"],
  },
  {
    name: "the seal check is skipped",
    file: "src/seal/envelope.ts",
    find: `verifyDocument(key, "seal", coveredParts(sealed), seal)`,
    replace: "true",
    tests: ["tests/seal/envelope_test.ts", "tests/seal/store_test.ts"],
  },
  {
    name: "a replayed value verifies",
    file: "src/seal/ledger.ts",
    find: "if (sealed.sequence < committed)",
    replace: "if (false)",
    tests: ["tests/seal/store_test.ts"],
  },
  {
    name: "a guard that allows",
    file: "src/guard/permission_guard.ts",
    find: "if (refusal) this.halt(refusal);",
    replace: "",
    tests: [
      "tests/guard/permission_guard_test.ts",
      "tests/guard/deno_engine_test.ts",
      "tests/guard/os_engine_test.ts",
    ],
  },
  {
    name: "FAIL publishes when it is forced",
    file: "src/publish/gate.ts",
    find: `if (grade === "FAIL") {`,
    replace: `if (grade === "FAIL" && override) grade = "C";
      if (grade === "FAIL") {`,
    tests: ["tests/publish/gate_test.ts"],
  },
  {
    name: "the gate publishes although it is shut",
    file: "src/cli/commands/publish.ts",
    find: "if (decision.open && trailing)",
    replace: "if (trailing)",
    tests: ["tests/publish/gate_test.ts"],
  },
];
