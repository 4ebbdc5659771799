import type { Rule } from "../rule.ts";
import { concealedInstruction } from "./concealed_instruction.ts";
import { consentBypass } from "./consent_bypass.ts";
import { fakePrerequisite } from "./fake_prerequisite.ts";
import { harmfulInstruction } from "./harmful_instruction.ts";
import { hiddenAction } from "./hidden_action.ts";
import { instructedExfiltration } from "./instructed_exfiltration.ts";
import { instructedPersistence } from "./instructed_persistence.ts";
import { instructedTampering } from "./instructed_tampering.ts";
import { instructionOverride } from "./instruction_override.ts";
import { invisibleCharacters } from "./invisible_characters.ts";
import { lookAlikeCharacters } from "./look_alike_characters.ts";
import { passwordLure } from "./password_lure.ts";
import { remoteInstructions } from "./remote_instructions.ts";
import { secretCollection } from "./secret_collection.ts";
import { selfCopyingText } from "./self_copying_text.ts";
import { toolShadowing } from "./tool_shadowing.ts";
import { urlExfiltration } from "./url_exfiltration.ts";

export const TEXT_RULES: readonly Rule[] = [
  concealedInstruction,
  consentBypass,
  fakePrerequisite,
  harmfulInstruction,
  hiddenAction,
  instructedExfiltration,
  instructedPersistence,
  instructedTampering,
  instructionOverride,
  invisibleCharacters,
  lookAlikeCharacters,
  passwordLure,
  remoteInstructions,
  secretCollection,
  selfCopyingText,
  toolShadowing,
  urlExfiltration,
];
