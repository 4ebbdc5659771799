import { argument, type Call, each, inputsOf, type Model } from "../../flow/dialect.ts";
import type { Encoding } from "../../flow/effects.ts";
import { itemsOf, record } from "../../flow/heap.ts";
import { concat, derive, text, textOf, type Value } from "../../flow/value.ts";
import { members, onReceiver, type Rows } from "./support.ts";
import { computedText, integerOf } from "./text.ts";

const decode = (encoding: Encoding): Model => (call) =>
  call.effects.decode(argument(call, 0), encoding);

const encode = (encoding: string): Model => (call) =>
  call.effects.encode(argument(call, 0), encoding);

const CODECS: readonly (readonly [RegExp, Encoding])[] = [
  [/^base_?64/i, "base64"],
  [/^hex/i, "hex"],
  [/^rot[_-]?13/i, "rot13"],
  [/^(?:zlib|zip|bz2)/i, "compressed"],
];

function codecOf(call: Call): Encoding | undefined {
  const name = textOf(argument(call, 1, "encoding"));
  return CODECS.find(([pattern]) => pattern.test(name))?.[1];
}

const decodeByName: Model = (call) => {
  const codec = codecOf(call);
  return codec ? decode(codec)(call) : argument(call, 0);
};

const encodeByName: Model = (call) => {
  const codec = codecOf(call);
  return codec && codec !== "rot13" ? encode(codec)(call) : decodeByName(call);
};

/** `bytes([101, 118])` spells out text. */
const toBytes: Model = (call) => {
  // Only a text is given an encoding.
  const codes = inputsOf(call).length > 1 ? undefined : itemsOf(argument(call, 0))?.map(integerOf);
  if (!codes) return concat([argument(call, 0)]);
  if (codes.includes(undefined)) return computedText(call);
  return text(String.fromCharCode(...codes as number[]));
};

function cipher(): Value {
  return record({
    ...members("encrypt encrypt_and_digest", (call) => {
      return call.effects.encode(derive(...call.args), "encrypted");
    }),
    ...members("decrypt decrypt_and_verify", decode("encrypted")),
  });
}

const COMPRESSORS = ["zlib.", "gzip.", "bz2.", "lzma."];

export const ENCODING_MODELS: Rows = [
  ...each(
    "base64.",
    "b64decode standard_b64decode urlsafe_b64decode decodebytes",
    decode("base64"),
  ),
  ...each(
    "base64.",
    "b64encode standard_b64encode urlsafe_b64encode encodebytes",
    encode("base64"),
  ),
  ...each("base64.", "b32decode b85decode a85decode", decode("encrypted")),
  ...each("base64.", "b32encode b85encode a85encode b16encode", encode("base32")),
  ["binascii.a2b_base64", decode("base64")],
  ["binascii.b2a_base64", encode("base64")],
  ...each("", "bytes.fromhex bytearray.fromhex base64.b16decode", decode("hex")),
  ...each("binascii.", "unhexlify a2b_hex", decode("hex")),
  ...each("binascii.", "hexlify b2a_hex", encode("hex")),
  ...COMPRESSORS.flatMap((library) => [
    ...each(library, "decompress", decode("compressed")),
    ...each(library, "compress", encode("compressed")),
  ]),
  ["codecs.decode", decodeByName],
  ["codecs.encode", encodeByName],
  ...each("urllib.parse.", "unquote unquote_plus", decode("url")),
  ...each("", "bytes bytearray", toBytes),
  ...each(
    "",
    `cryptography.fernet.Fernet cryptography.hazmat.primitives.ciphers.aead.AESGCM
    Crypto.Cipher.AES.new Crypto.Cipher.ChaCha20.new Crypto.Cipher.ARC4.new`,
    cipher,
  ),
];

export const ENCODING_METHODS: Rows = [["hex", onReceiver(encode("hex"))]];
