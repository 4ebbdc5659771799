import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { join } from "node:path";
import { acceptedFolder } from "./support.ts";

Deno.test("a ledger that was saved as other text is refused, with what to undo", async () => {
  const { ledgerFile, seal } = await acceptedFolder();
  const text = Deno.readTextFileSync(ledgerFile);
  for (
    const [saved, message] of [
      [Buffer.from(text.replaceAll("\n", "\r\n")), /line ends.*CRLF/],
      [Buffer.from(`\uFEFF${text}`), /byte order mark/],
      [Buffer.from(`\uFEFF${text}`, "utf16le"), /UTF-16/],
    ]
  ) {
    Deno.writeFileSync(ledgerFile, saved);
    const { code, stderr } = await seal("audit");
    assert.equal(code, 2);
    assert.match(stderr, message);
  }
});

Deno.test("the hook seals no invalid bytes but those that were sealed already", async () => {
  const latin1 = (text) => Buffer.from(text, "latin1");
  const { dir, hook } = await acceptedFolder({ "a.md": latin1("caf\xe9 one") });
  const after = async (bytes, tool, input) => {
    Deno.writeFileSync(join(dir, "a.md"), bytes);
    return (await hook("Post", tool, "a.md", input)).code;
  };
  const edit = (old_string, new_string) => ["Edit", { old_string, new_string }];
  assert.equal(await after(latin1("caf\xe8 two"), ...edit("one", "two")), 2);
  assert.equal(await after(latin1("caf\xe9 two"), ...edit("one", "two")), 0);
  // A host that decodes the file writes its invalid bytes back as U+FFFD.
  assert.equal(await after(Buffer.from("caf\uFFFD six"), ...edit("two", "six")), 0);
  assert.equal(await after(latin1("a\xff"), "Write", { content: "a\uFFFD" }), 2);
  const utf16 = (text) => Buffer.from(`\uFEFF${text}`, "utf16le");
  assert.equal(await after(utf16("a\uD800"), "Write", { content: "a\uFFFD" }), 2);
  assert.equal(await after(utf16("café"), "Write", { content: "café" }), 0);
});
