import assert from "node:assert/strict";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { renderHtml } from "../../src/report/html.ts";
import { CHROMIUM, launchBrowser } from "../../tools/browser.ts";
import { makeFolder } from "../support/cli.ts";
import { HOSTILE, MARKET, PLAIN, reportOf } from "./samples.ts";

/** Opens a report from a file, as an auditor does, and records what the browser does about it. */
async function open(browser, report, options = {}) {
  const folder = makeFolder({ "report.html": renderHtml(report, PLAIN) });
  const url = pathToFileURL(join(folder, "report.html")).href;
  const page = await browser.newPage(options);
  const surprises = [];
  page.on("request", (request) => request.url() === url || surprises.push(request.url()));
  for (const event of ["console", "pageerror", "dialog"]) {
    page.on(event, (detail) => surprises.push(`${event}: ${detail}`));
  }
  await page.goto(url);
  return { page, surprises };
}

function shownPlugins(page) {
  return page.locator("#grid tbody tr:visible a").allTextContents();
}

Deno.test("the HTML report in Chromium", {
  ignore: !CHROMIUM,
  sanitizeOps: false,
  sanitizeResources: false,
}, async (test) => {
  const browser = await launchBrowser();
  try {
    const { page, surprises } = await open(browser, MARKET);

    await test.step("shows a summary and a grid, worst first", async () => {
      assert.match(await page.textContent("#summary"), /4 plugins: 1 FAIL, 1 incomplete/);
      assert.deepEqual(await shownPlugins(page), ["thief", "locked", "weather", "notes"]);
      const cells = await page.locator("#grid tbody tr").first().locator(".used").allTextContents();
      assert.deepEqual(cells, ["* (all)", "stats.example"]);
    });

    await test.step("draws a flow from source to sink", async () => {
      const marks = await page.locator(".finding.critical .flow mark:visible").allTextContents();
      assert.deepEqual(marks, ["process.env", "btoa(all)", "fetch"]);
    });

    await test.step("filters by grade, severity, capability and text", async () => {
      for (
        const [name, value, expected] of [
          ["grade", "incomplete", ["locked"]],
          ["severity", "medium", ["thief", "weather"]],
          ["kind", "run", ["weather"]],
        ]
      ) {
        await page.selectOption(`[name=${name}]`, value);
        assert.deepEqual(await shownPlugins(page), expected);
        assert.equal(await page.locator(".finding.low:visible").count(), 0);
        await page.selectOption(`[name=${name}]`, "");
      }
      await page.fill("[name=search]", "STATS.example");
      assert.deepEqual(await shownPlugins(page), ["thief"]);
      assert.equal(await page.textContent("output"), "1 of 4 shown");
      await page.fill("[name=search]", "");
    });

    await test.step("opens a plugin from the grid", async () => {
      assert(!await page.isVisible(".finding.medium"));
      await page.click("#grid a:text('weather')");
      assert(await page.isVisible(".finding.medium"));
    });

    await test.step("follows light and dark", async () => {
      const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
      const light = await background();
      await page.emulateMedia({ colorScheme: "dark" });
      assert.notEqual(await background(), light);
    });

    await test.step("requests nothing and logs no error", () => assert.deepEqual(surprises, []));

    await test.step("shows hostile text as text", async () => {
      const { page, surprises } = await open(browser, reportOf(HOSTILE));
      assert.equal(await page.locator("script, img, [onerror]").count(), 1);
      assert.match(await page.textContent("#grid a"), /<script>document\.title/);
      assert.equal(await page.title(), "plugfence report: Blocked");
      assert.deepEqual(surprises, []);
    });
  } finally {
    await browser.close();
  }
});
