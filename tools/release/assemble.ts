import { createHash } from "node:crypto";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { VERSION } from "../../src/version.ts";
import { readMetafile } from "../build/bundle.ts";
import { DIST, ROOT } from "../build/project.ts";
import { PINNED } from "../build/runtime.ts";
import { archiveStem, type Files, packArchive } from "./archive.ts";
import { listComponents } from "./components.ts";
import { readContents } from "./contents.ts";
import { renderCycloneDx } from "./cyclonedx.ts";
import { type Addresses, renderFormula } from "./formula.ts";
import { renderNotices } from "./notices.ts";
import { checkHeader, type Platform } from "./platforms.ts";

/** Packs binaries of the last bundle, and writes to dist/ all that is published with them. */
export async function assemble(
  binaries: Map<Platform, string>,
  runtimeVersion: string,
  addresses: Addresses,
): Promise<void> {
  const components = listComponents(readMetafile(), runtimeVersion);
  const cycloneDx = renderCycloneDx(components);
  const contents = (await readContents())
    .set("THIRD-PARTY-NOTICES.txt", renderNotices(components))
    .set("plugfence.cdx.json", cycloneDx);

  const files: Files = new Map();
  for (const [platform, path] of binaries) {
    const binary = Deno.readFileSync(path);
    checkHeader(binary, platform);
    const stem = archiveStem(platform, runtimeVersion !== PINNED.version);
    files.set(`${stem}.tar.gz`, await packArchive(stem, binary, contents));
  }
  files.set(`plugfence-${VERSION}.cdx.json`, cycloneDx);
  files.set("install.sh", Deno.readFileSync(join(ROOT, "packaging/install.sh")));
  const sums = renderSums(files);
  replaceInDist(files.set("SHA256SUMS", sums).set("plugfence.rb", renderFormula(sums, addresses)));
}

function renderSums(files: Files): string {
  return [...files]
    .map(([name, content]) => `${createHash("sha256").update(content).digest("hex")}  ${name}\n`)
    .join("");
}

/** Older archives go, or a compat one could be published beside a release. */
function replaceInDist(files: Files): void {
  for (const name of readdirSync(DIST)) {
    if (/^plugfence-.*\.(?:tar\.gz|cdx\.json)$/.test(name)) Deno.removeSync(join(DIST, name));
  }
  for (const [name, content] of files) {
    const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
    Deno.writeFileSync(join(DIST, name), bytes, { mode: name.endsWith(".sh") ? 0o755 : 0o644 });
    console.log(`Wrote dist/${name}`);
  }
}
