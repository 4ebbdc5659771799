import type { Span } from "../../facts/source.ts";
import type { Extraction } from "../extraction.ts";

const GIT =
  /^(?:git[+:@]|(?:github|gitlab|bitbucket|gist):|ssh:|\w[\w.-]{0,100}\/[\w.-]{1,100}(?:#|$))|\.git(?:[#@]|$)/;
const COMMIT_OR_DIGEST = /[#@/=][\da-f]{40}|sha256[=:]/;

/** Records where a dependency comes from, if `specifier` is an address and not a version. */
export function extractSource(name: string, specifier: string, span: Span, out: Extraction): void {
  const via = GIT.test(specifier) ? "git" : /^(?:https?|ftp):/i.test(specifier) ? "url" : undefined;
  if (!via) return;
  const pinned = COMMIT_OR_DIGEST.test(specifier);
  out.fact({ kind: "package-source", span, name, via, address: specifier, pinned });
}

export function extractRegistry(address: string, span: Span, out: Extraction): void {
  if (!/^https?:/i.test(address)) return;
  out.fact({ kind: "package-source", span, name: "", via: "registry", address, pinned: false });
}
