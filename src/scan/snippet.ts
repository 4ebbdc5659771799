import type { Span } from "../facts/source.ts";
import { escapeControls } from "../text/escape.ts";
import { maskSecrets } from "../text/mask.ts";
import type { Snippet } from "./result.ts";

const BEFORE = 60;
const WIDTH = 160;
/** Read beyond what is shown, so that a secret which is cut off is still recognised. */
const MARGIN = 200;

/** The first line of a span, cut to a readable length around it. */
export function snippetOf(span: Span): Snippet | undefined {
  const { source: { text }, start, end } = span.source.inFile(span.start, span.end);
  const before = text.slice(Math.max(0, start - BEFORE - MARGIN), start).split("\n").pop()!;
  const [after] = text.slice(start, start + WIDTH + MARGIN).split("\n", 1);
  if (before + after === "") return undefined;

  const masked = maskSecrets(before + after);
  const from = Math.min(maskSecrets(before).length, masked.length);
  const to = Math.max(
    from,
    Math.min(maskSecrets(before + after.slice(0, end - start)).length, masked.length),
  );
  const cutAt = Math.max(0, from - BEFORE);
  const limit = cutAt + WIDTH;
  const lead = (cutAt > 0 ? "…" : "") + printable(masked.slice(cutAt, from));
  const marked = printable(masked.slice(from, Math.min(to, limit)));
  const tail = printable(masked.slice(to, Math.max(to, limit))) +
    (masked.length > limit ? "…" : "");
  return { text: lead + marked + tail, start: lead.length, end: lead.length + marked.length };
}

function printable(text: string): string {
  return escapeControls(text.replaceAll("\t", "  "));
}
