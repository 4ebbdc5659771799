import { IS_COMPAT } from "../version.ts";
import { resolveExecutable } from "./resolve.ts";

/** Starts a program as the leader of a process group of its own. */
export function spawnGroup(
  program: string,
  args: string[],
  options: Deno.CommandOptions,
): Deno.ChildProcess {
  // Deno 1 ignores `detached`. setsid(1) makes the group there, then becomes the program.
  const command = IS_COMPAT
    ? new Deno.Command(resolveSetsid(), { ...options, args: [program, ...args] })
    : new Deno.Command(program, { ...options, args, detached: true });
  return command.spawn();
}

/** Ends a child of {@link spawnGroup} and everything that it started. */
export function killGroup(child: Deno.ChildProcess): void {
  // The leader is named too, for a system without groups, or a group that is not made yet.
  for (const kill of [() => child.kill("SIGKILL"), () => Deno.kill(-child.pid, "SIGKILL")]) {
    try {
      kill();
    } catch {
      // It has ended already.
    }
  }
}

function resolveSetsid(): string {
  return resolveExecutable("setsid", { searchPath: "/usr/bin:/bin" });
}
