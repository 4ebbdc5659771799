import { basename, dirname, extname, isAbsolute, relative, resolve, sep } from "node:path";
import process from "node:process";
import { UsageError } from "../errors.ts";
import { lookAt, realPathOf } from "../file_system.ts";
import { archiveFormat } from "../plugin/archive/format.ts";
import { checkTarget, readHead } from "../plugin/check_target.ts";
import type { Installation, TargetPlace } from "../report/context.ts";

/** What a scan is to read. */
interface NamedTargets {
  /** From the command line and `--installed`. Each exists. */
  named: string[];
  /** Set by `--installed`. */
  installations?: Map<string, Installation>;
}

/** Checks the targets named on the command line, and adds those that `--installed` finds. */
export async function listTargets(
  named: string[],
  { installed, targetsFrom }: { installed?: boolean; targetsFrom?: string[] },
): Promise<NamedTargets> {
  for (const target of named) checkTarget(target);
  for (const list of targetsFrom ?? []) refuseFurtherList(named, list);
  if (installed) {
    const installations = await findInstallations();
    return { named: [...named, ...installations.keys()], installations };
  }
  if (named.length > 0 || targetsFrom !== undefined) return { named };
  throw new UsageError(
    "Name a folder, file or archive to scan, or add --targets-from FILE or --installed.",
  );
}

/** A shell turns `--targets-from lists/*` into one list, and the others into targets that pass. */
function refuseFurtherList(named: string[], list: string): void {
  const twin = list === "-" ? undefined : named.find((target) => {
    return dirname(target) === dirname(list) && extname(target) === extname(list) &&
      kindOf(target) === "file";
  });
  if (twin === undefined) return;
  throw new UsageError(
    `${twin} looks like a further list. Put --targets-from before it, or if it is a plugin, ` +
      "name it in a list.",
  );
}

async function findInstallations(): Promise<Map<string, Installation>> {
  const home = process.env.HOME || process.env.USERPROFILE;
  if (!home) throw new UsageError("Cannot find what is installed: HOME is not set. Set it.");
  const { findInstalled } = await import("../plugin/installed.ts");
  const found = findInstalled({ home, project: Deno.cwd() });
  return new Map(found.map(({ path, agent, scope }) => [path, { agent, scope }]));
}

/**
 * Places targets for the formats that point into a repository: from the current folder, which in
 * CI is the repository. A target outside it stands for the repository itself.
 */
export function placeTargets(isOnlyOne: boolean): (target: string) => TargetPlace {
  const places = new Map<string, TargetPlace>();
  return (target) => {
    if (!places.has(target)) places.set(target, placeTarget(target, isOnlyOne));
    return places.get(target)!;
  };
}

function placeTarget(target: string, isOnly: boolean): TargetPlace {
  const kind = kindOf(target);
  const steps = relative(Deno.cwd(), resolve(target));
  const isInside = !isAbsolute(steps) && steps.split(sep)[0] !== "..";
  if (isInside) return { kind, path: steps.split(sep).join("/") || "." };
  return { kind, path: isOnly && kind === "folder" ? "." : basename(resolve(target)) };
}

function kindOf(target: string): TargetPlace["kind"] {
  if (!lookAt(realPathOf(target))?.isFile) return "folder";
  const head = readHead(target);
  return head && archiveFormat(head) ? "archive" : "file";
}
