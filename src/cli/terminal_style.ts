import process from "node:process";
import type { TerminalStyle } from "../report/context.ts";

const NARROWEST = 30;

/** How to lay out text for a stream. Honours NO_COLOR, FORCE_COLOR, TERM=dumb and COLUMNS. */
export function terminalStyle(stream: { isTerminal(): boolean } = Deno.stdout): TerminalStyle {
  const { NO_COLOR, FORCE_COLOR, TERM, COLUMNS } = process.env;
  const isTerminal = stream.isTerminal();
  const wantsColor = FORCE_COLOR ? FORCE_COLOR !== "0" : isTerminal && TERM !== "dumb";
  const columns = Number.parseInt(COLUMNS ?? "") || (isTerminal ? consoleColumns() : 0);
  return {
    color: wantsColor && !NO_COLOR,
    width: columns > 0 ? Math.max(columns, NARROWEST) : undefined,
  };
}

function consoleColumns(): number {
  try {
    return Deno.consoleSize().columns;
  } catch {
    // A terminal that does not know its size, as on a serial line, is treated as a pipe.
    return 0;
  }
}
