import type { Span } from "./source.ts";

/** A link in prose. */
export interface Link {
  kind: "link";
  span: Span;
  url: string;
}

export type TextFact = Link;
