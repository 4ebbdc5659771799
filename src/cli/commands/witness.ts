import { describeCause, ExitCode, UsageError } from "../../errors.ts";
import { readFileUpTo } from "../../file_system.ts";
import { stampWitness, verifyWitness } from "../../seal/witness.ts";
import { MOST_TEXT_MEGABYTES } from "../../text/decode.ts";
import { type CommandSpec, TEXT_OR_JSON } from "../command.ts";
import { printJson, printLine, printNote } from "../output.ts";

interface Options {
  format: string;
}

const REPORT_AND_COMMIT = [
  { name: "<file>", summary: "the report" },
  { name: "<commit>", summary: "the commit that it speaks of: 7 to 40 hex digits" },
];

const stamp: CommandSpec<Options> = {
  name: "stamp",
  summary: "Print the witness of a report and a commit",
  arguments: REPORT_AND_COMMIT,
  options: [TEXT_OR_JSON],
  examples: ['plugfence witness stamp report.md "$(git rev-parse HEAD)"'],
  run({ args: [file, commit], options }) {
    const stamped = stampWitness(readReport(file), commit);
    if (options.format === "json") {
      printJson({ schemaVersion: 1, ...stamped });
      return ExitCode.passed;
    }
    printLine(`report_sha256 : ${stamped.reportSha256}`);
    printLine(`session_commit: ${stamped.commit}`);
    printLine(`witness       : ${stamped.witness}`);
    printLine("\n# To recompute the witness without plugfence:");
    const quoted = `'${file.replaceAll("'", `'\\''`)}'`;
    printLine(
      `printf '%s%s' "$(sha256sum < ${quoted} | cut -c1-64)" ${stamped.commit} | sha256sum`,
    );
    return ExitCode.passed;
  },
};

const verify: CommandSpec<Options> = {
  name: "verify",
  summary: "Check a witness against a report and a commit",
  arguments: [...REPORT_AND_COMMIT, { name: "<witness>", summary: "what stamp printed" }],
  options: [TEXT_OR_JSON],
  examples: ['plugfence witness verify report.md abc1234 "$WITNESS"'],
  run({ args: [file, commit, claimed], options }) {
    const check = verifyWitness(readReport(file), commit, claimed);
    if (options.format === "json") printJson({ schemaVersion: 1, ...check });
    else if (check.valid) printLine(`✓ witness VALID — the report is bound to ${check.commit}`);
    else printNote(`✗ witness INVALID — ${check.reason}\n  expected: ${check.witness}`);
    return check.valid ? ExitCode.passed : ExitCode.failed;
  },
};

function readReport(file: string): Uint8Array {
  try {
    if (Deno.statSync(file).isFile) return Deno.readFileSync(file);
    // A pipe or a device may have no end.
    const bytes = readFileUpTo(file, MOST_TEXT_MEGABYTES * 2 ** 20);
    if (bytes) return bytes;
  } catch (cause) {
    const message = `Cannot read the report "${file}": ${describeCause(cause)}. Check the path.`;
    throw new UsageError(message, { cause });
  }
  throw new UsageError(
    `Cannot read the report "${file}": it is a pipe or a device, and has not ended after ` +
      `${MOST_TEXT_MEGABYTES} MB. Save the report as a file.`,
  );
}

export default {
  name: "witness",
  summary: "Bind a report to a commit with a hash (not a signature)",
  examples: [...stamp.examples, ...verify.examples],
  subcommands: [stamp, verify],
} satisfies CommandSpec;
