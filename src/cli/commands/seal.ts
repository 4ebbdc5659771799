import { Buffer } from "node:buffer";
import { resolve } from "node:path";
import { describeCause, ExitCode, PlugfenceError, UsageError } from "../../errors.ts";
import { looksLikeDraft } from "../../replace_file.ts";
import {
  type AuditedEntry,
  auditMemory,
  type Memory,
  UNREADABLE_REMEDY,
} from "../../seal/audit.ts";
import { MAX_ENVELOPE_BYTES, MAX_VALUE_BYTES } from "../../seal/envelope.ts";
import { SEAL_FAILURES } from "../../seal/errors.ts";
import { folderMemory } from "../../seal/folder.ts";
import { ledgerFileOf } from "../../seal/key.ts";
import {
  acceptMemoryFile,
  DEFAULT_NAMESPACE,
  type MemoryFile,
  nameInFolder,
  openMemoryFolder,
  SIDECAR_SUFFIX,
} from "../../seal/memory_file.ts";
import { rotateSession, UNFINISHED_ROTATION } from "../../seal/rotate.ts";
import {
  createSession,
  DEFAULT_WRITER,
  openSession,
  signValue,
  verifyValue,
} from "../../seal/session.ts";
import { decodeText } from "../../text/decode.ts";
import { heedSignals, stoppingBetweenWrites } from "../between_writes.ts";
import { printColumns } from "../columns.ts";
import { type CommandSpec, TEXT_OR_JSON } from "../command.ts";
import { readStandardInput } from "../input.ts";
import { printJson, printLine, printNote, writeResult } from "../output.ts";

interface Options {
  keyFile: string;
  format: string;
}
type EntryOptions = Options & { namespace: string; name: string; writer?: string };
type FolderOptions = Options & { namespace?: string; dir?: string };

const KEY_FILE = { flags: "--key-file <file>", summary: "the session's key", required: true };
const ENTRY = [
  { flags: "--namespace <namespace>", summary: "the entry's namespace", required: true },
  { flags: "--name <name>", summary: "the entry's name", required: true },
];
const WRITER = { flags: "--writer <writer>", summary: "who writes (default: anonymous)" };
const NAMESPACE = { flags: "--namespace <namespace>", summary: "the namespace that it holds" };
const FOLDER = { name: "[dir]", summary: "the folder of entries" };
const FOLDER_FLAG = { flags: "--dir <dir>", summary: "the folder, spelled as for hook" };
const FAILURES = {
  ...SEAL_FAILURES,
  unreadable: `it could not be read, so it was not checked: ${UNREADABLE_REMEDY}`,
};

const keygen: CommandSpec<Options> = {
  name: "keygen",
  summary: "Start a session: make a key and its ledger",
  options: [KEY_FILE, TEXT_OR_JSON],
  examples: ["plugfence seal keygen --key-file team.key"],
  run({ options: { keyFile, format } }) {
    const keyId = createSession(keyFile).key.id;
    const ledgerFile = ledgerFileOf(keyFile);
    if (format === "json") printJson({ schemaVersion: 1, keyId, keyFile, ledgerFile });
    else printLine(`Made the key ${keyFile} (id ${keyId}) and its ledger ${ledgerFile}.`);
    return ExitCode.passed;
  },
};

const sign: CommandSpec<EntryOptions> = {
  name: "sign",
  summary: "Turn standard input into an envelope, which is JSON in either format",
  options: [KEY_FILE, ...ENTRY, WRITER, TEXT_OR_JSON],
  examples: ["plugfence seal sign --key-file team.key --namespace patterns --name plan < plan.md"],
  async run({ options: { keyFile, namespace, name, writer = DEFAULT_WRITER } }) {
    const session = openSession(keyFile);
    const value = readStandardInput(MAX_VALUE_BYTES);
    await signValue(session, { namespace, name, writer, value }, printLine);
    return ExitCode.passed;
  },
};

const verify: CommandSpec<EntryOptions> = {
  name: "verify",
  summary: "Turn an envelope on standard input back into its exact bytes",
  options: [KEY_FILE, ...ENTRY, { ...WRITER, summary: "require this writer" }, TEXT_OR_JSON],
  examples: [
    "plugfence seal verify --key-file team.key --namespace patterns --name plan < plan.json",
  ],
  async run({ options }) {
    const session = openSession(options.keyFile);
    const envelope = decodeText(readStandardInput(MAX_ENVELOPE_BYTES));
    const { value, ...about } = await verifyValue(session, options, envelope);
    if ((options.writer ?? about.writer) !== about.writer) {
      const message =
        `The entry's writer is "${about.writer}", not "${options.writer}". Do not use it.`;
      throw new PlugfenceError(message, ExitCode.failed);
    }
    if (options.format !== "json") writeResult(value);
    else printJson({ schemaVersion: 1, ...about, value: Buffer.from(value).toString("base64") });
    return ExitCode.passed;
  },
};

const audit: CommandSpec<FolderOptions> = {
  name: "audit",
  summary: "Check a folder of entries against the ledger, and find deletions",
  arguments: [FOLDER],
  options: [KEY_FILE, NAMESPACE, FOLDER_FLAG, TEXT_OR_JSON],
  examples: ["plugfence seal audit ./memory --key-file team.key"],
  async run({ args, options: { keyFile, namespace, dir, format } }) {
    const folder = chooseFolder(args, dir);
    if (folder === undefined) throw new UsageError("Name the folder: seal audit DIR.");
    const memory = folderMemory(folder, { namespace, keyFiles: [keyFile] });
    const entries = await explainingIo(openSession(keyFile).hold((it) => auditMemory(it, memory)));
    const failed = entries.filter(({ status }) => status !== "ok");
    if (format === "json") printJson({ schemaVersion: 1, passed: failed.length === 0, entries });
    else {
      printFailures(failed);
      printLine(`Entries verified: ${entries.length - failed.length} of ${entries.length}.`);
    }
    if (failed.some(({ status }) => status !== "unreadable")) return ExitCode.failed;
    return failed.length > 0 ? ExitCode.noAnswer : ExitCode.passed;
  },
};

const rotate: CommandSpec<FolderOptions & { newKeyFile?: string }> = {
  name: "rotate",
  summary: "Start the next session, carrying over the entries that verify",
  arguments: [FOLDER],
  options: [
    KEY_FILE,
    { flags: "--new-key-file <file>", summary: "put the new key here, not over the old one" },
    NAMESPACE,
    FOLDER_FLAG,
    TEXT_OR_JSON,
  ],
  examples: ["plugfence seal rotate ./memory --key-file team.key"],
  async run({ args, options: { keyFile, newKeyFile, namespace, dir, format } }) {
    const folder = chooseFolder(args, dir);
    const keyFiles = [keyFile, newKeyFile ?? keyFile];
    const memory = folder === undefined ? () => [] : folderMemory(folder, { namespace, keyFiles });
    const rotation = await stoppingBetweenWrites(
      { advice: UNFINISHED_ROTATION },
      () => explainingIo(rotateSession(keyFile, heedingSignals(memory), newKeyFile)),
    );
    warnOfEnded(rotation.ended, folder);
    if (format === "json") printJson({ schemaVersion: 1, ...rotation });
    else {
      const { carried, dropped, keyId } = rotation;
      printFailures(dropped);
      printLine(`Entries carried over: ${carried.length}. Left behind: ${dropped.length}.`);
      printLine(`The new session's key is ${rotation.keyFile} (id ${keyId}).`);
    }
    return ExitCode.passed;
  },
};

const accept: CommandSpec<Options & { dir: string; namespace?: string; writer?: string }> = {
  name: "accept",
  summary: "For the hook: seal files that you have reviewed, or confirm that they are gone",
  arguments: [{ name: "<file...>", summary: "files in the folder" }],
  options: [KEY_FILE, { ...FOLDER_FLAG, required: true }, NAMESPACE, WRITER, TEXT_OR_JSON],
  examples: ["plugfence seal accept --key-file team.key --dir memory memory/*.md"],
  async run({ args, options }) {
    const { keyFile, dir, namespace = DEFAULT_NAMESPACE, writer = DEFAULT_WRITER } = options;
    const root = openMemoryFolder(dir);
    const files = args.map((path) => {
      const name = nameInFolder(root, resolve(path));
      if (name === undefined) throw new UsageError(`"${path}" is not in ${dir}. Check the path.`);
      return { root, namespace, name };
    });
    const named = withoutSeals(files);
    const entries: { location: string; status: string }[] = [];
    const session = openSession(keyFile);
    const advice = "Not every file was accepted: run it again.";
    await stoppingBetweenWrites({ advice }, () =>
      explainingIo(session.hold(async (ledger) => {
        for (const file of named) {
          await heedSignals();
          const status = await acceptMemoryFile(ledger, file, writer);
          entries.push({ location: file.name, status });
        }
      })));
    if (options.format === "json") printJson({ schemaVersion: 1, entries });
    else printColumns(entries.map(({ status, location }) => [status, location]));
    return ExitCode.passed;
  },
};

/** A glob brings seals along. One never stands for its file, which nobody may have reviewed. */
function withoutSeals(files: MemoryFile[]): MemoryFile[] {
  const plain = files.filter(({ name }) => !name.endsWith(SIDECAR_SUFFIX));
  const names = new Set(plain.map(({ name }) => name));
  for (const { name } of files) {
    const sealed = name.slice(0, -SIDECAR_SUFFIX.length);
    if (names.has(name) || names.has(sealed)) continue;
    const message = `"${name}" is a seal, and cannot be accepted. Name its file, "${sealed}".`;
    if (plain.length === 0) throw new UsageError(message);
    printNote(`warning: ${message}`);
  }
  return plain;
}

/** The same memory, with a chance to stop before each entry. */
function heedingSignals(memory: Memory): Memory {
  return function* (ledger) {
    for (const slot of memory(ledger)) {
      yield { ...slot, open: () => heedSignals().then(() => slot.open()) };
    }
  };
}

function chooseFolder([positional]: string[], flag?: string): string | undefined {
  if (positional === undefined || flag === undefined) return positional ?? flag;
  throw new UsageError("Name the folder once: as DIR or with --dir.");
}

function warnOfEnded(ended: string[], folder: string | undefined): void {
  if (ended.length === 0) return;
  const cause = folder === undefined ? "no folder was named" : `they did not verify in ${folder}`;
  printNote(
    `warning: the new session lacks ${ended.length} of the ledger's entries, such as ` +
      `${ended[0]}, as ${cause}. Their writers must store them again.`,
  );
}

function printFailures(entries: AuditedEntry[]): void {
  printColumns(entries.map((entry) => [entry.status, entry.location, describeFailure(entry)]));
}

function describeFailure({ status, location }: AuditedEntry): string {
  if (status === "unsealed" && looksLikeDraft(location)) {
    return "it is named like the draft of a write that was cut short: delete it";
  }
  return status === "ok" ? "" : FAILURES[status];
}

/** A folder that cannot be listed or written is no bug of ours. */
async function explainingIo<Result>(work: Promise<Result>): Promise<Result> {
  try {
    return await work;
  } catch (cause) {
    if (cause instanceof PlugfenceError || !String(cause).includes("(os error ")) throw cause;
    const message = `Cannot go through the folder: ${describeCause(cause)}. Mend that and retry.`;
    throw new PlugfenceError(message, ExitCode.noAnswer, { cause });
  }
}

export default {
  name: "seal",
  summary: "Seal shared memory, so that a changed entry is never used",
  examples: [...keygen.examples, ...sign.examples, ...verify.examples, ...audit.examples],
  subcommands: [keygen, sign, verify, audit, rotate, accept],
} satisfies CommandSpec;
