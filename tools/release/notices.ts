import type { Component } from "./components.ts";

const RULE = "-".repeat(80);

/** The licence of each component, in full. */
export function renderNotices(components: readonly Component[]): string {
  const sections = components.map(({ name, version, licence, notice }) =>
    `${RULE}\n${name} ${version} (${licence})\n${RULE}\n\n${notice.trim()}\n`
  );
  return ["The plugfence binary contains the following works.\n", ...sections].join("\n");
}
