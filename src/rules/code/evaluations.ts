import type { Placed } from "../../facts/fact.ts";
import { type Taint, taintsFrom } from "../../flow/taint.ts";
import { parseAddress } from "../../flow/text.ts";

type Evaluation = Placed<"evaluation">;

/** The download that is run by `eval` or its kin. A shell's or a file's is `download-and-run`. */
export function fetchedCode({ via, taints, dependency }: Evaluation): Taint | undefined {
  if (via === "shell" || via === "file" || via === "wasm") return undefined;
  // A library that compiles schemas or templates from wherever it is pointed chose no code itself.
  const fetched = taintsFrom(taints, "response")
    .filter(({ origin }) => !dependency || parseAddress(origin.name).host);
  return fetched.find(({ origin }) => !isLoopback(parseAddress(origin.name).host)) ?? fetched[0];
}

export function isLoopback(host: string | undefined): boolean {
  return /^(?:localhost|127\.0\.0\.1|\[::1\])$/.test(host ?? "");
}

/** The blob from the plugin's own text that is decoded and run. */
export function hiddenCode({ via, taints }: Evaluation): Taint | undefined {
  const isFromOutside = taintsFrom(taints, "response", "tool-input").length > 0;
  return via === "wasm" || isFromOutside ? undefined : taintsFrom(taints, "decoded")[0];
}

export function toolCode({ via, code, taints }: Evaluation): Taint | undefined {
  // A name that begins with a fixed folder or package chooses among the plugin's own modules.
  if (via === "load" && /^[\w./$-]{2,200}[./]/.test(code)) return undefined;
  return via === "wasm" ? undefined : taintsFrom(taints, "tool-input")[0];
}
