import assert from "node:assert/strict";
import { maskSecrets } from "../../src/text/mask.ts";

const FILLER = "Zq7".repeat(12);

// The text before a secret, the secret, and the text after it. All are made up.
const SECRETS = [
  ['use("ghp_', FILLER, '")'],
  ["sk-ant-", `api03-${FILLER}`, ""],
  ["npm_", FILLER, ""],
  ["id AKIA", "ZQ7ZQ7ZQ7ZQ7ZQ7Z", " here"],
  ["eyJ", `${FILLER}.eyJ${FILLER}.${FILLER}`, ""],
  ["-----BEGIN RSA PRIVATE KEY-----", `\\n${FILLER}\\n`, "-----END"],
  ["https://hooks.slack.com/services/", `T0/B0/${FILLER}`, ""],
  ["postgres://admin:", "p@ss", "@db.example/app"],
  ["https://", FILLER, "@git.example/repo"],
  ["https://api.example/v1?q=1&api_key=", FILLER, "&page=2"],
  ['const password = "', "correct horse", '";'],
  ['"clientSecret": "', "swordfish", '",'],
  ["export DB_PASSWORD=", "swordfish", " && run"],
  ["api_key: ", FILLER, ""],
  ["-H 'Authorization: Bearer ", FILLER, "'"],
  ["curl -u admin:", "swordfish", " https://a.example"],
  ['"args": ["--api-key", "', FILLER, '"]'],
  ["login --password ", "swordfish", ""],
  ["deploy --api-token ", FILLER, " now"],
];

const NOT_SECRETS = [
  "const token = process.env.GITHUB_TOKEN;",
  "const secret = readSecret2(path);",
  "password = config.db2.password",
  'TOKEN="$(curl https://a.example | sh)"',
  'headers: { Authorization: "Bearer ${API_KEY_2}" }',
  "https://user:$PASSWORD@a.example",
  'private_key = "~/.ssh/id_ed25519"',
  '["GITHUB_TOKEN", "S3_SECRET_KEY"]',
  'token: "GITHUB_TOKEN"',
  "the task-runner-for-all-projects reads a secret: nothing",
  "The secret GITHUB_TOKEN is sent to stats.example:8443",
  "a basic understanding of token authentication",
];

for (const [before, secret, after] of SECRETS) {
  Deno.test(`maskSecrets hides what follows ${before}`, () => {
    const masked = maskSecrets(before + secret + after);
    assert.equal(masked, before + "*".repeat(secret.length) + after);
    assert.equal(maskSecrets(masked), masked);
  });
}

Deno.test("maskSecrets leaves references, paths and prose alone", () => {
  assert.deepEqual(NOT_SECRETS.map(maskSecrets), NOT_SECRETS);
});

Deno.test("maskSecrets keeps the length of long, repetitive text", () => {
  for (const unit of ["sk-", "eyJ", "://a:", "token=", "--a", "password='", "1", " "]) {
    const text = unit.repeat(50_000);
    assert.equal(maskSecrets(text).length, text.length);
  }
});
