import { argument, type Call, each, inputsOf, type Model } from "../../flow/dialect.ts";
import { list, record } from "../../flow/heap.ts";
import { taintsFrom } from "../../flow/taint.ts";
import { concat, join, NOTHING, text, textsOf, type Value } from "../../flow/value.ts";
import { keyword, members, type Rows } from "./support.ts";

const VERBS = "get post put patch delete head options ws_connect";
/** Arguments that steer a request and are not sent with it. */
const SETTINGS = new Set(["timeout", "verify", "cert", "context", "ssl", "proxies", "proxy"]);

function sentBy(call: Call): Value[] {
  const named = [...call.named ?? []].filter(([key]) => !SETTINGS.has(key));
  return [...call.args, ...named.map(([, value]) => value)];
}

/** The address of a URL, or of a request object. */
function addressOf(call: Call, target: Value): Value {
  if (target.objects.length === 0) return target;
  return join({ ...target, objects: [] }, call.effects.member(target, "full_url"));
}

function resolveAgainst(base: Value, address: Value): Value {
  const isAbsolute = textsOf(address).every((option) => option.includes("://"));
  if (base === NOTHING || isAbsolute) return address;
  return concat([base, address], textsOf(address)[0].startsWith("/") ? "" : "/");
}

const send = (position: number): Model => (call) =>
  call.effects.request(addressOf(call, argument(call, position, "url")), sentBy(call));

const openUrl: Model = (call) => {
  const texts = argument(call, 0, "url").texts.filter((option) => option.startsWith("file:"));
  const response = send(0)(call) ?? NOTHING;
  return texts.length > 0 ? join(response, call.effects.readFile({ ...NOTHING, texts })) : response;
};

/** Showing the user a page is no request of the plugin's, unless the address carries a secret. */
const openInBrowser: Model = (call) => {
  const secrets = taintsFrom(argument(call, 0).taints, "credential", "environment", "variable");
  return secrets.length > 0 ? send(0)(call) : NOTHING;
};

/** A session sends its own headers and credentials with each request. */
function session(base: Value, settings: readonly Value[]): Value {
  const sendAt = (position: number): Model => (call) => {
    const address = resolveAgainst(base, addressOf(call, argument(call, position, "url")));
    return call.effects.request(address, [...sentBy(call), client]);
  };
  const client: Value = record({
    ...members(`${VERBS} send open fetch`, sendAt(0)),
    ...members("request stream urlopen", sendAt(1)),
    "headers": record({}),
    "params": record({}),
    "%settings": list(settings),
  });
  return client;
}

const makeSession: Model = (call) => session(keyword(call, "base_url"), sentBy(call));

const makeRequest = (position: number): Model => (call) => {
  const addHeader: Model = (add) => {
    add.effects.store(request, "headers", argument(add, 1));
    return NOTHING;
  };
  const request: Value = record({
    "full_url": argument(call, position, "url"),
    "%sent": list(inputsOf(call)),
    "prepare": () => request,
    ...members("add_header add_unredirected_header", addHeader),
  });
  return request;
};

const retrieve: Model = (call) => {
  const path = argument(call, 1, "filename");
  call.effects.writeFile(path, call.effects.request(argument(call, 0, "url"), [argument(call, 3)]));
  return list([path]);
};

const connection = (scheme: string): Model => (call) => {
  const port = argument(call, 1, "port");
  const authority = [argument(call, 0, "host"), ...port === NOTHING ? [] : [port]];
  const origin = concat([text(`${scheme}://`), concat(authority, ":")]);
  const request: Model = (made) => {
    const address = resolveAgainst(origin, argument(made, 1, "url"));
    made.effects.store(opened, "%response", made.effects.request(address, sentBy(made)));
    return NOTHING;
  };
  const opened: Value = record({
    ...members("request putrequest", request),
    ...members("send putheader", (made) => made.effects.request(origin, made.args)),
    getresponse: (asked) => asked.effects.member(opened, "%response"),
  });
  return opened;
};

export const HTTP_MODELS: Rows = [
  ...["requests.", "httpx.", "curl_cffi.requests."].flatMap((library) => [
    ...each(library, VERBS, send(0)),
    ...each(library, "request stream", send(1)),
    ...each(library, "Session session Client AsyncClient AsyncSession", makeSession),
    ...each(library, "Request", makeRequest(1)),
  ]),
  ...each("", "aiohttp.request urllib3.request", send(1)),
  ...each("", "aiohttp.ClientSession urllib3.PoolManager cloudscraper.create_scraper", makeSession),
  ...each("requests.Session.", VERBS, send(0)),
  ...each("webbrowser.", "open open_new open_new_tab", openInBrowser),
  ["urllib.request.build_opener", makeSession],
  ["urllib.request.urlopen", openUrl],
  ["urllib.request.Request", makeRequest(0)],
  ...each("", "urllib.request.urlretrieve wget.download", retrieve),
  ["http.client.HTTPConnection", connection("http")],
  ["http.client.HTTPSConnection", connection("https")],
];
