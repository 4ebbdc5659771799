import { join, relative, resolve } from "node:path";
import { looksSecret } from "../../catalog/secrets.ts";
import { splitAddress } from "../../manifest/match.ts";
import type { Access } from "../../manifest/permissions.ts";
import { isInside } from "../paths.ts";
import type { PermissionGuard } from "../permission_guard.ts";
import { PROXY, type Routes } from "../sandbox/routes.ts";
import type { Judge } from "./broker.ts";

/** The program that `fork` starts is Deno, which stands in for Node. */
export function programAccess(program: string, deno: string): Access {
  return program === deno
    ? { kind: "run", value: "node", alias: program }
    : { kind: "run", value: program };
}

/** Puts the broker's questions to the guard. */
export function enforcingJudge(
  guard: PermissionGuard,
  deno: string,
  sandbox?: { routes: Routes; scratch: string },
): Judge {
  const { routes, scratch } = sandbox ?? {};
  // Scratch space stands in for `$TMP` for the sake of declared programs, and is judged as it.
  const unalias = (path: string): string =>
    scratch && isInside(resolve(path), scratch)
      ? join(guard.allowance.folders.tmp, relative(scratch, path))
      : path;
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
      if (access.kind === "run") return guard.check(programAccess(access.value, deno));
      guard.check({ ...access, value: unalias(access.value) });
    },
    forbidden: (refusal) => guard.halt(refusal),
  };
}
