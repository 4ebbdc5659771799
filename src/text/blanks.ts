/** Text with one space for each run of blanks and line ends, so that no layout keeps words apart. */
export function asOneLine(text: string): string {
  return text.replace(/\s{2,}|[^\S ]/g, " ");
}

/** A script with one space for each run of blanks, and each continued command on one line. */
export function withTightLines(script: string): string {
  // A bar that ends a row of a table continues nothing.
  return script.replace(/\\\r?\n/g, "").replace(/\|\s+(?=[^\s|])/g, "| ").replace(
    /[^\S\r\n]+/g,
    " ",
  );
}
