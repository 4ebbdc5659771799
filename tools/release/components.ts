import { Buffer } from "node:buffer";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import type { Metafile } from "esbuild";
import { ts } from "ts-morph";
import { compareText } from "../../src/text/order.ts";
import { BuildError, ROOT } from "../build/project.ts";

/** Someone else's work that is in the binary. */
export interface Component {
  name: string;
  version: string;
  /** Its package URL. */
  purl: string;
  /** An SPDX expression. */
  licence: string;
  notice: string;
  /** Of the package as it was installed. */
  sha512?: string;
}

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;
const NOTICE_FILE = /^(?:licen[cs]e|copying|notice)\b/i;

/** Lists the runtime, and each package that has code in the bundle. Tools and tests have none. */
export function listComponents(metafile: Metafile, runtimeVersion: string): Component[] {
  const folders = Object.values(metafile.outputs)
    .flatMap(({ inputs }) => Object.entries(inputs))
    .flatMap(([file, { bytesInOutput }]) => bytesInOutput && PACKAGE_FOLDER.exec(file)?.[0] || []);
  const { npm: locked } = JSON.parse(readText("deno.lock"));
  return [
    ...listEmbedded(runtimeVersion),
    ...[...new Set(folders)].map((folder) => readPackage(folder, locked)),
  ]
    .sort((left, right) => compareText(left.name, right.name));
}

/** What no package.json tells of: ts-morph carries its own copy of TypeScript. */
function listEmbedded(runtimeVersion: string): Component[] {
  return [{
    name: "deno",
    version: runtimeVersion,
    purl: `pkg:github/denoland/deno@v${runtimeVersion}`,
    licence: "MIT",
    notice: readText("packaging/notices/deno.txt"),
  }, {
    name: "typescript",
    version: ts.version,
    purl: `pkg:npm/typescript@${ts.version}`,
    licence: "Apache-2.0",
    notice: readText("packaging/notices/typescript.txt"),
  }];
}

function readPackage(folder: string, locked: Record<string, { integrity: string }>): Component {
  const { name, version, license } = JSON.parse(readText(folder, "package.json"));
  const notices = readdirSync(join(ROOT, folder)).filter((file) => NOTICE_FILE.test(file)).sort();
  if (typeof license !== "string" || notices.length === 0) {
    throw new BuildError(
      `Cannot ship ${name} ${version}: it names no licence, or has no text of it.`,
    );
  }
  // The lock file appends peer dependencies to a version, after an underscore.
  const id = `${name}@${version}`;
  const entry = Object.entries(locked).find(([key]) => key === id || key.startsWith(`${id}_`));
  if (!entry) throw new BuildError(`${id} is not in deno.lock. Run "make clean setup".`);
  return {
    name,
    version,
    purl: `pkg:npm/${name.replace("@", "%40")}@${version}`,
    licence: license,
    notice: notices.map((file) => readText(folder, file)).join("\n"),
    sha512: Buffer.from(entry[1].integrity.replace("sha512-", ""), "base64").toString("hex"),
  };
}

function readText(...path: string[]): string {
  return Deno.readTextFileSync(join(ROOT, ...path));
}
