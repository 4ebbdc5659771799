import { placeOf } from "../facts/source.ts";
import { PERMISSION_KINDS } from "../manifest/permissions.ts";
import { usesOf } from "../manifest/uses.ts";
import type { Facts } from "../rules/rule.ts";
import type { CapabilityUse, ScanResult } from "./result.ts";

/** What a plugin can do, and where each capability is first used. */
export function collectCapabilities(
  facts: Facts,
): Pick<ScanResult, "capabilities" | "capabilityUses"> {
  const capabilityUses = usesOf(facts).map(({ access, at, mustDeclare }): CapabilityUse => {
    const { file, line } = placeOf(at.span);
    const owner = at.dependency && { package: at.dependency.name };
    return { ...access, file, line, reach: at.reach, ...owner, mustDeclare };
  });
  const capabilities: ScanResult["capabilities"] = { env: [], net: [], fs: [], hooks: [], run: [] };
  for (const kind of PERMISSION_KINDS) {
    const values = capabilityUses.filter((use) => use.kind === kind).map((use) => use.value);
    capabilities[kind] = [...new Set(values)].sort();
  }
  return { capabilities, capabilityUses };
}
