// Takes the pictures of the HTML report that the README and docs/reports.md show.
import { fileURLToPath } from "node:url";
import { renderHtml } from "../src/report/html.ts";
import { buildReport } from "../src/report/json.ts";
import { scanTargets } from "../src/scan/scan.ts";
import { launchBrowser } from "./browser.ts";

Deno.chdir(fileURLToPath(new URL("..", import.meta.url)));
const results = await Array.fromAsync(scanTargets(["fixtures/demo"], {}));
const html = renderHtml(buildReport(results, 0), { color: false });

const browser = await launchBrowser();
try {
  for (const colorScheme of ["light", "dark"] as const) {
    const page = await browser.newPage({ colorScheme, viewport: { width: 1200, height: 1000 } });
    await page.setContent(html);
    await page.screenshot({ path: `docs/report-${colorScheme}.png` });
  }
} finally {
  await browser.close();
}
