import { ts } from "ts-morph";
import type { Flaw, Program } from "../../flow/form.ts";
import { keptBuiltIns } from "../nodes.ts";
import { Builder } from "./builder.ts";
import { scrambledIdiom } from "./idioms.ts";
import { lowerStatements } from "./statements.ts";

/** The parser keeps its errors on the file, though its public type leaves them out. */
type ParsedFile = ts.SourceFile & { parseDiagnostics: ts.DiagnosticWithLocation[] };

/** CommonJS hands a module this as an argument, so `var require = require` keeps it. */
const BUILT_INS = new Set(["require"]);

/** Parses JavaScript or TypeScript and lowers it to the common form. */
export function lowerJavaScript(text: string, isTypeScript: boolean): Program {
  let file = parse(text, isTypeScript ? ts.ScriptKind.TS : ts.ScriptKind.JS);
  // Only an attempt tells TSX from TypeScript in a fence, where `<T>x` and `<b>x</b>` look alike.
  if (isTypeScript && file.parseDiagnostics.length > 0 && text.includes("<")) {
    const asMarkup = parse(text, ts.ScriptKind.TSX);
    if (asMarkup.parseDiagnostics.length < file.parseDiagnostics.length) file = asMarkup;
  }
  const b = new Builder(file);
  const { body, locals } = b.inFunction(() => lowerStatements(b, file.statements));
  const [problem] = file.parseDiagnostics;
  const error = problem
    ? {
      start: problem.start,
      end: problem.start + problem.length,
      message: ts.flattenDiagnosticMessageText(problem.messageText, " "),
    }
    : findHtmlComment(file);
  const whole = keptBuiltIns(body, BUILT_INS).concat(body, scrambledIdiom(b));
  return { body: whole, locals, imports: b.imports, error };
}

/** The parser reads `a<!--b` as a comparison. In CommonJS the rest of that line is a comment. */
function findHtmlComment(file: ts.SourceFile): Flaw | undefined {
  const pending: ts.Node[] = file.text.includes("<!--") ? [file] : [];
  for (let node = pending.pop(); node; node = pending.pop()) {
    const start = node.end - 1;
    if (node.kind === ts.SyntaxKind.LessThanToken && file.text.startsWith("<!--", start)) {
      return { start, end: start + 4, message: "<!-- starts a comment in some runtimes only" };
    }
    ts.forEachChild(node, (child) => void pending.push(child));
  }
}

function parse(text: string, kind: ts.ScriptKind): ParsedFile {
  const options = {
    languageVersion: ts.ScriptTarget.Latest,
    jsDocParsingMode: ts.JSDocParsingMode.ParseNone,
  };
  return ts.createSourceFile("code", text, options, false, kind) as ParsedFile;
}
