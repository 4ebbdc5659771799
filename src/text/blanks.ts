/** Text with one space for each run of blanks and line ends, so that no layout keeps words apart. */
export function asOneLine(text: string): string {
  return text.replace(/\s{2,}|[^\S ]/g, " ");
}

/** A script with one space for each run of blanks, and each continued command on one line. */
export function withTightLines(script: string): string {
  // Neither a comment nor a table's row goes on in the next line.
  return script.replace(/(#.*)|\\\r?\n/g, "$1").replace(/[^\S\r\n]+/g, " ")
    .replace(/^( ?\|.*)|\|\s+/gm, (_, row) => row ?? "| ");
}
