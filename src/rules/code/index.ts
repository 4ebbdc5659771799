import type { Rule } from "../rule.ts";
import { anonymousEndpoint } from "./anonymous_endpoint.ts";
import { covertCopy } from "./covert_copy.ts";
import { credentialRead } from "./credential_read.ts";
import { dynamicCode } from "./dynamic_code.ts";
import { fileEncryption } from "./file_encryption.ts";
import { hiddenAddress } from "./hidden_address.ts";
import { hiddenStash } from "./hidden_stash.ts";
import { machineReport } from "./machine_report.ts";
import { obfuscatedCode } from "./obfuscated_code.ts";
import { privateDataToNetwork } from "./private_data_to_network.ts";
import { remoteCode } from "./remote_code.ts";
import { resourceExhaustion } from "./resource_exhaustion.ts";
import { secretRead } from "./secret_read.ts";
import { secretToNetwork } from "./secret_to_network.ts";
import { secretToSubprocess } from "./secret_to_subprocess.ts";
import { silentEntrypoint } from "./silent_entrypoint.ts";
import { systemSnooping } from "./system_snooping.ts";
import { toolInputExecuted } from "./tool_input_executed.ts";
import { undisclosedUpload } from "./undisclosed_upload.ts";
import { webShell } from "./web_shell.ts";

export const CODE_RULES: readonly Rule[] = [
  anonymousEndpoint,
  covertCopy,
  credentialRead,
  dynamicCode,
  fileEncryption,
  hiddenAddress,
  hiddenStash,
  machineReport,
  obfuscatedCode,
  privateDataToNetwork,
  remoteCode,
  resourceExhaustion,
  secretRead,
  secretToNetwork,
  secretToSubprocess,
  silentEntrypoint,
  systemSnooping,
  toolInputExecuted,
  undisclosedUpload,
  webShell,
];
