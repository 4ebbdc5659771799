import { isIP } from "node:net";
import { splitAddress } from "../../manifest/match.ts";
import { tunnelPreamble } from "./proxy.ts";
import type { Sandbox } from "./sandbox.ts";

/** Where the proxy is in a sandbox. No plugin has a use of its own for this address. */
export const PROXY = { hostname: "127.77.0.1", port: 3128 };

/** A process without capabilities cannot listen below it. */
const FIRST_FREE_PORT = 1024;
const MAX_ROUTES = 250;

/**
 * Lets clients that know of no proxy, such as a database's, reach an allowed `host:port`. The name
 * gets a loopback address in the sandbox, where the bridge listens and tunnels to the proxy.
 */
export class Routes {
  readonly #sandbox: Sandbox;
  readonly #hostsFile: string;
  readonly #opened = new Set<string>();
  readonly #addresses = new Map([["localhost", "127.0.0.1"]]);

  constructor(sandbox: Sandbox, hostsFile: string) {
    this.#sandbox = sandbox;
    this.#hostsFile = hostsFile;
  }

  async open(address: string): Promise<void> {
    const { host, port = 0 } = splitAddress(address);
    if (Number(port) < FIRST_FREE_PORT || this.#opened.size >= MAX_ROUTES) return;
    const hostname = this.#addressOf(host);
    if (!hostname || this.#opened.has(address)) return;
    this.#opened.add(address);
    await this.#sandbox.listen(hostname, Number(port), tunnelPreamble(address));
  }

  /** For a broker, which is asked the same about listening on an address as about dialling it. */
  async openUnlessListening(address: string): Promise<void> {
    if (!this.#opened.has(address) && !isFreeLocalPort(address)) await this.open(address);
  }

  #addressOf(host: string): string | undefined {
    if (isIP(host)) return isLoopback(host) ? host : undefined;
    if (!/^[\w.-]+$/.test(host)) return undefined;
    if (!this.#addresses.has(host)) {
      const address = `127.77.1.${this.#addresses.size}`;
      this.#addresses.set(host, address);
      Deno.writeTextFileSync(this.#hostsFile, `${address} ${host}\n`, { append: true });
    }
    return this.#addresses.get(host);
  }
}

function isLoopback(host: string): boolean {
  return /^(?:localhost|127\.[\d.]+|::1)$/.test(host);
}

/** Nothing is there to dial, so a plugin that names it means to listen. */
function isFreeLocalPort(address: string): boolean {
  const { host, port } = splitAddress(address);
  if (!isLoopback(host)) return false;
  return (host === "localhost" ? ["127.0.0.1", "::1"] : [host]).every((hostname) => {
    try {
      Deno.listen({ hostname, port: Number(port) }).close();
      return true;
    } catch (error) {
      return !(error instanceof Deno.errors.AddrInUse);
    }
  });
}
