import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { join } from "node:path";
import { openEnvelope, sealEnvelope } from "../../src/seal/envelope.ts";
import { createSealKey, isSealKeyFile, signDocument, verifyDocument } from "../../src/seal/key.ts";
import { makeFolder, REPOSITORY } from "../support/cli.ts";
import { PLAN, startSession, withFields } from "./support.ts";

const VECTORS = JSON.parse(Deno.readTextFileSync(join(REPOSITORY, "docs/seal-vectors.json")));
const KEY = createSealKey(Buffer.from(VECTORS.secret, "hex"));
const SEALED = { ...PLAN, writer: "tester", sequence: 1, value: Buffer.from("hello") };

function openssl(parts) {
  const netstrings = parts.map((part) => Buffer.from(part))
    .flatMap((bytes) => [Buffer.from(`${bytes.length}:`), bytes, Buffer.from(",")]);
  const file = join(makeFolder({ message: Buffer.concat(netstrings) }), "message");
  const args = [
    "dgst",
    "-sha256",
    "-mac",
    "HMAC",
    "-macopt",
    `hexkey:${VECTORS.secret}`,
    "-r",
    file,
  ];
  return Buffer.from(new Deno.Command("openssl", { args }).outputSync().stdout).toString().slice(
    0,
    64,
  );
}

Deno.test("the published vectors agree with openssl and with sealEnvelope()", () => {
  assert(VECTORS.envelopes.length > 0);
  for (const envelope of VECTORS.envelopes) {
    const { namespace, name, writer, sequence } = envelope;
    const value = Buffer.from(envelope.value, "base64");
    assert.equal(
      openssl(["plugfence-seal", "1", namespace, name, writer, `${sequence}`, value]),
      envelope.seal,
    );
    assert.equal(openssl(["plugfence-key-id"]).slice(0, 16), envelope.keyId);
    assert.deepEqual(JSON.parse(sealEnvelope(KEY, { ...envelope, value })), envelope);
  }
});

Deno.test("openEnvelope() rejects a change to any one character", () => {
  const envelope = sealEnvelope(KEY, SEALED);
  assert.deepEqual(openEnvelope(KEY, PLAN, envelope), SEALED);
  for (let at = 0; at < envelope.length; at++) {
    const flipped = String.fromCharCode(envelope.charCodeAt(at) ^ 1);
    const changed = envelope.slice(0, at) + flipped + envelope.slice(at + 1);
    assert.throws(() => openEnvelope(KEY, PLAN, changed), { name: "SealError" }, changed);
  }
});

Deno.test("openEnvelope() tells an edit from a stripped seal", () => {
  const envelope = sealEnvelope(KEY, SEALED);
  const { seal, value } = JSON.parse(envelope);
  for (
    const [text, reason] of [
      [withFields(envelope, { seal: undefined }), "unsealed"],
      ["", "unsealed"],
      [withFields(envelope, { seal: seal.slice(0, 32) }), "edited"],
      [withFields(envelope, { note: "poison" }), "edited"],
      [withFields(envelope, { value: `${value} !` }), "edited"],
      [envelope.slice(0, -9), "edited"],
    ]
  ) assert.throws(() => openEnvelope(KEY, PLAN, text), { reason }, text);
});

Deno.test("a tag holds for one purpose and one division into parts", () => {
  const tag = signDocument(KEY, "receipt", ["ab", "c"]);
  assert(verifyDocument(KEY, "receipt", ["ab", "c"], tag));
  assert(!verifyDocument(KEY, "seal", ["ab", "c"], tag));
  assert(!verifyDocument(KEY, "receipt", ["a", "bc"], tag));
  assert.throws(() => sealEnvelope(KEY, { ...SEALED, name: "\ud800" }), { name: "UsageError" });
});

Deno.test("isSealKeyFile() goes by content", () => {
  const { keyFile, ledgerFile } = startSession();
  const folder = makeFolder({ "copy.txt": Deno.readFileSync(keyFile), "key": "plain" });
  const paths = [ledgerFile, join(folder, "copy.txt"), join(folder, "key"), folder];
  assert.deepEqual(paths.map(isSealKeyFile), [true, true, false, false]);
});
