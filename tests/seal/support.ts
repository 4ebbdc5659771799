import { join } from "node:path";
import { createSession, signValue } from "../../src/seal/session.ts";
import { makeFolder } from "../support/cli.ts";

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
