import { ExitCode } from "../errors.ts";
import type { ScanOptions } from "../scan/options.ts";
import type { Override, Verdict } from "./verdict.ts";

/** Whether a plugin may be published, and why. */
interface Decision {
  open: boolean;
  exitCode: number;
  message: string;
}

/** The options of the gate's scan. Nothing that could change a grade gets through. */
export function gateOptions(options: ScanOptions): ScanOptions {
  const { baseline: _baseline, scorer: _scorer, failOn: _failOn, ...rest } = options;
  const policy = options.policy && { ...options.policy, severities: {} };
  return { ...rest, policy, requireDependencies: true, hashFiles: true };
}

/** A and B pass, C passes when forced, and FAIL and incomplete never do. */
export function decide({ status, grade }: Verdict, override?: Override): Decision {
  if (status === "unscanned") {
    return override?.flag === "skip-scan"
      ? open("Unscanned: the gate is open because of --skip-scan. This is not a grade.")
      : shut(ExitCode.noAnswer, "the plugin was not scanned.");
  }
  if (grade === "FAIL") {
    return shut(ExitCode.failed, "grade FAIL cannot be forced. Remove the critical findings.");
  }
  if (status === "incomplete" || grade === null) {
    const exitCode = grade === "C" ? ExitCode.failed : ExitCode.noAnswer;
    return shut(
      exitCode,
      "the scan is incomplete, which cannot be forced. Mend what it could not read.",
    );
  }
  if (grade !== "C") return open(`Grade ${grade}: the gate is open.`);
  return override?.flag === "force-publish"
    ? open("Grade C: the gate is open because of --force-publish, and the findings are on record.")
    : shut(
      ExitCode.failed,
      "grade C. Mend the high findings, or add --force-publish with --receipt or --pin-metadata.",
    );
}

function open(message: string): Decision {
  return { open: true, exitCode: ExitCode.passed, message };
}

function shut(exitCode: number, reason: string): Decision {
  return { open: false, exitCode, message: `Not published: ${reason}` };
}
