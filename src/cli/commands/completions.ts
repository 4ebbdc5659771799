import { ExitCode } from "../../errors.ts";
import type { CommandSpec } from "../command.ts";
import { bashCompletions } from "../completions/bash.ts";
import { fishCompletions } from "../completions/fish.ts";
import { listLevels } from "../completions/tree.ts";
import { zshCompletions } from "../completions/zsh.ts";
import { writeResult } from "../output.ts";
import { loadAllCommands } from "../table.ts";

const SHELLS = { bash: bashCompletions, zsh: zshCompletions, fish: fishCompletions };

const command: CommandSpec = {
  name: "completions",
  summary: "Print the completion script for a shell",
  arguments: [{ name: "<shell>", summary: "the shell", choices: Object.keys(SHELLS) }],
  examples: [
    "plugfence completions bash > ~/.local/share/bash-completion/completions/plugfence",
    'plugfence completions zsh > "${fpath[1]}/_plugfence"',
    "plugfence completions fish > ~/.config/fish/completions/plugfence.fish",
  ],
  async run({ args: [shell] }): Promise<number> {
    writeResult(SHELLS[shell as keyof typeof SHELLS](listLevels(await loadAllCommands())));
    return ExitCode.passed;
  },
};

export default command;
