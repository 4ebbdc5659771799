import type { CommandSpec } from "./command.ts";

/** Every command, in the order of `--help`. Only the one that runs is loaded. */
export const COMMANDS = {
  "scan": () => import("./commands/scan.ts"),
  "manifest": () => import("./commands/manifest.ts"),
  "diff": () => import("./commands/diff.ts"),
  "publish": () => import("./commands/publish.ts"),
  "receipt": () => import("./commands/receipt.ts"),
  "run": () => import("./commands/run.ts"),
  "events": () => import("./commands/events.ts"),
  "seal": () => import("./commands/seal.ts"),
  "hook": () => import("./commands/hook.ts"),
  "verify-entrypoint": () => import("./commands/verify_entrypoint.ts"),
  "resolve": () => import("./commands/resolve.ts"),
  "witness": () => import("./commands/witness.ts"),
  "explain": () => import("./commands/explain.ts"),
  "doctor": () => import("./commands/doctor.ts"),
  "completions": () => import("./commands/completions.ts"),
} satisfies Record<string, () => Promise<{ default: CommandSpec }>>;

export type CommandName = keyof typeof COMMANDS;

export function isCommandName(word: string | undefined): word is CommandName {
  return word !== undefined && Object.hasOwn(COMMANDS, word);
}

export function loadAllCommands(): Promise<CommandSpec[]> {
  return Promise.all(Object.values(COMMANDS).map(async (load) => (await load()).default));
}
