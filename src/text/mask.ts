import { remember } from "../remember.ts";

// In every pattern, group 1 is kept and group 2 is the secret. All gaps are bounded, and an
// unbounded run ends its pattern, so no input makes one backtrack.

const TOKEN_PREFIXES = [
  "sk-(?:ant-|proj-|or-)?",
  "[sr]k_(?:live|test)_",
  "gh[pousr]_",
  "github_pat_",
  "gl(?:pat|dt|rt)-",
  "xox[abeprs]-",
  "xapp-",
  "pypi-",
  "whsec_",
  "dop_v1_",
  "shp(?:at|ss)_",
  "lin_api_",
  "ya29\\.",
  "AIza",
].join("|");

const SECRET_NAME = "(?:pass(?:word|wd|phrase)|[_-]pass|[_-]pwd|secret|token|credentials?|" +
  "(?:api|access|private|secret|signing|auth|license|account|master|encryption)[_-]?key|_key|_auth)";
const ASSIGNED = `${SECRET_NAME}\\\\?["']?\\]?[ \\t]{0,8}(?::=|=>|[:=])[ \\t]{0,8}`;

/** Values whose shape or setting alone shows that they are secret. */
const CERTAIN = [
  new RegExp(`(?<![A-Za-z0-9])(${TOKEN_PREFIXES})([\\w-]{16,})`, "g"),
  /\b(npm_|hf_|gsk_|r8_|xai-|pplx-)([A-Za-z0-9]{30,})/g,
  /\b(A[KS]IA)([A-Z0-9]{16})\b/g,
  /\b(SG\.)([\w-]{16,32}\.[\w-]{16,})/g,
  /(?<![\w-])(eyJ)([\w-]{8,512}\.eyJ[\w.-]{8,})/g,
  /(-----BEGIN [A-Z ]{0,24}PRIVATE KEY(?: BLOCK)?-----)([\w+/=\\\s]{16,})/g,
  /(hooks\.slack\.com\/(?:services|workflows)\/)([\w/]{16,})/g,
  /(discord(?:app)?\.com\/api\/webhooks\/\d{1,24}\/)([\w-]{16,})/g,
  /(\d{6}:)(AA[\w-]{30,})/g,
];

/** Values that are secret unless they only refer to one, as `$TOKEN` does. */
const LITERALS = [
  /(:\/\/[^\s:/@"'`]{0,128}:)([^\s/"'`]{1,256})(?=@)/g,
  /((?:\s-u|--user)[ =]["']?[\w.@-]{1,64}:)([^\s"'`]{4,})/g,
  /(pass(?:word|wd|phrase)["']?[ \t]{0,8}[:=][ \t]{0,8}["'])([\w !#%*+,.?@^-]{4,128})(?=["'])/gi,
  new RegExp(`(${ASSIGNED}\\\\?["'\`])([^\\s"'\`\\\\]{6,})`, "gi"),
  /((?:PASSWORD|PASSWD|[?&;-]password)=|--password )([^\s"'`&;|),]{4,})/g,
];

/** Values that could as well be a word or a variable, so they must also look random. */
const UNQUOTED = [
  new RegExp(`(${ASSIGNED})([^\\s"'\`&;|),\\\\]{6,})`, "gi"),
  new RegExp(`(--[a-z-]{0,24}${SECRET_NAME} ["']?)([^\\s"'\`&;|]{6,})`, "gi"),
  new RegExp(`(${SECRET_NAME}["'],[ \\t]{0,8}["'])([^\\s"'\`]{8,})`, "gi"),
  /([?&](?:key|sig|signature|auth)=)([\w%+/=.-]{12,})/gi,
  /(\b(?:Bearer|Basic|token) )([\w+/=.~-]{12,})/gi,
  /(:\/\/)([\w-]{20,256})(?=@)/g,
];

/** A variable, a placeholder, a call, a path or an address: hiding it would hide evidence. */
const REFERENCE =
  /^(?:[$%<{[~/]|\.{1,2}\/|https?:|[A-Z\d]{1,24}_[A-Z\d_]{1,64}$)|\$[({]|^[\w.]{1,80}[([]/;
const MEMBER_ACCESS = /^[A-Za-z_]{1,40}\??\.[A-Za-z_][\w.?]{0,80}$/;

/**
 * Replaces tokens, keys and passwords with asterisks. The text keeps its length and its lines, so
 * offsets into it stay true.
 */
export const maskSecrets: (text: string) => string = remember((text) => {
  const certain = maskMatches(text, CERTAIN, () => true);
  const literal = maskMatches(certain, LITERALS, isLiteral);
  return maskMatches(literal, UNQUOTED, looksRandom);
});

function maskMatches(
  text: string,
  patterns: readonly RegExp[],
  isSecret: (value: string) => boolean,
): string {
  const mask = (match: string, kept: string, value: string): string =>
    isSecret(value) ? kept + value.replace(/[^\n]/g, "*") : match;
  return patterns.reduce((masked, pattern) => masked.replace(pattern, mask), text);
}

function isLiteral(value: string): boolean {
  return !REFERENCE.test(value) && !value.includes("***");
}

function looksRandom(value: string): boolean {
  const mixed = /\d/.test(value) || /[a-z][A-Z]{2}/.test(value) && value.length >= 20;
  return mixed && isLiteral(value) && !MEMBER_ACCESS.test(value);
}
