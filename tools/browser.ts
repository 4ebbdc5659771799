import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium } from "playwright-core";

/** The `chromium` on PATH, if there is one. */
export const CHROMIUM: string | undefined = (Deno.env.get("PATH") ?? "").split(delimiter)
  .map((folder) => join(folder, "chromium")).find((path) => existsSync(path));

/** Starts a headless Chromium that calls nobody. */
export function launchBrowser(): Promise<Browser> {
  if (!CHROMIUM) throw new Error("There is no chromium on PATH. `make chromium` installs it.");
  return chromium.launch({
    executablePath: CHROMIUM,
    args: [
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-gpu",
      "--disable-quic",
      "--disable-sync",
      "--host-resolver-rules=MAP * ~NOTFOUND",
      "--no-first-run",
    ],
  });
}
