import { extractConfig } from "../extract/config/mod.ts";
import { isDeclared } from "../extract/config/placement.ts";
import { extractData, extractMarkdown } from "../extract/markdown/mod.ts";
import type { Source } from "../facts/source.ts";
import type { Steps } from "../steps.ts";
import type { Analysis } from "./analysis.ts";
import { shebangCommand } from "./shebang.ts";

/** Hands a file to the extractor for its kind. */
export function* extractFile(path: string, analysis: Analysis): Steps {
  const file = analysis.reader.read(path);
  if (!file) return;
  const { kind, source, second } = file;
  if (kind.type === "media") return void analysis.media.set(path, kind.reason);
  if (kind.type === "opaque") {
    analysis.gap(
      source.span(),
      `compiled code (${kind.format}) cannot be read`,
      "partial",
      "unparsed",
    );
    return analysis.fact({ kind: "opaque-file", span: source.span(), format: kind.format });
  }
  analysis.analyzed.set(path, { isCode: kind.type === "code" });
  if (source.text.startsWith("#!")) extractShebang(source, analysis);
  if (second && kind.type !== "code") {
    (kind.type === "prose" ? extractMarkdown : extractData)(second, analysis);
  }
  switch (kind.type) {
    case "code":
      if (kind.language === "other") {
        analysis.gap(source.span(), `${kind.name} gets only the text rules`, "partial", "unparsed");
      }
      return analysis.program(kind.language, file);
    case "prose":
      analysis.reach.addDocument(path);
      return extractMarkdown(source, analysis);
    case "config":
      return analysis.isFirstParty(path) ? yield* extractConfig(source, analysis) : undefined;
    case "data":
      if (isDeclared(path, analysis.plugin)) return yield* extractConfig(source, analysis);
      analysis.reach.addDocument(path);
      return extractData(source, analysis);
  }
}

function extractShebang(source: Source, analysis: Analysis): void {
  const command = shebangCommand(source);
  if (command) analysis.code("shell", command);
  analysis.runFiles.mayLoadByName(source.file);
}
