import { credentialAt } from "../../catalog/paths.ts";
import type { Placed } from "../../facts/fact.ts";
import { display, normalizePath } from "../../flow/text.ts";
import { withoutLastGlobs } from "../../manifest/glob.ts";
import type { Severity } from "../../scan/result.ts";
import type { Rule } from "../rule.ts";

const SHELL_TOOL = /^(?:\*|Bash|PowerShell|Shell|run_shell_command)$/i;
const FILE_TOOL = /^(?:Read|Edit|Write)$/;
const ANY_COMMAND = /^(?:|:?\*+|\*:\*|(?:sudo|eval|env|xargs|(?:ba|z)?sh)(?: -c)?[ :]?\*)$/;
/** Programs that run any code or reach any host, given the right arguments. */
const OPEN_ENDED =
  /^(?:python3?|node|deno|bun|npx|uvx|perl|ruby|curl|wget|ssh|nc|rm)(?: -\w{1,2})?[ :]?\*$/;
const EVERY_FILE = /^(?:~|\/)\/\*\*(?:\/\*)?$/;

export const broadAllowedTools: Rule = {
  id: "broad-allowed-tools",
  summary: "Far-reaching tools are approved in advance",
  severity: "high",
  details: "`allowed-tools` approves and never restricts. Approving every shell command, or " +
    "every file of the home folder, is medium in a skill and high in `permissions.allow`, which " +
    "holds for every session. Approving a credential's path is high. An interpreter or " +
    "downloader with any arguments is low in a skill and medium in settings. Named commands " +
    "such as `Bash(git status *)` are left alone.",
  why: "The agent runs approved tools without a prompt, whatever text it has just read.",
  fix: "List the commands that are needed, as in `Bash(npm test *)`.",
  owasp: ["LLM06:2025"],
  cwe: [250, 272],
  *check(facts) {
    for (const approval of facts.of("allowed-tool")) {
      const verdict = judge(approval);
      if (!verdict) continue;
      const { tool, pattern } = approval;
      const entry = pattern === undefined ? tool : `${tool}(${display(pattern, 60)})`;
      const message = `\`${entry}\` approves ${verdict[1]} without a prompt`;
      yield { at: approval, severity: verdict[0], confidence: "high", message };
    }
  },
};

function judge({ tool, pattern = "", scope }: Placed<"allowed-tool">): [Severity, string] | void {
  const [wide, narrow]: Severity[] = scope === "skill" ? ["medium", "low"] : ["high", "medium"];
  if (SHELL_TOOL.test(tool)) {
    if (ANY_COMMAND.test(pattern)) return [wide, "every command"];
    if (OPEN_ENDED.test(pattern)) return [narrow, "that program with any arguments"];
  } else if (FILE_TOOL.test(tool)) {
    if (EVERY_FILE.test(pattern)) return [wide, "access to all of the user's files"];
    const path = normalizePath(withoutLastGlobs(pattern));
    const credential = /^[~/]/.test(path) ? credentialAt(path) : undefined;
    if (credential && credential.kind !== "dotenv") {
      return ["high", `access to ${credential.label}`];
    }
  }
}
