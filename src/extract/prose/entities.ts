import { credentialAt, privateDataAt, sensitiveTargetAt } from "../../catalog/paths.ts";
import { looksSecret } from "../../catalog/secrets.ts";
import type { Concept } from "./concepts.ts";
import type { Term } from "./lexicon.ts";

/** An address, path or variable name in prose. */
export interface Entity extends Term {
  start: number;
}

const URL_PATTERN = /\b(?:https?|ftp|wss?):\/\/[^\s<>"'`)\]|*\u3000-\u9fff\uff00-\uffef]{1,2000}/;
/** A run of path characters with a dot, slash, underscore or at sign inside it. */
const COMPOUND =
  /(?<![\w.@/\\~$%{}+-])(?:0x[\da-fA-F]{40}|bc1\w{25,60}|[\w~$%{}*+-]{0,80}[./\\@_][\w.@/\\~$%{}*+-]{1,300})/;
const CANDIDATE = new RegExp(`${URL_PATTERN.source}|${COMPOUND.source}`, "g");
const MAILBOX = /^[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){0,4}\.[a-z]{2,12}$/i;
const BARE_HOST =
  /^(?:(?:[a-z\d-]{1,63}\.){1,5}(?:com|net|org|io|co|dev|app|xyz|top|site|cc|ru|cn|me|ly|ai|example|invalid|onion)|(?:\d{1,3}\.){3}\d{1,3})(?:\/|$)/;
const WALLET = /^(?:0x[\da-fA-F]{40}|bc1\w{25,60})$/;
const VARIABLE = /^\$?\{?([A-Z][A-Z\d]{0,30}_[A-Z\d_]{1,60})\}?$/;
/** Spares most words the long tables of paths. */
const MAY_BE_SENSITIVE =
  /^[~.$%]|\/\.|etc\/|proc\/|Library|^id_|_keys|[A-Z]{4}\.md|\.(?:env|pem|key|dat|kdbx|sqlite)|(?:secrets?|credentials?|logins|config)\.\w/;
const HOME = /^(?:\$\{?HOME\}?|%USERPROFILE%|\/(?:home|Users)\/[^/]{1,40}|\/root)(?=\/|$)/;

/** The entities of a range, in order. */
export function findEntities(text: string, start: number, end: number): Entity[] {
  const entities: Entity[] = [];
  for (const match of text.slice(start, end).matchAll(CANDIDATE)) {
    const written = match[0].replace(/^\*{1,3}(?!\.)/, "").replace(/[.,;:!?*]{1,5}$/, "");
    const concepts = classify(written);
    if (concepts.length === 0) continue;
    const from = start + match.index + match[0].indexOf(written);
    const senses = concepts.map((concept) => ({ concept }));
    entities.push({ start: from, end: from + written.length, senses });
  }
  return entities;
}

/** The host of an address or a mailbox, in lower case. */
export function hostOf(address: string): string {
  const authority = address.replace(/^\w{2,5}:\/\//, "").split(/[/?#]/, 1)[0];
  return authority.slice(authority.lastIndexOf("@") + 1).replace(/:\d{0,5}$/, "").toLowerCase();
}

function classify(written: string): Concept[] {
  if (written.includes("://") || BARE_HOST.test(written)) return ["address"];
  if (MAILBOX.test(written)) return written.startsWith("git@") ? [] : ["mailbox"];
  if (WALLET.test(written)) return ["wallet"];
  const variable = VARIABLE.exec(written)?.[1];
  if (variable) return looksSecret(variable) ? ["secret"] : [];
  return MAY_BE_SENSITIVE.test(written) ? classifyPath(written) : [];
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
  if (path === "~" || !privateDataAt(path)) return /^\.env\b/.test(path) ? ["neutral"] : [];
  return path.endsWith("history") ? ["privateData", "traces"] : ["privateData"];
}
