import process from "node:process";
import { looksSecret } from "../catalog/secrets.ts";
import { describeCause, ExitCode, PlugfenceError } from "../errors.ts";
import { describeAccess } from "../manifest/permissions.ts";
import { maskSecrets } from "../text/mask.ts";
import type { Refusal } from "./allowance.ts";
import { appendEvent, type SecurityEvent } from "./event_log.ts";

/** A plugin asked for something that it may not have, and is halted. */
export class PermissionViolationError extends PlugfenceError {
  readonly event: SecurityEvent;

  constructor(message: string, event: SecurityEvent) {
    super(message, ExitCode.halted);
    this.event = event;
  }
}

const MAX_FIELD_LENGTH = 1024;
/** Shorter values would match by chance. */
const MIN_SECRET_LENGTH = 6;

/** Logs a refusal and gives the error to throw, which also tells if the log failed. */
export function recordViolation(
  pluginId: string,
  refusal: Refusal,
  logFile: string,
): PermissionViolationError {
  const { access: { kind, mode, value }, reason } = refusal;
  const event: SecurityEvent = {
    schemaVersion: 1,
    timestamp: new Date().toISOString(),
    pluginId: pluginId.slice(0, MAX_FIELD_LENGTH),
    type: kind,
    resource: hideSecrets(value).slice(0, MAX_FIELD_LENGTH),
    ...mode && { mode },
    reason,
  };
  const what = describeAccess({ kind, mode, value: event.resource });
  const remedy = refusal.grantable
    ? ` To allow it, add --grant ${kind}${mode ? `.${mode}` : ""}=${event.resource}.`
    : "";
  const message = `Halted ${event.pluginId}: ${what} ${reason}. ${log(event, logFile)}${remedy}`;
  return new PermissionViolationError(message, event);
}

function log(event: SecurityEvent, logFile: string): string {
  try {
    appendEvent(logFile, event);
    return Deno.statSync(logFile).isFile
      ? `Logged in ${logFile}.`
      : `Sent to ${logFile}, which is not a file and keeps nothing by itself.`;
  } catch (error) {
    return `Cannot write the log ${logFile}: ${describeCause(error)}.`;
  }
}

/** A plugin can put a secret that it holds into a host name or a path. */
function hideSecrets(resource: string): string {
  let hidden = resource;
  for (const [name, value = ""] of Object.entries(process.env)) {
    if (value.length < MIN_SECRET_LENGTH || !looksSecret(name)) continue;
    for (const spelling of [value, value.toLowerCase(), encodeURIComponent(value)]) {
      hidden = hidden.replaceAll(spelling, "***");
    }
  }
  return maskSecrets(hidden);
}
