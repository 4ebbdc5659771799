import type { Candidates, Flag, Level } from "./tree.ts";

/** A script for fish 3 and later. */
export function fishCompletions(levels: readonly Level[]): string {
  const paths = levels.slice(1).map(({ path }) => quote(path.join(" ")));
  return `# fish completion for plugfence

function __plugfence_is_at
    set -l path
    for word in (commandline -opc)[2..]
        contains -- (string join -- ' ' $path $word) ${paths.join(" ")}; or break
        set -a path $word
    end
    test "$path" = "$argv"
end

complete -c plugfence -f
${levels.flatMap(describeLevel).join("\n")}
`;
}

function describeLevel({ path, flags, subcommands, operands }: Level): string[] {
  const start = `complete -c plugfence -n ${quote(["__plugfence_is_at", ...path].join(" "))}`;
  return [
    ...subcommands.map(({ name, summary }) => `-a ${name} -d ${quote(summary)}`),
    ...operands.paths || operands.words.length > 0 ? [offer(operands)] : [],
    ...flags.map(describeFlag),
  ].map((rest) => `${start} ${rest}`);
}

function describeFlag({ names, summary, value }: Flag): string {
  const switches = names.map((name) =>
    name.replace(/^--?/, (dashes) => dashes === "-" ? "-s " : "-l ")
  );
  return [...switches, ...value ? ["-r", offer(value)] : [], "-d", quote(summary)].join(" ");
}

function offer({ words, paths }: Candidates): string {
  return paths ? "-F" : `-f -a ${quote(words.join(" "))}`;
}

function quote(text: string): string {
  return `'${text.replace(/[\\']/g, "\\$&")}'`;
}
