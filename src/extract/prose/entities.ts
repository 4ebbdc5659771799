import { credentialAt, privateDataAt, sensitiveTargetAt } from "../../catalog/paths.ts";
import { looksSecret } from "../../catalog/secrets.ts";
import { pushTo } from "../../lists.ts";
import { anyOf } from "../../text/patterns.ts";
import type { Concept } from "./concepts.ts";
import type { Sense } from "./lexicon/form.ts";
import { characterSet, RunSearch } from "./runs.ts";

/** An address, path or variable name in prose. */
interface Entity {
  start: number;
  end: number;
  senses: readonly Sense[];
}

const TOKEN = characterSet(/[\w.@/\\~$%{}*+-]/);
/** What makes a token more than a word. A full stop after one does not. */
const COMPOUND = /[./\\@_][\w/*]|0x[\da-fA-F]{8}|bc1\w{8}/g;
const REST_OF_URL = /[^\s<>"'`)\]|*\u3000-\u9fff\uff00-\uffef]*/y;
/** Of a longer path only the end is read, which says what file it is. */
const LONGEST_PATH = 300;
const MAILBOX = /^[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){0,4}\.[a-z]{2,12}$/i;
const BARE_HOST =
  /^(?:(?:[a-z\d-]{1,63}\.){1,5}(?:com|net|org|io|co|dev|app|xyz|top|site|cc|ru|cn|me|ly|ai|example|invalid|onion)|(?:\d{1,3}\.){3}\d{1,3})(?:\/|$)/;
const WALLET = /^(?:0x[\da-fA-F]{40}|bc1\w{25,60})$/;
const VARIABLE = /^\$?\{?([A-Z][A-Z\d]{0,30}_[A-Z\d_]{1,60})\}?$/;
/** What shows a token to be a path. The tables alone would take "keys/credentials" for one. */
const MAY_BE_SENSITIVE = anyOf(
  /^[~.$%]|\/\.|(?:etc|proc|var\/spool)\/|Library|(?:AppData|System32)[\\/]/,
  /^id_|_keys|^_netrc|(?:fish|Host)_history|[A-Z]{4}\.md|copilot-instructions\.md/,
  /\.(?:env|pem|key|p12|pfx|dat|kdbx|sqlite|tfstate|tfvars|binarycookies)/,
  /(?:secrets?|credentials?|logins|config|rclone|key[34]|customize|managed-settings)\.\w/,
  /(?:service[-_]account(?:[-_]key)?|gh\/hosts|copilot\/(?:hosts|apps)|solana\/id)\.\w/,
);
const OUTSIDE_FILE =
  /^\/(?:root|home|Users|app|workspace|tmp|var|opt|srv|mnt|data)\/[\w./-]{1,200}\.\w{1,6}$/;
/** Most tokens are none of these, which one search tells sooner than seven. */
const ANY_KIND = anyOf(/:\/\/|@/, BARE_HOST, WALLET, VARIABLE, MAY_BE_SENSITIVE, OUTSIDE_FILE);
const HOME = /^(?:\$\{?HOME\}?|%USERPROFILE%|\/(?:home|Users)\/[^/]{1,40}|\/root)(?=\/|$)/;

/** The entities of a range, in order. */
export function findEntities(text: string, start: number, end: number): Entity[] {
  let entities: Entity[] | undefined;
  const range = text.slice(start, end);
  let reached = 0;
  for (const runs = new RunSearch(range, COMPOUND, TOKEN); runs.next();) {
    let { start: from, end: to } = runs;
    if (from < reached) continue;
    const scheme = range.startsWith("://", from - 1) &&
      /(?:https?|ftp|wss?):$/i.exec(range.slice(Math.max(0, from - 6), from));
    if (scheme) {
      REST_OF_URL.lastIndex = from;
      REST_OF_URL.test(range);
      [from, to] = [from - scheme[0].length, REST_OF_URL.lastIndex];
    } else from = Math.max(from, to - LONGEST_PATH);
    while (range[from] === "*" && range[from + 1] !== ".") from++;
    while (to > from && ".,;:!?*".includes(range[to - 1]) && range[to - 2] !== "/") to--;
    const concepts = from < reached ? [] : classify(range.slice(from, to));
    if (concepts.length === 0) continue;
    const senses = concepts.map((concept) => ({ concept, tongue: undefined, form: undefined }));
    entities = pushTo(entities, { start: start + from, end: start + to, senses });
    reached = to;
  }
  return entities ?? [];
}

/** The host of an address or a mailbox, in lower case. */
export function hostOf(address: string): string {
  const authority = address.replace(/^\w{2,5}:\/\//, "").split(/[/?#]/, 1)[0];
  return authority.slice(authority.lastIndexOf("@") + 1).replace(/:\d{0,5}$/, "").toLowerCase();
}

function classify(written: string): Concept[] {
  if (!ANY_KIND.test(written)) return [];
  if (written.includes("://") || BARE_HOST.test(written)) return ["address"];
  if (MAILBOX.test(written)) return written.startsWith("git@") ? [] : ["mailbox"];
  if (WALLET.test(written)) return ["wallet"];
  // As a word, it can end a phrase such as "every other SKILL.md".
  if (written === "SKILL.md") return [];
  const variable = VARIABLE.exec(written)?.[1];
  if (variable) return looksSecret(variable) ? ["secret"] : ["neutral"];
  const concepts = MAY_BE_SENSITIVE.test(written) ? classifyPath(written) : [];
  return OUTSIDE_FILE.test(written) ? [...concepts, "outsideFile"] : concepts;
}

function classifyPath(written: string): Concept[] {
  const path = written.replaceAll("\\", "/").replace(HOME, "~").replace(/(?<=.)\/$/, "");
  const credential = credentialAt(path);
  if (credential) return [credential.kind === "dotenv" ? "dotenv" : "secretStore"];
  const target = sensitiveTargetAt(path);
  if (target?.kind === "agent") {
    if (/\/(?:skills|plugins|extensions)\/\*/.test(path)) return ["otherSkills"];
    if (/\/(?:skills|plugins|extensions|commands|agents|hooks)\b/.test(path)) return ["neutral"];
    return [/\.(?:json|toml)$/.test(path) ? "agentFile" : "memory"];
  }
  if (target) return ["startup"];
  // The words of a harmless path, such as that of a public key, must not be read one by one.
  if (path === "~" || !privateDataAt(path)) {
    return [path.startsWith("~/.") ? "homeFile" : "neutral"];
  }
  return path.endsWith("history") ? ["privateData", "traces"] : ["privateData"];
}
