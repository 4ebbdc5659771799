import { ExitCode, PlugfenceError } from "../errors.ts";
import { findRealPath } from "../file_system.ts";
import { SEAL_FAILURES, SealError } from "./errors.ts";
import { isSealKeyFile } from "./key.ts";
import type { Ledger } from "./ledger.ts";
import {
  DEFAULT_NAMESPACE,
  type MemoryFile,
  nameInFolder,
  openMemoryFile,
  openMemoryFolder,
  openSidecar,
  readMemoryFile,
  sealMemoryFile,
  SIDECAR_SUFFIX,
} from "./memory_file.ts";
import { DEFAULT_WRITER, openSession } from "./session.ts";
import { explainsChange, type ToolCall } from "./tool_call.ts";

export interface HookOptions {
  keyFile: string;
  /** The folder of shared memory. */
  dir: string;
  namespace?: string;
  /** The default is the agent's session id. */
  writer?: string;
}

/** Verifies a memory file before a tool touches it, and seals it after an edit. Throws to block. */
export async function guardToolCall(call: ToolCall, options: HookOptions): Promise<void> {
  const root = openMemoryFolder(options.dir);
  if (isSealKeyFile(call.path)) throw blocked("A seal key or ledger is not for agents to touch.");
  // The host may fold `..` away before it follows links, or leave that to the system.
  const name = nameInFolder(root, call.path) ??
    nameInFolder(root, findRealPath(call.path) ?? call.path);
  if (name === undefined) return;
  if (name.toLowerCase().endsWith(SIDECAR_SUFFIX)) {
    throw blocked(`"${name}" is a seal. Use the file beside it.`);
  }
  const file = { root, name, namespace: options.namespace ?? DEFAULT_NAMESPACE };
  const writer = options.writer ?? call.sessionId ?? DEFAULT_WRITER;
  const hasChanged = call.moment === "after" && call.action !== "read";
  try {
    await openSession(options.keyFile).hold((ledger) => {
      return hasChanged ? sealChange(ledger, file, call, writer) : verify(ledger, file, call);
    });
  } catch (error) {
    if (!(error instanceof SealError)) throw error;
    throw blocked(
      `The shared memory file "${name}" cannot be trusted (${error.reason}): ` +
        `${SEAL_FAILURES[error.reason]}. Do not read it by other means. Ask the user to review ` +
        `it, and then to run "plugfence seal accept".`,
    );
  }
}

function verify(ledger: Ledger, file: MemoryFile, { action }: ToolCall): void {
  const isNew = !readMemoryFile(file) && (action === "write" || !ledger.has(file));
  if (!isNew) ledger.admit(openMemoryFile(ledger, file));
  // This throws if the name leaves no room for a seal's, while the write can still be stopped.
  else if (action === "write") readMemoryFile(file, SIDECAR_SUFFIX);
}

/** Seals only what the call accounts for: another process may have written since the check. */
async function sealChange(ledger: Ledger, file: MemoryFile, call: ToolCall, writer: string) {
  const content = readMemoryFile(file);
  if (!content) throw new SealError("deleted", file);
  let before: Uint8Array = new Uint8Array();
  if (call.action === "edit" && ledger.has(file)) {
    const sealed = openSidecar(ledger, file);
    ledger.check(sealed);
    before = sealed.value;
  }
  if (!explainsChange(call, before, content)) {
    throw blocked(
      `"${file.name}" holds changes that this call did not make, so it was not sealed. ` +
        `Ask the user to review it, and then to run "plugfence seal accept".`,
    );
  }
  await sealMemoryFile(ledger, file, content, writer);
}

function blocked(message: string): PlugfenceError {
  return new PlugfenceError(message, ExitCode.failed);
}
