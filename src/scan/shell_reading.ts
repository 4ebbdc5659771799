// To a Unix shell a carriage return or a byte-order mark is a letter like any other. So it ends no
// comment, a `#` after it starts none, and a backslash before it joins no lines.

/** Stands for a carriage return, which the grammar takes for a blank. */
const RETURN = "\u240d";
const LONE_RETURN = /\r(?!\n)/g;
/** An option or an operator starts no command, so such a line hides nothing by being joined. */
const FALSE_JOIN = /\\\r(?=\n(?![ \t]*[-|&<>]))/g;
const ACTIVE_COMMENT = /^#[^\n]*(?:[;&|<`'"]|\$[({])/;

/** What a Unix shell finds in a script, if it may run more than an editor shows. */
export function unixReading(raw: string, isMarked: boolean): string | undefined {
  // The marked word is a command that is not found, and so starts no program.
  let text = isMarked && ACTIVE_COMMENT.test(raw) ? `: \ufffd${raw}` : raw;
  if (text.includes("\r")) {
    // A here-document ends only at a line that ends as its first line did.
    const returns = text.includes("<<") && hasMixedLineEnds(text) ? /\r/g : LONE_RETURN;
    text = text.replace(FALSE_JOIN, RETURN.repeat(2)).replace(returns, RETURN);
  }
  return text === raw ? undefined : text;
}

/** No editor saves a file so. */
export function hasMixedLineEnds(raw: string): boolean {
  return raw.includes("\r") && /\r(?!\n)|(?<!\r)\n/.test(raw);
}
