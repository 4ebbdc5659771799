import { join } from "node:path";
import { UsageError } from "../errors.ts";
import { lookAt } from "../file_system.ts";
import { locateManifestIn } from "../manifest/locate.ts";
import type { Manifest } from "../manifest/permissions.ts";
import { ConfinementError } from "./errors.ts";
import { anchorPath, resolveLinks } from "./paths.ts";

export function requireFolder(folder: string): void {
  const path = anchorPath(folder, requireCurrentFolder());
  if (folder !== "" && lookAt(resolveLinks(path))?.isDirectory) return;
  throw new UsageError(`Cannot use "${folder}" as a plugin: it is not a folder. Give its folder.`);
}

function requireCurrentFolder(): string {
  try {
    return Deno.cwd();
  } catch (cause) {
    throw new UsageError(
      "Cannot use the current folder: it is gone, or its path is not UTF-8. Start from another.",
      { cause },
    );
  }
}

/** The plugin's own manifest. Nothing can be enforced without a sound one. */
export function requireManifest(folder: string): Manifest {
  requireFolder(folder);
  const lookup = locateManifestIn(folder);
  if (lookup.status === "found") return lookup.manifest;
  const fault = lookup.status === "malformed" ? lookup : lookup.unreadable;
  if (fault) {
    throw new ConfinementError(
      `Cannot use the manifest "${join(folder, fault.file)}": ${fault.problem}. ` +
        "Correct it, or give your own with --manifest FILE.",
    );
  }
  throw new ConfinementError(
    `Cannot confine "${folder}": it has no manifest. Write one with ` +
      `"plugfence manifest ${folder} --write" and review it, or give your own with --manifest FILE.`,
  );
}
