import { VERSION } from "../../src/version.ts";
import type { Component } from "./components.ts";

/** The components as CycloneDX 1.6. It has no time or serial number, so it can be reproduced. */
export function renderCycloneDx(components: readonly Component[]): string {
  const product = {
    "type": "application",
    "bom-ref": "plugfence",
    "name": "plugfence",
    "version": VERSION,
    "licenses": [{ expression: "MIT" }],
  };
  const document = {
    bomFormat: "CycloneDX",
    specVersion: "1.6",
    version: 1,
    metadata: { component: product },
    components: components.map(({ name, version, purl, licence, sha512 }) => ({
      "type": "library",
      "bom-ref": purl,
      name,
      version,
      purl,
      "licenses": [{ expression: licence }],
      "hashes": sha512 && [{ alg: "SHA-512", content: sha512 }],
    })),
    dependencies: [{ ref: product["bom-ref"], dependsOn: components.map(({ purl }) => purl) }],
  };
  return `${JSON.stringify(document, null, 2)}\n`;
}
