import { join } from "node:path";
import { resolveProgram } from "../../exec/resolve.ts";
import { ConfinementError } from "../errors.ts";
import type { Launch, PluginProcess } from "../run/plugin_process.ts";
import type { RunFolder } from "../run/run_folder.ts";
import { isCompiled, ISOLATION } from "../support.ts";
import {
  BRIDGE_VARIABLE,
  bridgeScript,
  type Order,
  receiveJson,
  type Report,
  send,
} from "./bridge.ts";
import type { View } from "./view.ts";

/**
 * Bubblewrap dies of a signal that is sent to our whole process group, as Ctrl-C is, and would
 * take the plugin with it before its handler ran. It also tells its child's id only on a
 * descriptor, and Deno cannot pass one.
 */
const WRAPPER = `info=$1; shift; trap '' HUP INT QUIT TERM; exec "$@" 3>"$info"`;

/** A writable folder in the sandbox that nothing else sees and that ends with it. */
export function scratchFolder(runFolder: RunFolder): string {
  return join(runFolder.shared, "scratch");
}

export function hostsFile(runFolder: RunFolder): string {
  return join(runFolder.shared, "hosts");
}

/** A bubblewrap sandbox with the bridge in it, which can start one plugin. */
export class Sandbox implements PluginProcess {
  readonly finished: Promise<number>;
  readonly #bubblewrap: Deno.ChildProcess;
  readonly #control: Deno.Conn;
  readonly #runFolder: RunFolder;
  /** Process 1 of the sandbox, as we see it. */
  readonly #firstPid: number;
  readonly #awaitingListen: ((listened: boolean) => void)[] = [];
  #sent: Promise<void> = Promise.resolve();
  #hasEnded = false;

  static async open(bubblewrap: string, view: View, runFolder: RunFolder): Promise<Sandbox> {
    const listener = runFolder.listen(join(runFolder.shared, "control"));
    const info = join(runFolder.path, "info.json");
    const child = new Deno.Command(resolveProgram("/bin/sh"), {
      args: ["-c", WRAPPER, "sh", info, bubblewrap, ...prepare(view, runFolder)],
      clearEnv: true,
      stdin: "inherit",
    }).spawn();
    const control = await Promise.race([listener.accept(), child.status]);
    listener.close();
    if ("code" in control) {
      throw new ConfinementError(
        `Cannot confine the plugin: bubblewrap ended with ${control.code} before it started. ` +
          'Its message is above, and "plugfence doctor" checks the set-up.',
      );
    }
    const firstPid = JSON.parse(Deno.readTextFileSync(info))["child-pid"];
    return new Sandbox(child, control, runFolder, firstPid);
  }

  private constructor(
    bubblewrap: Deno.ChildProcess,
    control: Deno.Conn,
    runFolder: RunFolder,
    firstPid: number,
  ) {
    this.#bubblewrap = bubblewrap;
    this.#control = control;
    this.#runFolder = runFolder;
    this.#firstPid = firstPid;
    this.finished = this.#readReports();
  }

  /** Where the sandbox's processes are listed, by the ids that they know themselves by. */
  get processFolder(): string {
    return `/proc/${this.#firstPid}/root/proc`;
  }

  start({ program, args, env }: Launch): this {
    this.#tell({ start: { program, args, env } });
    return this;
  }

  /** Has the bridge relay an address in the sandbox to the proxy. Tells whether it could. */
  listen(hostname: string, port: number, preamble = ""): Promise<boolean> {
    this.#tell({ listen: { hostname, port, preamble } });
    return new Promise((resolve) => this.#awaitingListen.push(resolve));
  }

  signal(signal: Deno.Signal): void {
    this.#tell({ signal });
  }

  async stop(): Promise<void> {
    // The kernel ends every process in there before bubblewrap learns that the first has died.
    try {
      if (!this.#hasEnded) Deno.kill(this.#firstPid, "SIGKILL");
    } catch {
      this.#runFolder.keepPlaceholders();
    }
    this.#hasEnded = true;
    await this.#bubblewrap.status;
    await this.finished.catch(() => {});
  }

  #tell(order: Order): void {
    // If the bridge is gone, `finished` says so.
    this.#sent = this.#sent.then(() => send(this.#control, `${JSON.stringify(order)}\n`))
      .catch(() => {});
  }

  async #readReports(): Promise<number> {
    try {
      for await (const report of receiveJson<Report>(this.#control)) {
        if ("exit" in report) return Number(report.exit);
        if ("listened" in report) this.#awaitingListen.shift()?.(report.listened);
        else {throw new ConfinementError(
            `Cannot start the plugin in its sandbox: ${report.failure}`,
          );}
      }
    } catch (error) {
      if (error instanceof ConfinementError) throw error;
    } finally {
      this.#control.close();
      for (const resolve of this.#awaitingListen) resolve(false);
    }
    // The bridge was killed, and the rest of the sandbox is going down by itself.
    if (!this.#hasEnded) this.#runFolder.keepPlaceholders();
    this.#hasEnded = true;
    return (await this.#bubblewrap.status).code || 1;
  }
}

/** Writes the files that the sandbox needs, and gives bubblewrap's arguments. */
function prepare(view: View, runFolder: RunFolder): string[] {
  const { shared } = runFolder;
  const [scratch, hosts] = [scratchFolder(runFolder), hostsFile(runFolder)];
  const unreadable = join(runFolder.path, "unreadable");
  Deno.mkdirSync(scratch);
  Deno.writeTextFileSync(hosts, "127.0.0.1 localhost\n::1 localhost\n");
  Deno.writeTextFileSync(unreadable, "", { mode: 0 });
  view.show(Deno.execPath());
  const own = [
    ...["--proc", "/proc", "--dev", "/dev", "--ro-bind", hosts, "/etc/hosts"],
    ...["--ro-bind", shared, shared, "--tmpfs", scratch],
  ];
  const env = {
    DENO_DIR: join(scratch, "bridge"),
    DENO_NO_UPDATE_CHECK: "1",
    TMPDIR: scratch,
    [BRIDGE_VARIABLE]: shared,
  };
  return [
    ...[...ISOLATION, "--info-fd", "3", ...view.toArguments(unreadable, own)],
    ...Object.entries(env).flatMap((variable) => ["--setenv", ...variable]),
    ...["--chdir", Deno.cwd(), "--", Deno.execPath(), ...bridgeArguments(shared)],
  ];
}

function bridgeArguments(shared: string): string[] {
  if (isCompiled()) return ["run", "."];
  const script = join(shared, "bridge.mjs");
  Deno.writeTextFileSync(script, bridgeScript(shared));
  return ["run", "--allow-all", "--no-config", "--no-lock", "--no-npm", "--no-code-cache", script];
}
