import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { VERSION } from "../../src/version.ts";
import { BuildError, DIST, ROOT } from "../build/project.ts";
import { archiveStem } from "./archive.ts";
import { type Platform, PLATFORMS } from "./platforms.ts";

/** Where the formula sends Homebrew. */
export interface Addresses {
  homepage: string;
  downloads: string;
}

const CPU_BLOCKS = { x86_64: "on_intel", aarch64: "on_arm" };

/** The addresses of a published release or, without a repository, of this clone. */
export function addressesOf(repository = ""): Addresses {
  if (repository === "") {
    return { homepage: pathToFileURL(ROOT).href, downloads: pathToFileURL(DIST).href };
  }
  if (!/^https:\/\/[\w.:-]+(?:\/[\w.~-]+)+\/?$/.test(repository)) {
    throw new BuildError(
      `REPOSITORY_URL must be like https://HOST/OWNER/NAME, not "${repository}".`,
    );
  }
  const homepage = repository.replace(/(?:\.git)?\/?$/, "");
  return { homepage, downloads: `${homepage}/releases/download/v${VERSION}` };
}

/** The Homebrew formula for the archives that the text of a SHA256SUMS lists. */
export function renderFormula(sums: string, { homepage, downloads }: Addresses): string {
  const rows = sums.trim().split("\n").map((line) => line.split("  "));
  const renderCpu = (platform: Platform): string[] =>
    rows.filter(([, file]) => file.startsWith(archiveStem(platform))).flatMap(([sum, file]) =>
      block(CPU_BLOCKS[platform.cpu], [`url "${downloads}/${file}"`, `sha256 "${sum}"`])
    );
  const archives = ["macos", "linux"].flatMap((os) => {
    const lines = PLATFORMS.filter((platform) => platform.os === os).flatMap(renderCpu);
    return lines.length === 0 ? [] : [indent(block(`on_${os}`, lines)).join("\n")];
  });
  const values: Record<string, string> = {
    HOMEPAGE: homepage,
    VERSION,
    ARCHIVES: archives.join("\n\n"),
  };
  return Deno.readTextFileSync(join(ROOT, "packaging/homebrew/plugfence.rb.in"))
    .replace(/@([A-Z]+)@/g, (_, name) => values[name]);
}

function block(name: string, lines: string[]): string[] {
  return [`${name} do`, ...indent(lines), "end"];
}

function indent(lines: string[]): string[] {
  return lines.map((line) => `  ${line}`);
}
