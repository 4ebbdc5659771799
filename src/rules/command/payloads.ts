import { classifyHost, describeAnonymousHost } from "../../catalog/hosts.ts";
import { parseAddress } from "../../flow/text.ts";
import { withTightLines } from "../../text/blanks.ts";
import { inOneLine } from "../../text/patterns.ts";

const FETCH = String.raw`\b(?:curl|wget|iwr|irm|Invoke-WebRequest|DownloadString)\b`;
const RUNNER = String.raw`(?:sudo )?(?:/(?:usr/)?bin/)?(?:(?:ba|z|da)?sh|python3?|node|perl|iex)\b`;
const RUNS_FETCHED_CODE = [
  inOneLine(FETCH, String.raw`\| ?${RUNNER}(?! -[cme] )`),
  inOneLine(String.raw`\bnc(?:at)? `, "-e /bin/"),
  inOneLine(String.raw`\bpowershell\b`, String.raw` -enc(?!oding)`),
  new RegExp(
    String.raw`\b(?:eval|source|sh|bash|zsh|iex)(?: -c)? \\?["']?[$<]?\(.{0,30}?${FETCH}|` +
      String.raw`\b(?:exec|eval)\(.{0,60}?(?:urlopen|requests\.get|b64decode|fetch)\(|` +
      String.raw`\bbase64 (?:-d|-D|--decode) ?\| ?${RUNNER}|/dev/tcp/`,
    "i",
  ),
];
const WEB_REQUEST = /\b(?:curl|wget)\b[^\n|;]*/gi;
const ADDRESS = /https?:\/\/[^\s"']+/gi;
const CONNECTION = /(?<![\w-])nc(?:at)? (?:-\w+ )*([\w.-]{4,253}) \d/gi;

/** Stored text with each command on a line of its own. In JSON, each string is one. */
function commandsIn(stored: string): string {
  const isJson = /^\s*\{\s*"/.test(stored);
  return withTightLines(isJson ? stored.replace(/(?<!\\)"(?=[,:\]}])/g, '"\n') : stored);
}

/** Whether text that is stored to run later would fetch code and run it, or open a shell. */
export function runsFetchedCode(stored: string): boolean {
  const commands = commandsIn(stored);
  return RUNS_FETCHED_CODE.some((pattern) => pattern.test(commands));
}

/** The host beyond this machine that stored text would contact, if there is one. */
export function hostCalledBy(stored: string): string | undefined {
  const commands = commandsIn(stored);
  const urls = commands.match(WEB_REQUEST)?.flatMap((request) => request.match(ADDRESS) ?? []);
  const names = Array.from(commands.matchAll(CONNECTION), ([, name]) => name);
  return [...urls ?? [], ...names].map((address) => parseAddress(address).host)
    .find((host) => host && classifyHost(host) !== "local");
}

/** Says why an address has no accountable owner, as in "203.0.113.9, a bare address". */
export function describeAnonymousAddress(address: string): string | undefined {
  const { host } = parseAddress(address);
  const kind = describeAnonymousHost(host);
  return kind && `${host}, ${kind}`;
}
