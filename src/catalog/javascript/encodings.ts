import { argument, type Call, each, type Model } from "../../flow/dialect.ts";
import type { Encoding } from "../../flow/effects.ts";
import { itemsOf } from "../../flow/heap.ts";
import { concat, derive, NOTHING, text, textOf, type Value } from "../../flow/value.ts";
import { fixedText } from "../shared/strings.ts";
import { callBack } from "./calls.ts";

const ENCODINGS = new Map<string, Encoding>([
  ["base64", "base64"],
  ["base64url", "base64"],
  ["hex", "hex"],
]);

function decoding(encoding: Encoding): Model {
  return (call) => {
    const decoded = call.effects.decode(argument(call, 0), encoding);
    callBack(call, [NOTHING, decoded]);
    return decoded;
  };
}

/** Any other wide character may be two letters in one. */
function isPlainOrInvisible(code: number): boolean {
  return code >= 0 && (code < 256 || /[\p{Cf}\p{Z}\uFFFD]/u.test(String.fromCharCode(code)));
}

function fromCharacterCodes({ args, effects }: Call): Value {
  const codes = args.map((code) => Number(fixedText(code) ?? NaN));
  // One or two fixed codes stand for a character that is hard to type.
  if (codes.length <= 2 && codes.every(isPlainOrInvisible)) {
    return text(String.fromCharCode(...codes));
  }
  if (codes.some((code) => !(code >= 0 && code < 256))) {
    return effects.decodeCharacters(derive(...args));
  }
  const hex = codes.map((code) => code.toString(16).padStart(2, "0")).join("");
  return effects.decode(text(hex), "hex");
}

function bufferFrom(call: Call): Value {
  const data = argument(call, 0);
  const encoding = ENCODINGS.get(textOf(argument(call, 1)));
  if (encoding) return call.effects.decode(data, encoding);
  const codes = data.texts.length === 0 && itemsOf(data);
  return codes && codes.length > 2 && codes.every((code) => fixedText(code) !== undefined) &&
      call.effects.isFirstParty
    ? fromCharacterCodes({ ...call, args: codes })
    : concat([data]);
}

export const ENCODING_MODELS: readonly [string, Model][] = [
  ["btoa", (call) => call.effects.encode(argument(call, 0), "base64")],
  ["atob", decoding("base64")],
  ...each("", "decodeURIComponent decodeURI unescape", decoding("url")),
  ...each(
    "zlib.",
    "inflate inflateSync inflateRawSync gunzip gunzipSync unzipSync brotliDecompressSync",
    decoding("compressed"),
  ),
  ["crypto.createDecipheriv().update", decoding("encrypted")],
  ["crypto.createCipheriv().update", (call) => call.effects.encode(argument(call, 0), "encrypted")],
  ...each("String.", "fromCharCode fromCodePoint", fromCharacterCodes),
  ...each("", "Buffer.from Buffer Uint8Array Uint8Array.from", bufferFrom),
  ...each<Model>(
    "",
    "TextDecoder().decode TextEncoder().encode",
    (call) => concat([argument(call, 0)]),
  ),
];

export const ENCODING_METHODS: readonly [string, Model][] = [
  ["toString", ({ receiver, args: [format = NOTHING], effects }) => {
    const encoding = ENCODINGS.get(textOf(format));
    return encoding ? effects.encode(receiver, encoding) : concat([receiver]);
  }],
];
