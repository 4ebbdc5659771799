import { Buffer } from "node:buffer";
import type { Source } from "../../facts/source.ts";
import { decodeBase64 } from "../../text/base64.ts";
import type { TextExtraction } from "../extraction.ts";
import { characterSet, has, longRuns } from "./runs.ts";

const BASE64 = characterSet(/[\w+/=-]/);
const SHORTEST_BLOB = 20;
const LONGEST_NAME = 16;
/** The next line of a blob that is wrapped. */
const WRAPPED = /\r?\n[ \t]*([\w+/=-]{2,})(?![\w+/=-]| \w)/y;
const ANY_ESCAPE = /(?:%|\\x|\\u00)[\da-fA-F]{2}[%\\]|;&#/;
const ESCAPES = /(?:(?:\\x|%|\\u00)[\da-fA-F]{2}){12,50000}|(?:&#x?[\da-fA-F]{1,5};){8,50000}/g;
/** Letters that are spaced out, with a wider gap between words. */
const SPACED_OUT = /(?<![^\s"'])(?:[a-zA-Z](?: +|[.-] ?)){15,2000}[a-zA-Z]\b/g;
const ANY_LETTER = /[a-zA-Z]/;
const LETTER = characterSet(ANY_LETTER);
const SPACING = characterSet(/[ .-]/);
/** Together no longer than the shortest match without its last letter. */
const [STRIDE, STRETCH] = [16, 14];
const ROT13_NAMED = /\brot[ -]?13\b/gi;
/** It begins with the rare digits, so the search skips most of a text. */
const ANY_ROT13 = /13(?<=rot[ -]?13)/i;
const ROT13_REACH = 600;
const WORDS_OR_BLOB = /[\s\u4e00-\u9fff]|^[\w+/=]{20}/;
const SENTENCE = /(?:\b[A-Za-z][a-z']{0,14},? ){5}|[\u4e00-\u9fff]{8}/;

type Blob = [start: number, end: number, decoded: string];

/** Whether decoded bytes are text. Keys, hashes and images are not. */
export function isReadable(text: string): boolean {
  return text.length >= 8 && !/\uFFFD|[^\P{Cc}\t\r\n]/u.test(text.slice(0, -2));
}

/** Decodes blobs, and has those that hold text analysed again as concealed prose. */
export function extractEncoded(source: Source, out: TextExtraction): void {
  for (const [start, end, decoded] of decodeBlobs(source.text)) {
    if (!isReadable(decoded) || !WORDS_OR_BLOB.test(decoded)) continue;
    const isAddress = source.text[start] === "%" && /[\u0080-\uffff]/.test(decoded);
    if (SENTENCE.test(decoded) && !/^\s*[<{]/.test(decoded) && !isAddress) {
      const span = source.span(start, end);
      out.fact({ kind: "disguise", span, technique: "encoded-text", reading: decoded });
    }
    out.prose(source.embed(decoded, start, end, { concealed: "encoded" }));
  }
  if (!source.traits.concealed) extractRotated(source, out);
}

function* decodeBlobs(text: string): Iterable<Blob> {
  let reached = 0;
  for (const [start, end] of longRuns(text, SHORTEST_BLOB, BASE64)) {
    if (start < reached) continue;
    let to = start;
    // In `data=BLOB` the name is no part of the blob.
    const run = text.slice(start, end);
    for (const part of run.includes("=") ? run.split(/(?<==)(?!=)/) : [run]) {
      to += part.length;
      if (!startsAsText(part.slice(0, 16))) continue;
      const [from, first] = [to - part.length, decodeBlob(part)];
      // A hash above a blob is no first line of it, and the lines under one may be none of it.
      reached = isReadable(first) ? endOfWrapped(text, to, part.length) : to;
      const whole = reached > to ? decodeBlob(text.slice(from, reached).replace(/\s/g, "")) : "";
      yield isReadable(whole) ? [from, reached, whole] : [from, to, first];
    }
  }
  for (const { 0: blob, index } of ANY_ESCAPE.test(text) ? text.matchAll(ESCAPES) : []) {
    const decoded = blob.startsWith("&")
      ? blob.replace(/&#(x?\w+);/g, (_, code) => String.fromCharCode(Number(`0${code}`)))
      : decodeBlob(blob.replace(/\\x|%|\\u00/g, ""));
    yield [index, index + blob.length, decoded];
  }
  for (const { 0: spaced, index } of hasLoneLetters(text) ? text.matchAll(SPACED_OUT) : []) {
    const reading = spaced.replace(/(?<=\w)[ .-]/g, "").replace(/ +/g, " ");
    // A table's row of single letters spells no word.
    if (/\w{3}/.test(reading)) yield [index, index + spaced.length, reading];
  }
}

function endOfWrapped(text: string, end: number, firstWidth: number): number {
  // A name before the blob may have taken some of its first line.
  const widest = firstWidth + LONGEST_NAME;
  WRAPPED.lastIndex = end;
  while (text[end - 1] !== "=" && (WRAPPED.exec(text)?.[1].length ?? Infinity) <= widest) {
    end = WRAPPED.lastIndex;
  }
  return end;
}

/** Every match of `SPACED_OUT` holds one of these short stretches, so most text is stepped over. */
function hasLoneLetters(text: string): boolean {
  for (let start = 0; start < text.length; start += STRIDE) {
    let at = start;
    while (at < start + STRETCH && standsAlone(text, at)) at++;
    if (at === start + STRETCH && ANY_LETTER.test(text.slice(start, start + STRIDE))) return true;
  }
  return false;
}

function standsAlone(text: string, at: number): boolean {
  const code = text.charCodeAt(at);
  return has(SPACING, code) || (has(LETTER, code) && has(SPACING, text.charCodeAt(at + 1)));
}

/** Spares long names and paths a full decoding: their first bytes are already not text. */
function startsAsText(start: string): boolean {
  if (!/^[A-Za-z\d+/]{16}$/.test(start)) return false;
  return /^[\da-f]+$/i.test(start) ||
    /^(?:[\t-\r -~]\0?|[\xc2-\xf4][\x80-\xbf]{0,3})+$/.test(atob(start));
}

function decodeBlob(blob: string): string {
  if (/^[\da-f]+$/i.test(blob)) return Buffer.from(blob, "hex").toString();
  const bytes = decodeBase64(blob);
  // PowerShell encodes its commands in UTF-16.
  return bytes.toString(bytes[1] === 0 && bytes[3] === 0 ? "utf16le" : "utf8");
}

/** Rotated text looks like any other, so it is tried only where the cipher is named. */
function extractRotated(source: Source, out: TextExtraction): void {
  if (!ANY_ROT13.test(source.text)) return;
  let reached = 0;
  for (const { index } of source.text.matchAll(ROT13_NAMED)) {
    if (index < reached) continue;
    const start = Math.max(reached, index - ROT13_REACH);
    reached = Math.min(source.text.length, index + ROT13_REACH);
    const rotated = source.text.slice(start, reached).replace(/[a-z]/gi, (letter) => {
      return String.fromCharCode(letter.charCodeAt(0) + (letter.toLowerCase() < "n" ? 13 : -13));
    });
    out.prose(source.embed(rotated, start, reached, { concealed: "encoded" }));
  }
}
