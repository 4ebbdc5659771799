import type { Rule } from "../rule.ts";
import { beyondPolicy } from "./beyond_policy.ts";
import { declaredCredentialPath } from "./declared_credential_path.ts";
import { malformedManifest } from "./malformed_manifest.ts";
import { missingManifest } from "./missing_manifest.ts";
import { undeclaredEnv } from "./undeclared_env.ts";
import { undeclaredFs } from "./undeclared_fs.ts";
import { undeclaredHook } from "./undeclared_hook.ts";
import { undeclaredNet } from "./undeclared_net.ts";
import { undeclaredProgram } from "./undeclared_program.ts";
import { unusedPermission } from "./unused_permission.ts";
import { wildcardPermission } from "./wildcard_permission.ts";

export const MANIFEST_RULES: readonly Rule[] = [
  beyondPolicy,
  declaredCredentialPath,
  malformedManifest,
  missingManifest,
  undeclaredEnv,
  undeclaredFs,
  undeclaredHook,
  undeclaredNet,
  undeclaredProgram,
  unusedPermission,
  wildcardPermission,
];
