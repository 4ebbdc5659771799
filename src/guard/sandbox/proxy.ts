import { Buffer } from "node:buffer";
import { lookup } from "node:dns/promises";
import { isIP } from "node:net";
import { describeCause } from "../../errors.ts";
import { splitAddress } from "../../manifest/match.ts";
import { send, splice } from "./bridge.ts";

interface ProxyOptions {
  /** Throws unless `host:port` may be reached. */
  check(address: string): void;
  /** Gives a name's addresses. The default is the system's resolver. */
  resolve?(host: string): Promise<string[]>;
}

interface ProxyRequest {
  /** `host:port`, spelt as in a URL. */
  address: string;
  /** What the client and the server are sent before the two are joined. */
  toClient: string;
  toServer: string;
}

/** Asks for a tunnel as CONNECT does, but with no reply: the plugin does not know of the proxy. */
export function tunnelPreamble(address: string): string {
  return `TUNNEL ${address} HTTP/1.1\r\n\r\n`;
}

/** The variables that send HTTP clients to the proxy. */
export function proxyVariables({ hostname, port }: Omit<Deno.NetAddr, "transport">): Record<
  string,
  string
> {
  const names = ["http_proxy", "https_proxy", "HTTP_PROXY", "HTTPS_PROXY"];
  const variables = Object.fromEntries(names.map((name) => [name, `http://${hostname}:${port}`]));
  return { ...variables, NODE_USE_ENV_PROXY: "1" };
}

const MAX_HEAD_BYTES = 65536;
const HEAD_END = "\r\n\r\n";

/** Serves one client of the HTTP proxy. A connection only ever leads to one server. */
export async function serveProxy(client: Deno.Conn, options: ProxyOptions): Promise<void> {
  const { head, rest } = await readHead(client);
  const request = parseRequest(head);
  if (!request) return await refuse(client, "400 Bad Request", "This is an HTTP proxy.");
  options.check(request.address);
  const server = await connect(request.address, options);
  if (typeof server === "string") {
    const isTunnel = request.toClient === "" && request.toServer === "";
    if (isTunnel) return client.close();
    return await refuse(client, "502 Bad Gateway", `Cannot reach ${request.address}: ${server}.`);
  }
  try {
    await send(client, request.toClient);
    await send(server, Buffer.concat([Buffer.from(request.toServer, "latin1"), rest]));
  } finally {
    await splice(client, server);
  }
}

async function readHead(client: Deno.Conn): Promise<{ head: string; rest: Uint8Array }> {
  const buffer = Buffer.alloc(MAX_HEAD_BYTES);
  for (let filled = 0; filled < buffer.length;) {
    const size = await client.read(buffer.subarray(filled));
    if (size === null) break;
    const end = buffer.subarray(0, filled + size).indexOf(HEAD_END, Math.max(0, filled - 3));
    filled += size;
    if (end < 0) continue;
    const rest = buffer.subarray(end + HEAD_END.length, filled);
    return { head: buffer.toString("latin1", 0, end), rest };
  }
  return { head: "", rest: new Uint8Array() };
}

function parseRequest(head: string): ProxyRequest | undefined {
  const [requestLine, ...headers] = head.split("\r\n");
  const [method, target = "", version] = requestLine.split(" ");
  const isTunnel = method === "CONNECT" || method === "TUNNEL";
  const text = isTunnel ? `http://${target}` : target;
  if (!version || !/^(?:http|ws):\/\//i.test(text) || !URL.canParse(text)) return undefined;
  const url = new URL(text);
  const address = `${url.hostname}:${url.port || 80}`;
  if (isTunnel) {
    const toClient = method === "CONNECT" ? `HTTP/1.1 200 Connection established${HEAD_END}` : "";
    return { address, toClient, toServer: "" };
  }
  // The next request may be for another host, so it has to come on a connection of its own.
  const upgrades = headers.some((header) => /^upgrade:/i.test(header));
  const lines = [
    `${method} ${url.pathname}${url.search} ${version}`,
    `Host: ${url.host}`,
    ...headers.filter((header) => !/^(?:host|connection|keep-alive|proxy-[\w-]*):/i.test(header)),
    `Connection: ${upgrades ? "Upgrade" : "close"}`,
  ];
  return { address, toClient: "", toServer: lines.join("\r\n") + HEAD_END };
}

/** Gives the connection, or why there is none. */
async function connect(address: string, options: ProxyOptions): Promise<Deno.Conn | string> {
  const { host, port } = splitAddress(address);
  const { check, resolve = resolveName } = options;
  let problem = "it has no address";
  const found = isIP(host) ? [host] : await resolve(host).catch(() => []);
  for (const hostname of found) {
    // Whoever owns a declared name decides where it leads, and may point it at this machine.
    if (hostname !== host && !isLocalName(host) && isLocalAddress(hostname)) {
      check(`${hostname.includes(":") ? `[${hostname}]` : hostname}:${port}`);
    }
    try {
      const server = await Deno.connect({ hostname, port: Number(port) });
      server.setNoDelay(true);
      return server;
    } catch (error) {
      problem = describeCause(error);
    }
  }
  return problem;
}

async function resolveName(host: string): Promise<string[]> {
  return (await lookup(host, { all: true })).map(({ address }) => address);
}

function isLocalName(host: string): boolean {
  return host === "localhost" || host.endsWith(".localhost");
}

/** Loopback, unspecified and link-local addresses. */
function isLocalAddress(address: string): boolean {
  return /^(?:(?:::ffff:)?(?:127|0|169\.254)\.|::1?$|fe[89ab])/i.test(address);
}

async function refuse(client: Deno.Conn, status: string, text: string): Promise<void> {
  const body = `plugfence: ${text}\n`;
  const headers = `Connection: close\r\nContent-Length: ${Buffer.byteLength(body)}`;
  await send(client, `HTTP/1.1 ${status}\r\n${headers}${HEAD_END}${body}`);
  client.close();
}
