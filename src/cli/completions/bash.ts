import { quote } from "../../text/escape.ts";
import { type Candidates, type Level } from "./tree.ts";

/** A script for bash 3.2 and later. It does not need the bash-completion package. */
export function bashCompletions(levels: readonly Level[]): string {
  const paths = levels.slice(1).map(({ path }) => quote(path.join(" ")));
  return `# bash completion for plugfence

_plugfence() {
  local current=\${COMP_WORDS[COMP_CWORD]} previous=\${COMP_WORDS[COMP_CWORD - 1]}
  local command='' word flags='' words='' paths=''
  # Bash splits --flag=value into three words.
  if [[ $current == = ]]; then current=''; fi
  if [[ $previous == = ]]; then previous=\${COMP_WORDS[COMP_CWORD - 2]}; fi
  for word in "\${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    case "\${command:+$command }$word" in
      ${paths.join(" | ")}) command="\${command:+$command }$word" ;;
      *) break ;;
    esac
  done
  case "$command" in
${levels.map(describeLevel).join("\n")}
  esac
  if [[ $current == -* ]]; then words=$flags paths=''; fi
  COMPREPLY=()
  while IFS= read -r word; do COMPREPLY+=("$word"); done < <(
    compgen -W "$words" -- "$current"
    if [[ $paths ]]; then compgen -f -- "$current"; fi
  )
}

complete -o filenames -F _plugfence plugfence
`;
}

function describeLevel({ path, flags, subcommands, operands }: Level): string {
  const words = [...subcommands.map(({ name }) => name), ...operands.words];
  return [
    `    ${quote(path.join(" "))})`,
    `      flags=${quote(flags.flatMap(({ names }) => names).join(" "))}`,
    `      case "$previous" in`,
    ...flags.flatMap(({ names, value }) =>
      value ? `        ${names.join(" | ")}) ${offer(value)} ;;` : []
    ),
    `        *) ${offer({ words, paths: operands.paths })} ;;`,
    `      esac`,
    `      ;;`,
  ].join("\n");
}

function offer({ words, paths }: Candidates): string {
  return `words=${quote(words.join(" "))}${paths ? " paths=1" : ""}`;
}
