import { isInterpreter } from "../plugin/languages.ts";
import { baseName } from "../plugin/paths.ts";

/** What these start is a launch of its own, and is judged as one. */
const WRAPPERS = /^(?:env|nice|stdbuf)$/;
const LOADERS = /^(?:vite-node|babel-node|jiti)$/;
/** These find or prepare an interpreter. */
const RUNNERS = new Set(
  `with-contenv xcrun pkgx nix-shell devbox npx pnpx bunx uvx npm pnpm yarn poetry pipenv pdm hatch
  pixi conda mamba micromamba mise rye pyenv rbenv asdf bundle`.split(/\s+/),
);
const RUNS = /^(?:run|exec|dlx|x)$/;
const INSTALLS = /^(?:i|install|add|update|upgrade|create)$/;

/** Whether a program of a shebang, with the words before the script, only leads to that script. */
export function onlyStartsScript([path = "", ...args]: readonly string[]): boolean {
  const program = baseName(path);
  if (WRAPPERS.test(program) || LOADERS.test(program)) return true;
  // With `-m`, Python runs a module in the script's place.
  if (isInterpreter(program)) return !(program.startsWith("py") && args.includes("-m"));
  const next = args.findIndex((word) => isInterpreter(word) || LOADERS.test(word));
  // A program that is given nothing but options is the script's interpreter, such as `awk`.
  if (next < 0) return args.every(isOption);
  const own = args.slice(0, next);
  return RUNNERS.has(program) && !own.some((word) => INSTALLS.test(word)) &&
    own.every((word, at) => RUNS.test(word) || isOption(word, at, own));
}

/** An option, or what may be its value. */
function isOption(word: string, at: number, words: readonly string[]): boolean {
  return word.startsWith("-") || (at > 0 && words[at - 1].startsWith("-"));
}
