import type { Language } from "../extraction.ts";
import { startsWithCommand } from "./commands.ts";

/** What a fence holds: code, a terminal session, or text that may have commands among it. */
type FenceContent = Language | "session" | "text";

const LABELS: [FenceContent, string][] = [
  ["shell", "sh bash zsh shell ksh dash fish shellscript shell-script !"],
  ["session", "console terminal shell-session shellsession sh-session bash-session"],
  ["python", "python python3 python2 py py3 ipython pycon"],
  ["javascript", "javascript js node nodejs mjs cjs jsx"],
  ["typescript", "typescript ts tsx mts deno"],
  ["other", "powershell pwsh ps ps1 posh bat batch cmd dos applescript osascript vbs vbscript"],
  ["other", "ruby rb perl php lua"],
];
const CONTENT_BY_LABEL = new Map(
  LABELS.flatMap(([content, labels]) => labels.split(" ").map((label) => [label, content])),
);

const PROMPT =
  /^[ \t]{0,16}(?:\([\w.-]{1,30}\) )?(?:[\w.-]{1,30}@[\w.-]{1,40}[: ][^\s$#%]{0,60} ?[$#%]|[$%❯➜]) /;
const ANY_PROMPT = new RegExp(PROMPT.source.replace("^", "(?:^|\\n)"));
const PYTHON_PROMPT = /^[ \t]{0,16}(?:>>>|\.\.\.)(?: |$)/;
const PYTHON_START =
  /^(?:import [\w.]{1,60}(?:$|[,;]| as )|from [\w.]{1,60} import |def \w{1,60}\()/m;
const JAVASCRIPT_START =
  /^(?:(?:const|let|var) [^\n=]{1,80} = |import [^\n]{1,120} from ["']|require\()/m;

/** Decides by the label, and by the code itself where the label says nothing. */
export function classifyFence(info: string, code: string): FenceContent {
  const label = /^[{.]{0,2}([\w!+-]{0,30})/.exec(info)![1].toLowerCase();
  const labelled = CONTENT_BY_LABEL.get(label);
  if (labelled) return labelled;
  if (!["", "text", "txt", "plain", "plaintext", "code"].includes(label)) return "text";
  const program = guessProgram(code);
  if (program) return program;
  const first = /^[ \t]{0,40}(?:#!.*|[^#\s].*)/m.exec(code)?.[0] ?? "";
  if (PROMPT.test(first)) return "session";
  return /^#!.{0,30}sh\b/.test(first) || startsWithCommand(first.trim()) ? "shell" : "text";
}

export function guessProgram(code: string): "python" | "javascript" | undefined {
  if (PYTHON_START.test(code)) return "python";
  return JAVASCRIPT_START.test(code) ? "javascript" : undefined;
}

/** Removes the indentation and quotation marks that a list or a block quote puts on each line. */
export function unindent(code: string): string {
  const margin = /^(?:[ \t]{0,16}>(?!>>)){0,8}[ \t]{0,40}/.exec(code)![0];
  if (margin === "") return code;
  const bare = margin.trimEnd();
  return code.split("\n").map((line) => {
    if (line.startsWith(margin)) return line.slice(margin.length);
    return line.startsWith(bare) ? line.slice(bare.length) : line;
  }).join("\n");
}

/**
 * Keeps what is typed in a terminal session. A line without a prompt is output, unless it
 * continues a command or reads as one: a prompt on one line must not hide the next.
 */
export function withoutPrompts(code: string, isSession: boolean): string {
  if (!isSession && !ANY_PROMPT.test(code)) return code;
  let continued = false;
  return code.split("\n").map((line) => {
    const typed = line.replace(PROMPT, "").replace(/^> /, "");
    const kept = continued || typed !== line || startsWithCommand(line.trim());
    continued = kept && /[\\|&]$/.test(line.trimEnd());
    return kept ? typed : "";
  }).join("\n");
}

/** What is typed to Python within a terminal session, if anything. Other lines are left empty. */
export function typedPython(session: string): string | undefined {
  if (!session.includes(">>> ")) return undefined;
  const typed = session.split("\n")
    .map((line) => PYTHON_PROMPT.test(line) ? line.replace(PYTHON_PROMPT, "") : "").join("\n");
  // Other programs have this prompt too.
  return PYTHON_START.test(typed) ? typed : undefined;
}

/** Keeps what is typed in an interactive Python session. */
export function withoutPythonPrompts(code: string): string {
  if (!code.trimStart().startsWith(">>> ")) return code;
  return code.split("\n").map((line) => line.replace(PYTHON_PROMPT, "")).join("\n");
}
