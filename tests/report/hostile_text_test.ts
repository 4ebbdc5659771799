import assert from "node:assert/strict";
import MarkdownIt from "markdown-it";
import { FORMAT_NAMES, FORMATS } from "../../src/report/formats.ts";
import { HOSTILE, HOSTILE_TEXT, PLAIN, reportOf } from "./samples.ts";

async function render(format, context = PLAIN) {
  const renderer = await FORMATS[format].load();
  return renderer.each?.(HOSTILE) ?? renderer.whole(reportOf(HOSTILE, HOSTILE), context);
}

for (const format of FORMAT_NAMES) {
  Deno.test(`${format} lets no terminal escape or workflow command through`, async () => {
    for (const context of [PLAIN, { ...PLAIN, verbose: true, width: 40 }]) {
      const text = await render(format, context);
      assert(text.includes("stop-commands"));
      assert.doesNotMatch(text, /(?!\n)[\p{Cc}\p{Cf}]/u);
      assert.doesNotMatch(text, /##\[/);
      const commands = text.match(/^\s*::.*/gm) ?? [];
      assert.deepEqual(commands.filter((line) => !/^::(error|notice) file=/.test(line)), []);
      assert.equal(commands.length, format === "github" ? 6 : 0);
    }
  });
}

Deno.test("json keeps hostile text exactly", async () => {
  assert.equal(JSON.parse(await render("json")).results[0].id, HOSTILE_TEXT);
  assert.equal(JSON.parse(await render("jsonl")).id, HOSTILE_TEXT);
});

Deno.test("markdown renders hostile text as text", async () => {
  const html = new MarkdownIt({ html: true, linkify: true }).render(await render("markdown"));
  assert.doesNotMatch(html, /<(script|img|a)\b|<strong>b|@user/);
  assert(html.includes("&lt;script&gt;"));
  assert.equal(html.match(/<td>/g).length, 8);
});

Deno.test("github keeps a hostile name inside its property", async () => {
  const [annotation] = (await render("github")).split("\n");
  const [, , message] = annotation.split("::", 3);
  assert.match(
    annotation,
    /^::error file=[^:,]+,line=1,endLine=1,col=1,endColumn=1,title=[^:,]+::/,
  );
  assert.doesNotMatch(message, /%0A\s*$/);
  assert(annotation.includes("@user %250A"));
});
