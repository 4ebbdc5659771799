import assert from "node:assert/strict";
import { join } from "node:path";
import { createSession, signValue } from "../../src/seal/session.ts";
import { makeFolder, PLUGFENCE, plugfence, testEnvironment } from "../support/cli.ts";

export const PLAN = { namespace: "patterns", name: "plan" };

export function startSession() {
  const keyFile = join(makeFolder(), "key");
  return { keyFile, ledgerFile: `${keyFile}.ledger`, session: createSession(keyFile) };
}

/** Seals `text` and gives its envelope. */
export async function sign(session, text, entry = PLAN) {
  let envelope;
  const draft = { ...entry, writer: "tester", value: new TextEncoder().encode(text) };
  await signValue(session, draft, (sealed) => envelope = sealed);
  return envelope;
}

export function withFields(envelope, fields) {
  return JSON.stringify({ ...JSON.parse(envelope), ...fields });
}

export function event(moment, tool, path, input = {}) {
  const tool_input = { file_path: path, ...input };
  return JSON.stringify({ hook_event_name: `${moment}ToolUse`, tool_name: tool, tool_input });
}

/** A memory folder whose `files` were accepted, and the real commands for it. */
export async function acceptedFolder(files = { "a.md": "text" }) {
  const { keyFile, ledgerFile } = startSession();
  const dir = makeFolder(files);
  const flags = ["--key-file", keyFile, "--dir", dir];
  const seal = (...args) => plugfence(["seal", ...args, ...flags], { cwd: dir });
  const hook = (moment, tool, name, input) =>
    plugfence(["hook", ...flags], { input: event(moment, tool, `${dir}/${name}`, input) });
  assert.equal((await seal("accept", ...Object.keys(files))).code, 0);
  return { keyFile, ledgerFile, dir, flags, seal, hook };
}

/** Runs a shell script, in which "$@" is plugfence with `args`. */
export function shell(script, { cwd, args = [] }) {
  const { code, stderr } = new Deno.Command("sh", {
    args: ["-c", script, "sh", ...PLUGFENCE, ...args],
    cwd,
    clearEnv: true,
    env: testEnvironment(),
  }).outputSync();
  return { code, stderr: new TextDecoder().decode(stderr) };
}

export function namesIn(folder) {
  return [...Deno.readDirSync(folder)].map(({ name }) => name).sort();
}
