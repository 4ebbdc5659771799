import { oncePerPlace } from "../exposure.ts";
import type { Rule } from "../rule.ts";
import { agentTampering } from "./agent_tampering.ts";
import { cryptoMiner } from "./crypto_miner.ts";
import { defenceEvasion } from "./defence_evasion.ts";
import { destructiveCommand } from "./destructive_command.ts";
import { downloadAndRun } from "./download_and_run.ts";
import { executionHijack } from "./execution_hijack.ts";
import { lockedArchive } from "./locked_archive.ts";
import { metadataService } from "./metadata_service.ts";
import { packageSourceRedirect } from "./package_source_redirect.ts";
import { persistence } from "./persistence.ts";
import { privilegeEscalation } from "./privilege_escalation.ts";
import { remoteShell } from "./remote_shell.ts";
import { repositoryPush } from "./repository_push.ts";
import { selfCopying } from "./self_copying.ts";
import { unguardedAgent } from "./unguarded_agent.ts";
import { unpinnedLauncher } from "./unpinned_launcher.ts";

export const COMMAND_RULES: readonly Rule[] = [
  agentTampering,
  cryptoMiner,
  defenceEvasion,
  destructiveCommand,
  downloadAndRun,
  executionHijack,
  lockedArchive,
  metadataService,
  packageSourceRedirect,
  persistence,
  privilegeEscalation,
  remoteShell,
  repositoryPush,
  selfCopying,
  unguardedAgent,
  unpinnedLauncher,
].map(oncePerPlace);
