import { remember } from "../remember.ts";

/**
 * What a host is. All but `local` and `ordinary` let anyone receive or serve data without saying
 * who they are.
 */
type HostKind =
  | "local"
  | "metadata"
  | "bare-address"
  | "paste"
  | "tunnel"
  | "collector"
  | "shortener"
  | "chat-webhook"
  | "ordinary";

const DOMAINS: readonly (readonly [HostKind, string])[] = [
  [
    "paste",
    `pastebin.com paste.ee paste.rs pastes.io dpaste.com dpaste.org hastebin.com ghostbin.com
    rentry.co rentry.org glot.io termbin.com ix.io sprunge.us controlc.com justpaste.it
    privatebin.net paste.c-net.org pastecode.io transfer.sh 0x0.st file.io gofile.io catbox.moe
    anonfiles.com bashupload.com temp.sh tmpfiles.org filebin.net oshi.at pixeldrain.com mega.nz
    cdn.discordapp.com telegra.ph`,
  ],
  [
    "tunnel",
    `ngrok.io ngrok.app ngrok.dev ngrok-free.app ngrok-free.dev trycloudflare.com loca.lt
    localtunnel.me serveo.net localhost.run lhr.life bore.pub pinggy.io pinggy.link pagekite.me
    devtunnels.ms duckdns.org ddns.net no-ip.org hopto.org nip.io sslip.io onion`,
  ],
  [
    "collector",
    `webhook.site requestbin.com requestbin.net requestcatcher.com pipedream.net beeceptor.com
    hookbin.com postb.in mockbin.org ptsv3.com burpcollaborator.net oastify.com interact.sh
    oast.fun oast.pro oast.live oast.site oast.online oast.me dnslog.cn ceye.io canarytokens.com
    requestrepo.com`,
  ],
  ["shortener", "bit.ly tinyurl.com is.gd t.ly cutt.ly rb.gy shorturl.at goo.gl tiny.cc v.gd"],
  [
    "chat-webhook",
    `discord.com discordapp.com api.telegram.org hooks.slack.com oapi.dingtalk.com
    qyapi.weixin.qq.com webhook.office.com ntfy.sh`,
  ],
];

const KIND_BY_DOMAIN = new Map(
  DOMAINS.flatMap(([kind, domains]) => domains.split(/\s+/).map((name) => [name, kind] as const)),
);

const LOCAL =
  /^(?:localhost|.*\.localhost|host\.docker\.internal|0\.0\.0\.0|\[::1?\]|(?:127|10)(?:\.\d+){3}|(?:192\.168|172\.(?:1[6-9]|2\d|3[01]))(?:\.\d+){2})$/;

/** Azure's resolver and health probe: it looks public, but never leaves the machine's network. */
const AZURE_PLATFORM = "168.63.129.16";

/** Classifies a host name in lower case. */
export const classifyHost: (host: string) => HostKind = remember((host) => {
  if (LOCAL.test(host) || host === AZURE_PLATFORM) return "local";
  if (/^169\.254\.\d+\.\d+$/.test(host) || host === "metadata.google.internal") return "metadata";
  // Only the local network can resolve a name of one label.
  if (!/[.:]/.test(host)) return "local";
  if (/^(?:\d+(?:\.\d+){3}|\[.*\])$/.test(host)) return "bare-address";
  const labels = host.split(".").slice(-4);
  for (let start = 0; start < labels.length; start++) {
    const kind = KIND_BY_DOMAIN.get(labels.slice(start).join("."));
    if (kind) return kind;
  }
  return "ordinary";
});

/** Whether a host is this machine, its network or its metadata service. */
export function isNearby(host: string): boolean {
  const kind = classifyHost(host);
  return kind === "local" || kind === "metadata";
}

const ANONYMOUS = new Map<HostKind, string>([
  ["bare-address", "a bare address"],
  ["paste", "a paste or file-drop site"],
  ["tunnel", "a tunnel"],
  ["collector", "a request collector"],
  ["shortener", "a link shortener"],
]);

/** Says, for a message, why a host has no accountable owner; undefined if it has one. */
export function describeAnonymousHost(host: string | undefined): string | undefined {
  return host === undefined ? undefined : ANONYMOUS.get(classifyHost(host));
}

const PACKAGE_SERVERS =
  "esm.sh esm.run unpkg.com cdn.jsdelivr.net skypack.dev jspm.io jspm.dev deno.land jsr.io cdnjs.cloudflare.com www.gstatic.com"
    .split(" ");

/** Whether a host serves published packages as modules, so that an import from it is a dependency. */
export function isPackageServer(host: string): boolean {
  return PACKAGE_SERVERS.some((domain) => isWithinDomain(host, domain));
}

/** A language's public registry goes by one name under the common endings. */
const PUBLIC_REGISTRY =
  /(?:^|\.)(npmjs|yarnpkg|pypi|pythonhosted|golang|crates|rubygems|jsr)\.(?:org|com|io)$/;

/** The name of the public package registry that a host belongs to, if any. */
export function publicRegistryOf(host: string): string | undefined {
  return PUBLIC_REGISTRY.exec(host)?.[1];
}

/** Vendors' own indexes, and mirrors that a whole region relies on. */
const OTHER_INDEXES =
  `pytorch.org nvidia.com github.com dev.azure.com visualstudio.com amazonaws.com pkg.dev
  npmmirror.com edu.cn aliyun.com tencent.com huaweicloud.com goproxy.cn goproxy.io`.split(/\s+/);

export function isWellKnownIndex(host: string): boolean {
  return publicRegistryOf(host) !== undefined ||
    OTHER_INDEXES.some((domain) => isWithinDomain(host, domain));
}

export function isWithinDomain(host: string, domain: string): boolean {
  return host === domain || host.endsWith(`.${domain}`);
}
