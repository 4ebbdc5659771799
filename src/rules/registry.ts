import { compareText } from "../text/order.ts";
import { CODE_RULES } from "./code/index.ts";
import { COMMAND_RULES } from "./command/index.ts";
import { CONFIG_RULES } from "./config/index.ts";
import { MANIFEST_RULES } from "./manifest/index.ts";
import type { Rule } from "./rule.ts";
import { combinedSigns } from "./scorer/combined_signs.ts";
import { TEXT_RULES } from "./text/index.ts";

/** Every rule, by id. */
export const RULES: readonly Rule[] = [
  ...CODE_RULES,
  ...COMMAND_RULES,
  ...CONFIG_RULES,
  ...MANIFEST_RULES,
  ...TEXT_RULES,
  combinedSigns,
].sort((left, right) => compareText(left.id, right.id));

export function findRule(id: string): Rule | undefined {
  return RULES.find((rule) => rule.id === id);
}
