// The bridge is the first process in the sandbox. It starts the plugin, relays its connections to
// the proxy's socket and passes on signals. It decides nothing, so the plugin gains nothing by
// subverting it. Our own files do not exist in there, so the functions below are copied in as
// text: they may use only each other and the runtime's globals.

/** What the bridge is told. */
export type Order =
  | { start: { program: string; args: string[]; env: Record<string, string> } }
  | { signal: Deno.Signal }
  /** Listen here, and begin each relayed connection with `preamble`. */
  | { listen: { hostname: string; port: number; preamble: string } };

/** What the bridge tells: that it has dealt with a `listen`, or how the plugin ended. */
export type Report = { listened: boolean } | { exit: number } | { failure: string };

/** Names the folder of sockets. A compiled binary that finds it set acts as the bridge. */
export const BRIDGE_VARIABLE = "PLUGFENCE_BRIDGE";

/** The bridge as a script, for when plugfence itself runs under Deno. */
export function bridgeScript(folder: string): string {
  const functions = [send, receiveJson, splice, isForGroup, runBridge].join("\n");
  return `${functions}\nawait ${runBridge.name}(${JSON.stringify(folder)});\n`;
}

export async function send(connection: Deno.Conn, data: string | Uint8Array): Promise<void> {
  const bytes = typeof data === "string" ? new TextEncoder().encode(data) : data;
  for (let done = 0; done < bytes.length;) done += await connection.write(bytes.subarray(done));
}

/** Gives each line as JSON. It throws on one that is not, or is longer than any honest line. */
export async function* receiveJson<Message>(connection: Deno.Conn): AsyncGenerator<Message> {
  const [decoder, buffer] = [new TextDecoder(), new Uint8Array(65536)];
  let pending = "";
  for (let size; (size = await connection.read(buffer)) !== null;) {
    const lines = (pending + decoder.decode(buffer.subarray(0, size), { stream: true })).split(
      "\n",
    );
    pending = lines.pop()!;
    if (pending.length > 2 ** 23) throw new RangeError("a line is too long");
    for (const line of lines) yield JSON.parse(line);
  }
}

/** Copies both ways until each side has finished or one fails, then closes both. */
export async function splice(left: Deno.Conn, right: Deno.Conn): Promise<void> {
  await Promise.all([[left, right], [right, left]].map(async ([from, to]) => {
    const buffer = new Uint8Array(65536);
    for (let size; (size = await from.read(buffer)) !== null;) {
      await send(to, buffer.subarray(0, size));
    }
    await to.closeWrite();
  })).catch(() => {});
  left.close();
  right.close();
}

/** A terminal sends these to a whole group. A shell that alone gets Ctrl-C goes on waiting. */
export function isForGroup(signal: Deno.Signal): boolean {
  return signal === "SIGINT" || signal === "SIGQUIT";
}

/** Serves the parent until it goes away, and gives the bridge's own exit code. */
export async function runBridge(folder: string): Promise<number> {
  // These were ignored for bubblewrap's sake. Only a handler resets them for the plugin.
  for (const signal of ["SIGHUP", "SIGINT", "SIGQUIT", "SIGTERM"] as const) {
    Deno.addSignalListener(signal, () => {});
  }
  const control = await Deno.connect({ transport: "unix", path: `${folder}/control` });
  let plugin: Deno.ChildProcess | undefined;
  for await (const order of receiveJson<Order>(control)) {
    try {
      if ("signal" in order) pass(order.signal);
      else if ("listen" in order) {
        const { preamble, ...address } = order.listen;
        relay(Deno.listen(address), preamble);
        await report({ listened: true });
      } else {
        const { program, ...options } = order.start;
        plugin = new Deno.Command(program, { ...options, clearEnv: true, stdin: "inherit" })
          .spawn();
        plugin.status.then(({ code }) => report({ exit: code }));
      }
    } catch (error) {
      if ("listen" in order) await report({ listened: false });
      if ("start" in order) await report({ failure: (error as Error).message });
    }
  }
  return 0;

  function pass(signal: Deno.Signal): void {
    if (!plugin || !isForGroup(signal)) return plugin?.kill(signal);
    try {
      Deno.kill(-plugin.pid, signal);
    } catch {
      // It has made no group of its own, so it is in ours, which ends at the sandbox's walls.
      Deno.kill(0, signal);
    }
  }

  function report(message: Report): Promise<void> {
    return send(control, `${JSON.stringify(message)}\n`);
  }

  async function relay(listener: Deno.Listener, preamble: string): Promise<void> {
    for await (const inner of listener) {
      (inner as Deno.TcpConn).setNoDelay(true);
      Deno.connect({ transport: "unix", path: `${folder}/proxy` }).then(async (outer) => {
        await send(outer, preamble);
        await splice(inner, outer);
      }).catch(() => inner.close());
    }
  }
}
