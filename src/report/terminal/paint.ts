import type { Severity } from "../../scan/result.ts";
import type { Verdict } from "../summary.ts";

const CODES = {
  bold: "1",
  dim: "2",
  gutter: "34",
  critical: "1;31",
  high: "31",
  medium: "33",
  low: "36",
  FAIL: "1;31",
  C: "1;31",
  incomplete: "1;35",
  B: "1;33",
  A: "1;32",
} satisfies Record<Severity | Verdict | "bold" | "dim" | "gutter", string>;

export type Tone = keyof typeof CODES;

/** Colours text by what it means. */
export type Paint = (tone: Tone | undefined, text: string) => string;

export function createPaint(color: boolean): Paint {
  return (tone, text) => color && tone && text ? `\x1b[${CODES[tone]}m${text}\x1b[0m` : text;
}
