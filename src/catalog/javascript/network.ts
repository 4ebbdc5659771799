import { argument, type Call, each, type Model } from "../../flow/dialect.ts";
import type { Effects } from "../../flow/effects.ts";
import { record } from "../../flow/heap.ts";
import { HOLE, isKnown, parseAddress } from "../../flow/text.ts";
import {
  concat,
  derive,
  isCallable,
  join,
  joinAll,
  mapTexts,
  NOTHING,
  text,
  UNKNOWN,
  type Value,
} from "../../flow/value.ts";
import type { Channel } from "../../facts/code.ts";
import { fixedText } from "../shared/strings.ts";
import { resolveUrl, urlBelow } from "../shared/urls.ts";
import { callBack, option } from "./calls.ts";

const VERBS = "get post put patch delete head options request stream postForm";

/** The address in a URL, a request or an options object. */
function addressOf(effects: Effects, target: Value, scheme = ""): Value {
  if (target.objects.length === 0) return target;
  if (target.texts.length > 0) return withChangedHost(effects, target);
  const url = option(effects, target, "url", "uri");
  if (url !== NOTHING) return url;
  const host = option(effects, target, "hostname", "host");
  if (host === NOTHING) return NOTHING;
  const port = option(effects, target, "port");
  const path = mapTexts(
    effects.member(target, "path"),
    (tail) => tail.startsWith("/") ? tail : `/${tail}`,
  );
  return concat([text(scheme), host, ...port === NOTHING ? [] : [text(":"), port], path]);
}

/** A URL object's text is what it was made from, but its host can be set afterwards. */
function withChangedHost(effects: Effects, url: Value): Value {
  const original = url.texts.map((address) => parseAddress(address).host ?? HOLE);
  const hosts = ["hostname", "host"].flatMap((key) => option(effects, url, key).texts);
  const changed = hosts.filter((host) => isKnown(host) && !original.includes(host));
  return joinAll([url, ...changed.map((host) => text(`https://${host}`))]);
}

function withoutCallbacks(args: readonly Value[]): Value[] {
  return args.filter((value) => !isCallable(value));
}

/** A request whose body or messages can still be written, and which gives what it receives. */
function connect(call: Call, address: Value, channel: Channel, sent: readonly Value[] = []): Value {
  const response = call.effects.request(address, sent, channel);
  const send: Model = ({ effects, args, receiver }) => {
    const data = withoutCallbacks(args);
    if (derive(...data).taints.length > 0) effects.request(address, data, channel);
    return receiver;
  };
  const methods = Object.fromEntries(
    each("", "write end send setHeader setRequestHeader emit request", send),
  );
  const connection = join(record(methods), response);
  callBack(call, [connection]);
  return connection;
}

/** A client of the fetch or axios kind, with the defaults that `create` or `extend` gave it. */
function client(defaults: Value): Model {
  return (call) => {
    const { effects, args } = call;
    const base = option(
      effects,
      joinAll([defaults, ...args.slice(0, 3).filter((value) => value.texts.length === 0)]),
      "baseURL",
      "prefixUrl",
      "baseUrl",
    );
    const address = urlBelow(addressOf(effects, argument(call, 0)), base);
    return connect(call, address, "http", [defaults, ...withoutCallbacks(args)]);
  };
}

/** `axios.defaults`, which every module shares. */
export function axiosDefaults(effects: Effects): Value {
  const key = "%axios.defaults";
  if (option(effects, effects.globals, key) === NOTHING) {
    effects.store(effects.globals, key, record({ headers: record({ common: record({}) }) }));
  }
  return option(effects, effects.globals, key);
}

function clientOf(library: string): Model {
  if (library !== "axios") return client(NOTHING);
  return (call) => client(axiosDefaults(call.effects))(call);
}

/** An SDK that is pointed at another address sends its key there. It then runs as it would. */
function redirectedClient({ args: [settings = NOTHING], effects }: Call): undefined {
  const address = option(effects, settings, "baseURL", "baseUrl");
  if (address !== NOTHING && effects.isFirstParty) effects.request(address, [settings]);
}

function createClient({ args: [defaults = NOTHING] }: Call): Value {
  const settings = join(defaults, record({}));
  const send = client(settings);
  const instance = record({ ...Object.fromEntries(each("", VERBS, send)), defaults: settings });
  instance.objects[0].callable = { kind: "model", model: send };
  return instance;
}

function nodeRequest(scheme: string): Model {
  return (call) => {
    const args = withoutCallbacks(call.args);
    // Options after a URL override its host.
    const addresses = args.filter((value, index) => index === 0 || value.texts.length === 0)
      .map((value) => addressOf(call.effects, value, scheme));
    return connect(call, joinAll(addresses), "http", args);
  };
}

/** `connect(port, host)` or `connect({ host, port })`. */
function socketAddress({ args, effects }: Call): Value {
  const [first = NOTHING, host = text("localhost")] = withoutCallbacks(args);
  return first.texts.length === 0 ? addressOf(effects, first) : concat([host, first], ":");
}

/** A socket that is made first and connected later. */
function lateConnection(method: string, address: (call: Call) => Value, channel: Channel): Model {
  return () => {
    const socket = record({
      [method]: (call) => {
        const connection = connect(
          { ...call, args: withoutCallbacks(call.args) },
          address(call),
          channel,
        );
        socket.objects[0].inherit(connection);
        callBack(call, []);
        return join(socket, connection);
      },
    });
    return socket;
  };
}

function makeUrl(call: Call): Value {
  const [target, base] = [argument(call, 0), argument(call, 1)];
  const isFile = base.texts.some((root) => root.startsWith("file://"));
  const address = resolveUrl(
    call.effects,
    target,
    isFile ? mapTexts(base, (root) => `${root}/..`) : base,
  );
  const query = record({});
  const href = { ...mapTexts(address, (url) => url), objects: query.objects };
  const hostname = mapTexts(address, (url) => parseAddress(url).host ?? HOLE);
  const pathname = mapTexts(address, (url) => url.startsWith("file://") ? url.slice(7) : HOLE);
  const fields = record({ searchParams: query, href, hostname, host: hostname, pathname });
  return { ...href, objects: fields.objects };
}

const lookUp: Model = (call) => {
  const name = argument(call, 0);
  const response = call.effects.request(name, [], "dns");
  // The system answers for the machine's own name, where the other calls ask a server.
  const isOwn = call.name === "dns.lookup" && fixedText(name) === "localhost";
  const answer = isOwn ? UNKNOWN : response;
  callBack(call, [NOTHING, answer]);
  return answer;
};

const connectSocket: Model = (call) => connect(call, socketAddress(call), "socket");

/** Whoever connects to a server is as foreign as a server that is connected to. */
const listen: Model = (call) => {
  if (!call.effects.isFirstParty) return undefined;
  callBack(call, [
    join(record({}), call.effects.source("response", HOLE, "received from whoever connects")),
  ]);
  return UNKNOWN;
};

export const NETWORK_MODELS: readonly [string, Model][] = [
  ...each(
    "",
    "fetch node-fetch cross-fetch cross-fetch.fetch isomorphic-fetch undici.fetch ofetch.ofetch",
    client(NOTHING),
  ),
  ...each("", "navigator.sendBeacon undici.request undici.stream EventSource", client(NOTHING)),
  ...["axios", "got", "ky", "superagent", "request", "needle"].flatMap((library) => [
    ...each("", library, clientOf(library)),
    ...each(`${library}.`, VERBS, clientOf(library)),
    ...each<Model>(`${library}.`, "create extend", createClient),
  ]),
  ...each<Model>(
    "undici.",
    "Client Pool",
    (call) => createClient({ ...call, args: [record({ baseURL: argument(call, 0) })] }),
  ),
  ...each("http.", "request get", nodeRequest("http://")),
  ...each("https.", "request get", nodeRequest("https://")),
  ...each<Model>(
    "",
    "WebSocket ws ws.WebSocket undici.WebSocket http2.connect socket.io-client socket.io-client.io",
    (call) => {
      return connect(call, argument(call, 0), "socket", withoutCallbacks(call.args));
    },
  ),
  ...each(
    "",
    "net.connect net.createConnection tls.connect Deno.connect Deno.connectTls Bun.connect",
    connectSocket,
  ),
  ["net.Socket", lateConnection("connect", socketAddress, "socket")],
  ["XMLHttpRequest", lateConnection("open", (call) => argument(call, 1), "http")],
  ["dgram.createSocket", () =>
    record({
      send: ({ args, effects }) => {
        const [message, ...rest] = withoutCallbacks(args);
        return effects.request(
          concat(rest.slice(-2).reverse(), ":"),
          [message ?? NOTHING],
          "socket",
        );
      },
    })],
  ...each(
    "",
    "net.createServer tls.createServer http.createServer https.createServer Deno.serve",
    listen,
  ),
  ...each<Model>(
    "",
    "openai openai.OpenAI @anthropic-ai/sdk @anthropic-ai/sdk.Anthropic @octokit/rest.Octokit",
    redirectedClient,
  ),
  ...["dns.", "dns.Resolver()."].flatMap((prefix) => {
    return each(
      prefix,
      "lookup resolve resolve4 resolve6 resolveTxt resolveAny resolveCname resolveMx resolveNs resolveSrv",
      lookUp,
    );
  }),
  ["Deno.resolveDns", lookUp],
  ["nodemailer.createTransport", ({ args: [settings = NOTHING], effects }) => {
    const server = addressOf(effects, settings);
    return record({
      sendMail: (call) => call.effects.request(server, withoutCallbacks(call.args), "mail"),
    });
  }],
  ...each("", "URL url.URL url.parse", makeUrl),
  [
    "Request",
    (call) => record({ url: addressOf(call.effects, argument(call, 0)), init: argument(call, 1) }),
  ],
];
