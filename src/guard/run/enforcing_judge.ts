import { looksSecret } from "../../catalog/secrets.ts";
import { splitAddress } from "../../manifest/match.ts";
import type { Access } from "../../manifest/permissions.ts";
import type { PermissionGuard } from "../permission_guard.ts";
import { PROXY, type Routes } from "../sandbox/routes.ts";
import type { Judge } from "./broker.ts";

/** The program that `fork` starts is Deno, which stands in for Node. */
export function programAccess(program: string, deno: string): Access {
  return program === deno
    ? { kind: "run", value: "node", alias: program }
    : { kind: "run", value: program };
}

/** Puts the broker's questions to the guard. `routes` is given in a sandbox. */
export function enforcingJudge(guard: PermissionGuard, deno: string, routes?: Routes): Judge {
  const checkNet = async (address: string): Promise<void> => {
    const { host, port } = splitAddress(address);
    // The proxy asks the guard itself, about the address that is really meant.
    if (routes && host === PROXY.hostname && Number(port) === PROXY.port) return;
    // A name is looked up without a port, before one of its declared ports is dialled.
    const isLookUp = port === undefined &&
      guard.allowance.permissions.net.some((entry) =>
        guard.allows({ kind: "net", value: `${address}:${splitAddress(entry).port}` })
      );
    if (isLookUp) return;
    guard.check({ kind: "net", value: address });
    await routes?.openUnlessListening(address);
  };
  return {
    variable(name: string | undefined): void {
      // Undeclared variables are not in the environment, and libraries probe many in good faith.
      if (name !== undefined && looksSecret(name)) guard.check({ kind: "env", value: name });
      else guard.checkRunning();
    },
    access(access: Access): void | Promise<void> {
      guard.checkRunning();
      if (access.kind === "net") return checkNet(access.value);
      guard.check(access.kind === "run" ? programAccess(access.value, deno) : access);
    },
    forbidden: (refusal) => guard.halt(refusal),
  };
}
