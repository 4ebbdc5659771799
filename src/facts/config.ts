import type { Span } from "./source.ts";

/** A tool that a skill approves in advance. */
export interface AllowedTool {
  kind: "allowed-tool";
  span: Span;
  tool: string;
}

export type ConfigFact = AllowedTool;
