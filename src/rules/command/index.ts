import type { Rule } from "../rule.ts";

export const COMMAND_RULES: readonly Rule[] = [];
