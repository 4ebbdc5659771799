import { checkReceipt } from "../../publish/check.ts";
import { renderReceiptCheck, SEAL_MEANINGS } from "../../report/receipt_check.ts";
import { readSealKey } from "../../seal/key.ts";
import { type CommandSpec, type Invocation, TEXT_OR_JSON } from "../command.ts";
import { printJson, writeResult } from "../output.ts";
import { READING_OPTIONS, type ScanFlags, toScanOptions } from "../scan_options.ts";

interface Flags extends ScanFlags {
  format: "text" | "json";
  keyFile?: string;
}

async function run({ args: [target, file], options: flags }: Invocation<Flags>): Promise<number> {
  const key = flags.keyFile === undefined ? undefined : readSealKey(flags.keyFile);
  const { limits } = await toScanOptions(flags);
  const check = await checkReceipt(target, file, { key, limits });
  if (flags.format === "json") {
    printJson({ ...check, note: SEAL_MEANINGS[check.seal] });
  } else writeResult(renderReceiptCheck(check));
  return check.exitCode;
}

export default {
  name: "receipt",
  summary: "Check a receipt against the files, offline",
  arguments: [
    { name: "<dir>", summary: "the folder or archive" },
    { name: "<file>", summary: "the receipt that scan or publish wrote" },
  ],
  options: [
    { flags: "--key-file <file>", summary: "require a seal made with this key" },
    TEXT_OR_JSON,
    ...READING_OPTIONS.filter(({ flags }) => flags.startsWith("--max-")),
  ],
  examples: [
    "plugfence receipt ./weather receipt.json",
    "plugfence receipt weather-1.0.0.tgz receipt.json --key-file release.key",
  ],
  run,
} satisfies CommandSpec<Flags>;
