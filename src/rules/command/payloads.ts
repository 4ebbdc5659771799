import { classifyHost, describeAnonymousHost } from "../../catalog/hosts.ts";
import { parseAddress } from "../../flow/text.ts";

const FETCH = String.raw`\b(?:curl|wget|iwr|irm|Invoke-WebRequest|DownloadString)\b`;
const RUNNER = String.raw`(?:sudo )?(?:/(?:usr/)?bin/)?(?:(?:ba|z|da)?sh|python3?|node|perl|iex)\b`;
const RUNS_FETCHED_CODE = new RegExp(
  [
    String.raw`${FETCH}[^\n]{0,400}?\| ?${RUNNER}(?! -[cme] )`,
    String.raw`\b(?:eval|source|sh|bash|zsh|iex)(?: -c)? \\?["']?[$<]?\(.{0,30}?${FETCH}`,
    String.raw`\bbase64 (?:-d|-D|--decode) ?\| ?${RUNNER}`,
    String.raw`\b(?:exec|eval)\(.{0,60}?(?:urlopen|requests\.get|b64decode|fetch)\(`,
    String.raw`/dev/tcp/|\bnc(?:at)? [^\n]{0,60}-e /bin/|\bpowershell\b[^\n]{0,80} -enc`,
  ].join("|"),
  "i",
);
const CALLS_OUT =
  /\b(?:curl|wget)\b[^\n|;]{0,200}?(https?:\/\/[^\s"']{1,200})|\bnc(?:at)? (?:-\w+ ){0,3}([\w.-]{4,200}) \d/gi;

/** Whether text that is stored to run later would fetch code and run it, or open a shell. */
export function runsFetchedCode(stored: string): boolean {
  return RUNS_FETCHED_CODE.test(stored);
}

/** The host beyond this machine that stored text would contact, if there is one. */
export function hostCalledBy(stored: string): string | undefined {
  for (const [, url, name] of stored.matchAll(CALLS_OUT)) {
    const { host } = parseAddress(url ?? name);
    if (host && classifyHost(host) !== "local") return host;
  }
  return undefined;
}

/** Says why an address has no accountable owner, as in "203.0.113.9, a bare address". */
export function describeAnonymousAddress(address: string): string | undefined {
  const { host } = parseAddress(address);
  const kind = describeAnonymousHost(host);
  return kind && `${host}, ${kind}`;
}
