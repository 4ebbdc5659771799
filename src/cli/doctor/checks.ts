import { describeCause } from "../../errors.ts";
import { verdictOf } from "../../report/summary.ts";
import { scanLoaded } from "../../scan/scan.ts";
import { holds, type Permission } from "../permissions.ts";
import { type Sample, SAMPLES, toPlugin } from "./samples.ts";

/** One thing that `doctor` tried. */
export interface Check {
  name: string;
  passed: boolean;
  /** What happened. */
  detail: string;
}

/** Attempts that would do no harm if they were allowed: nothing has this path. */
const NOWHERE = "/nonexistent/plugfence-doctor";
const ATTEMPTS: [Permission, string, () => unknown][] = [
  ["net", "cannot use the network", () => Deno.listen({ hostname: "127.0.0.1", port: 0 }).close()],
  ["run", "cannot start a program", () => new Deno.Command(NOWHERE).outputSync()],
  ["write", "cannot write a file", () => Deno.writeTextFileSync(NOWHERE, "", { create: false })],
];

/** Scans the built-in samples. */
export async function checkScanner(): Promise<Check[]> {
  const checks: Check[] = [];
  for (const sample of SAMPLES) checks.push(await checkSample(sample));
  return checks;
}

/** Really tries what a confined scan must not be able to do. */
export function checkConfinement(): Check[] {
  return ATTEMPTS.map(([permission, name, attempt]) => {
    const passed = isRefused(attempt) && !holds(permission);
    return { name, passed, detail: passed ? "refused" : "allowed" };
  });
}

async function checkSample(sample: Sample): Promise<Check> {
  const { name, grade } = sample;
  try {
    const result = await scanLoaded(toPlugin(sample), {});
    const passed = result.grade === grade && result.complete;
    const cause = result.findings[0]?.rule ?? result.coverage.skipped[0]?.reason;
    const notes = [`grade ${verdictOf(result)}`, cause, !passed && `expected ${grade}`];
    return { name, passed, detail: notes.filter(Boolean).join(", ") };
  } catch (error) {
    return { name, passed: false, detail: describeCause(error) };
  }
}

function isRefused(attempt: () => unknown): boolean {
  try {
    attempt();
    return false;
  } catch (error) {
    // The error's class differs between runtimes, and the system may refuse for its own reasons.
    return error instanceof Error && /^Requires \w+ access/.test(error.message);
  }
}
