import { HOLE, HOME, normalizePath, TMP } from "../../flow/text.ts";
import { quotedIn } from "./lines.ts";

const URL_TEXT = /\b(?:https?|ftp):\/\/[^\s"'`<>()|;,]{1,500}/gi;
const BARE_URL = /\b(?:iwr|irm)\s{1,4}(?:-\w+\s){0,3}["']?([\w-]+(?:\.[\w-]+)+(?:\/[^\s"'|;)]*)?)/i;
const INTERPOLATION = /[#$]\{[^}]{0,80}\}|\$[\w:]+|%\w+%|%[sdv]|\{\w{0,40}\}/g;
/** Its tilde is not the home folder. */
const MATCH_OPERATOR = / [=!]~(?=[ /])/g;

const FOLDERS: readonly (readonly [RegExp, string])[] = [
  [
    /\$env:(?:USERPROFILE|HOME)\b|%(?:USERPROFILE|HOMEPATH)%|\$HOME\b|#\{(?:Dir\.home|ENV\[.HOME.\])\}|\$ENV\{HOME\}/gi,
    HOME,
  ],
  [/\$env:(?:LOCAL)?APPDATA\b|%(?:LOCAL)?APPDATA%/gi, `${HOME}/AppData`],
  [/\$PROFILE\b/gi, `${HOME}/Documents/PowerShell/profile.ps1`],
  [/\$env:TE?MP\b|%TE?MP%/gi, "/tmp"],
];

/** The addresses that a line spells out. */
export function urlsIn(line: string): string[] {
  const urls = line.match(URL_TEXT) ?? BARE_URL.exec(line)?.slice(1) ?? [];
  return urls.map((url) => url.replace(INTERPOLATION, HOLE));
}

/** What a line spells out that may be a path, folded as the catalog of paths expects. */
export function pathsIn(line: string): string[] {
  if (!/[\\/~.$%#]|join/i.test(line)) return [];
  const folded = FOLDERS.reduce((text, [name, folder]) => text.replace(name, folder), line);
  const quoted = quotedIn(folded);
  // `Join(home, ".ssh", "id_rsa")` spells one path in several strings.
  const joined = /\bjoin\b/i.test(line) && quoted.length > 1 ? [`${HOLE}/${quoted.join("/")}`] : [];
  const bare = folded.replace(URL_TEXT, "").replace(MATCH_OPERATOR, " ").split(/[\s"'(),;=]+/);
  const words = joined.concat(quoted, bare).filter((word) =>
    /[\\/]|^~$|\.\w{2,8}$/.test(word) && !word.includes("://")
  );
  return (words.length < 2 ? words : [...new Set(words)])
    .map((word) => normalizePath(word.replaceAll("\\\\", "\\").replace(INTERPOLATION, HOLE)))
    .filter((path) => path !== TMP);
}

/** The `host:port` of a connection that a piece of code opens. */
export function socketAddressIn(code: string): string {
  const host = /["'](\d{1,3}(?:\.\d{1,3}){3}|[\w-]{1,63}(?:\.[\w-]{1,63}){1,5})(?::(\d{1,5}))?["']/
    .exec(code);
  const port = host?.[2] ??
    /["'] ?, ?["']?(\d{2,5})\b|\$p(?:ort)? ?= ?(\d{2,5})/.exec(code)?.slice(1).find(Boolean);
  return `${host?.[1] ?? HOLE}:${port ?? HOLE}`;
}

/** What a line writes to a file: its strings that are not paths or modes, or an `echo`'s words. */
export function writtenIn(line: string): string {
  const sentences = quotedIn(line).filter((quoted) => quoted.includes(" "));
  return sentences.join("\n") || (/^@?echo ([^>]+)>/i.exec(line)?.[1] ?? HOLE);
}
