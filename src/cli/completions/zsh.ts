import { quote } from "../../text/escape.ts";
import { type Candidates, type Flag, type Level } from "./tree.ts";

/** A script that works both from a folder on `fpath` and when it is sourced. */
export function zshCompletions(levels: readonly Level[]): string {
  return `#compdef plugfence

${levels.map(describeLevel).join("\n\n")}

if [[ $funcstack[1] == _plugfence ]]; then _plugfence "$@"; else compdef _plugfence plugfence; fi
`;
}

function describeLevel({ path, flags, subcommands, operands }: Level): string {
  const name = ["_plugfence", ...path].join("_");
  const specs = flags.flatMap(describeFlag);
  if (subcommands.length === 0) {
    // An operand with nothing to offer would keep zsh from offering the flags.
    const rest = operands.paths || operands.words.length > 0 ? [`*: :${action(operands)}`] : [];
    return `${name}() {\n  _arguments ${join([...specs, ...rest])}\n}`;
  }
  return `${name}() {
  local state line
  local -a choices=(${join(subcommands.map(({ name, summary }) => `${name}:${summary}`))})
  _arguments -C ${join([...specs, "1: :->command", "*:: :->rest"])}
  case $state in
    command) _describe command choices ;;
    rest) (( $+functions[${name}_$words[1]] )) && ${name}_$words[1] ;;
  esac
}`;
}

function describeFlag({ names, summary, repeatable, value }: Flag): string[] {
  const description = `[${summary.replace(/[\\[\]:]/g, "\\$&")}]`;
  return names.map((name) => {
    const equals = value && name.startsWith("--") ? "=" : "";
    return `${repeatable ? "*" : ""}${name}${equals}${description}${
      value ? `: :${action(value)}` : ""
    }`;
  });
}

function action({ words, paths }: Candidates): string {
  return paths ? "_files" : words.length > 0 ? `(${words.join(" ")})` : " ";
}

function join(words: readonly string[]): string {
  return words.map((word) => `\\\n    ${quote(word)}`).join(" ");
}
