import process from "node:process";
import type { CommandName } from "./table.ts";

export const PERMISSIONS = ["read", "write", "net", "run", "env", "sys", "ffi", "import"] as const;
export type Permission = typeof PERMISSIONS[number];

export interface Needs {
  /** Held from the start. */
  start: readonly Permission[];
  /** What is left once the command has opened its outputs and calls `confine`. */
  confined?: readonly Permission[];
}

/** The Deno permissions that each command keeps. It gives up all others for good. */
export const NEEDS: Record<CommandName, Needs> = {
  "scan": { start: ["read", "write"], confined: ["read"] },
  "manifest": { start: ["read", "write"] },
  "diff": { start: ["read"] },
  "publish": { start: ["read", "write", "run", "env"] },
  "receipt": { start: ["read"] },
  // It follows a plugin's `chdir` in /proc, which Deno opens only to a holder of every permission.
  "run": { start: PERMISSIONS },
  "events": { start: ["read"] },
  "seal": { start: ["read", "write"] },
  "hook": { start: ["read", "write"] },
  "verify-entrypoint": { start: ["read", "run", "env", "sys"] },
  "resolve": { start: ["read", "run", "env", "sys"] },
  "witness": { start: ["read"] },
  "explain": { start: [] },
  "doctor": { start: ["read", "run", "env", "sys"], confined: ["read"] },
  "completions": { start: [] },
};

/** Gives up every permission but `kept`. */
export function keepOnly(kept: readonly Permission[]): void {
  // Libraries read `process.env` while they load, and the live object throws once `env` is gone.
  if (!kept.includes("env") && holds("env")) process.env = Deno.env.toObject();
  for (const name of PERMISSIONS) {
    if (!kept.includes(name) && isKnown(name)) Deno.permissions.revokeSync({ name });
  }
}

/** The second step down, taken before a command touches untrusted bytes. */
export function confine(command: CommandName): void {
  keepOnly(NEEDS[command].confined ?? NEEDS[command].start);
}

/** Throws unless this thread can only read. Nothing scanned is parsed before this holds. */
export function assertConfined(): void {
  const held = PERMISSIONS.filter((name) => name !== "read" && holds(name));
  if (held.length > 0) throw new Error(`A scan must not hold ${held.join(", ")}`);
}

export function holds(name: Permission): boolean {
  return isKnown(name) && Deno.permissions.querySync({ name }).state === "granted";
}

/** A runtime throws on a permission that it does not have at all. */
function isKnown(name: Permission): boolean {
  try {
    Deno.permissions.querySync({ name });
    return true;
  } catch {
    return false;
  }
}
