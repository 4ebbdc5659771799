import { join } from "node:path";
import { looksSecret } from "../../catalog/secrets.ts";
import type { Allowance } from "../allowance.ts";
import { ConfinementError } from "../errors.ts";
import { resolveLinks } from "../paths.ts";
import { findDeno } from "../support.ts";
import { type BrokerOptions, serveBroker } from "./broker.ts";
import type { ScriptCommand } from "./command_line.ts";
import { MODULE_FLAGS } from "./module_graph.ts";
import type { Launch } from "./plugin_process.ts";
import { preloadScript } from "./preload.ts";
import type { RunFolder } from "./run_folder.ts";

/** The Deno to launch, or an error with the remedy. */
export async function requireDeno(given: string | undefined): Promise<string> {
  const { path, problem } = await findDeno(given);
  if (path === undefined) throw new ConfinementError(`Cannot use the deno engine: ${problem}`);
  return path;
}

interface DenoLaunchOptions extends BrokerOptions {
  deno: string;
  env: Record<string, string>;
  runFolder: RunFolder;
  /** Deno's cache. It lasts for one run, so that no plugin can leave code for another. */
  cache: string;
  /** Absent if nothing is enforced. */
  allowance?: Allowance;
}

/** Opens the broker, and says how to start a script that answers to it. */
export function prepareDeno(script: ScriptCommand, options: DenoLaunchOptions): Launch {
  const { deno, runFolder, cache } = options;
  const socket = join(runFolder.shared, "broker");
  runFolder.serve(runFolder.listen(socket), (connection) => serveBroker(connection, options));
  const preload = join(runFolder.shared, "preload.cjs");
  Deno.writeTextFileSync(preload, preloadScript(script.args, options.allowance));
  const kept = Object.entries(options.env).filter(([name]) => !steersDeno(name));
  // No --allow flag may be added: with one, `require` skips the broker.
  const flags = [
    "--quiet",
    "--no-prompt",
    "--cached-only",
    "--no-code-cache",
    "--unstable-detect-cjs",
    `--require=${preload}`,
  ];
  return {
    program: deno,
    args: [
      "run",
      ...flags,
      ...MODULE_FLAGS,
      ...script.flags,
      resolveLinks(script.path),
      ...script.args,
    ],
    env: {
      ...Object.fromEntries(kept),
      DENO_PERMISSION_BROKER_PATH: socket,
      DENO_DIR: cache,
      DENO_NO_UPDATE_CHECK: "1",
    },
  };
}

/** These could load code or write files with no question asked. */
function steersDeno(name: string): boolean {
  if (name === "DENO_CERT" || name === "DENO_TLS_CA_STORE" || looksSecret(name)) return false;
  return /^(?:DENO_|NODE_(?:OPTIONS|V8_COVERAGE|CHANNEL_FD)$|OTEL_DENO)/.test(name);
}
