import { ExitCode } from "../../errors.ts";
import { ENFORCEMENT, probeEngines } from "../../guard/support.ts";
import { Layout } from "../../report/terminal/layout.ts";
import { RULES } from "../../rules/registry.ts";
import { describeVersion, VERSION } from "../../version.ts";
import { type CommandSpec, type Invocation, TEXT_OR_JSON } from "../command.ts";
import { type Diagnosis, renderDiagnosis } from "../doctor/diagnosis.ts";
import { printJson, printLine } from "../output.ts";
import { confine, holds, NEEDS, PERMISSIONS } from "../permissions.ts";
import { terminalStyle } from "../terminal_style.ts";

interface Flags {
  format: "text" | "json";
}

async function run({ options }: Invocation<Flags>): Promise<number> {
  const engines = await probeEngines();
  confine("doctor");
  const { checkConfinement, checkScanner } = await import("../doctor/checks.ts");
  const checks = [...await checkScanner(), ...checkConfinement()];
  const diagnosis: Diagnosis = {
    schemaVersion: 1,
    passed: checks.every(({ passed }) => passed),
    version: VERSION,
    runtime: Deno.version.deno,
    rules: RULES.length,
    checks,
    held: PERMISSIONS.filter(holds),
    permissions: NEEDS,
    engines,
    enforcement: ENFORCEMENT,
  };
  if (options.format === "json") printJson(diagnosis);
  else printLine(renderDiagnosis(diagnosis, describeVersion(), new Layout(terminalStyle())));
  return diagnosis.passed ? ExitCode.passed : ExitCode.failed;
}

export default {
  name: "doctor",
  summary: "Prove that this copy works, and show its permissions",
  options: [TEXT_OR_JSON],
  examples: ["plugfence doctor"],
  run,
} satisfies CommandSpec<Flags>;
