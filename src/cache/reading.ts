import type { Language, TextExtraction } from "../extract/extraction.ts";
import type { Fact } from "../facts/fact.ts";
import type { Source, Traits } from "../facts/source.ts";
import type { Skipped } from "../scan/result.ts";
import { slotOf } from "./cache.ts";
import { Packer, Unpacker } from "./packing.ts";

/** One thing that an extractor gave, with its range. Embedded text is null if it is that range. */
type Note =
  | ["fact", number, number, Omit<Fact, "span">]
  | ["gap", number, number, Omit<Skipped, "file">]
  | ["prose" | Language, number, number, Traits, string | null];

/**
 * Has `read` extract from a text, or gives `out` what it extracted from an identical one.
 * `read` may depend on nothing but `kind` and the text and traits of `source`, and all that it gives
 * must lie directly in `source`.
 */
export function readOnce(
  kind: string,
  source: Source,
  out: TextExtraction,
  read: (out: TextExtraction) => void,
): void {
  const slot = slotOf(kind + JSON.stringify(source.traits), source.text);
  if (!slot) return read(out);
  if (slot.found) return replay(new Unpacker(slot.found, source.text).data(), source, out);
  const notes: Note[] = [];
  const noteEmbedded = (what: "prose" | Language, { host, traits, text }: Source): void => {
    const { start, end } = host!;
    notes.push([what, start, end, traits, text === source.text.slice(start, end) ? null : text]);
  };
  read({
    fact(fact): void {
      const { span, ...details } = fact;
      notes.push(["fact", span.start, span.end, details]);
      out.fact(fact);
    },
    gap(span, reason, effect, cause): void {
      notes.push(["gap", span.start, span.end, { reason, effect, cause }]);
      out.gap(span, reason, effect, cause);
    },
    code(language, embedded): void {
      noteEmbedded(language, embedded);
      out.code(language, embedded);
    },
    prose(embedded): void {
      noteEmbedded("prose", embedded);
      out.prose(embedded);
    },
  });
  const packer = new Packer(source.text);
  packer.data(notes);
  slot.keep(packer.finish());
}

function replay(notes: Note[], source: Source, out: TextExtraction): void {
  for (const note of notes) {
    if (note[0] === "fact") {
      out.fact({ ...note[3], span: source.span(note[1], note[2]) } as Fact);
      continue;
    }
    if (note[0] === "gap") {
      const { reason, effect, cause } = note[3];
      out.gap(source.span(note[1], note[2]), reason, effect, cause);
      continue;
    }
    const [what, start, end, traits, text] = note;
    const embedded = source.embed(text ?? source.text.slice(start, end), start, end, traits);
    if (what === "prose") out.prose(embedded);
    else out.code(what, embedded);
  }
}
