import type { Rule } from "../rule.ts";
import { agentRedirect } from "./agent_redirect.ts";
import { broadAllowedTools } from "./broad_allowed_tools.ts";
import { escapingPath } from "./escaping_path.ts";
import { exposedSession } from "./exposed_session.ts";
import { falseServer } from "./false_server.ts";
import { imitatedPackage } from "./imitated_package.ts";
import { installScript } from "./install_script.ts";
import { opaqueCode } from "./opaque_code.ts";
import { secretToRemoteServer } from "./secret_to_remote_server.ts";
import { unregisteredDependency } from "./unregistered_dependency.ts";
import { weakenedSettings } from "./weakened_settings.ts";

export const CONFIG_RULES: readonly Rule[] = [
  agentRedirect,
  broadAllowedTools,
  escapingPath,
  exposedSession,
  falseServer,
  imitatedPackage,
  installScript,
  opaqueCode,
  secretToRemoteServer,
  unregisteredDependency,
  weakenedSettings,
];
