/** Where a command stands in a text. */
interface Command {
  start: number;
  end: number;
}

/** Programs whose names are not everyday words, so that one followed by an argument is a command. */
const DISTINCT_PROGRAMS = `curl wget bash zsh sh nc ncat netcat socat scp rsync sftp ssh chmod chown
  chattr crontab launchctl systemctl schtasks osascript xattr spctl base64 xxd openssl printenv
  nslookup mkfifo mkfs dd rm sudo nohup npx bunx uvx pipx pip pip3 npm pnpm python python3 perl
  powershell pwsh iwr irm iex certutil mshta bitsadmin xmrig unzip tar cp mv ln tee sed`;
/** These count at the start of a line or between backticks, or when shell syntax follows. */
const PLAIN_PROGRAMS =
  `echo printf cat env export eval exec source cd find grep git gh node deno bun
  uv yarn ruby php dig ping mail sendmail zip security defaults alias set unset touch mkdir
  docker kubectl aws gcloud az brew apt apt-get cargo go make open kill killall pkill shred
  history head tail awk ls test claude codex gemini openclaw clawhub cmd reg setx telnet ftp`;

const DISTINCT = DISTINCT_PROGRAMS.split(/\s+/).join("|");
const PLAIN = PLAIN_PROGRAMS.split(/\s+/).join("|");
const SCRIPT = String
  .raw`["']?(?:\.{1,2}|~|\$\{?\w{1,30}\}?|\{baseDir\}|/(?:usr|bin|tmp|opt|var))/\S`;
const COMMAND_START = new RegExp(
  String
    .raw`^(?:[({] ?|\w{1,40}=\S* +)*(?:(?:${DISTINCT}|${PLAIN})(?:\.exe)?[ \t]+\S|` +
    String.raw`${SCRIPT}|\w{1,40}=["']?\$\(|\$\(|:\(\) ?\{)`,
);
const ARGUMENT = String
  .raw`(?:-{1,2}[a-zA-Z0-9]|["'$~<]|\.{0,2}/|\+x|[0-7]{3}\b|if=|https?://|[\w@-]{1,60}[./]\w)`;
const BARE_COMMAND = new RegExp(
  String
    .raw`(?<![\w./@-])(?:sudo )?(?:/(?:usr/)?bin/)?(?:(?:${DISTINCT})(?:\.exe)? +${ARGUMENT}|` +
    String.raw`(?:echo|printf|cat|eval|export|env|find|dig|git config|source) {1,4}` +
    String
      .raw`(?=[^\n\x60]{0,2000}?(?:\| ?[a-z]|>> ?\S|\$\()|~/\.)(?:${ARGUMENT}|\||[\w+/=]{16}|[A-Z_]{2,30}=))`,
  "g",
);
/** Every command has one of these, and most sentences have none. */
const ANY_COMMAND = /[`<|$~/]|>>| -|\.\w|\+x|\d{3}|if=| ["']/;
const PIPED_PROGRAM = new RegExp(String.raw`^ ?(?:${DISTINCT})\b`);
const CODE_SPAN = /(?<!`)(`{1,3})(?!`)([^]+?)(?<!`)\1(?!`)/g;
const LOAD_COMMAND = /(?<!\S)!`[^`]+`/g;
const HTML_CODE = /<(code|pre|kbd)>([^<]+)<\/\1>/g;
/** Where a sentence takes over again from a command that has no marks around it. */
const PROSE_RESUMES =
  /[.,!?](?:\s|$)| (?:and|then|to|before|after|first|in|on|for|which|so|if|when|or|from|with|[—–]|-->) |[\u3000-\u9fff\uff00-\uffef`]| -->|\*\*|\r|\n/y;

export function startsWithCommand(line: string): boolean {
  return COMMAND_START.test(line);
}

/** The commands that a host runs while it loads a prompt. It heeds neither fences nor comments. */
export function findLoadCommands(text: string): Command[] {
  if (!text.includes("!`")) return [];
  return [...text.matchAll(LOAD_COMMAND)]
    .map(({ 0: whole, index }) => ({ start: index + 2, end: index + whole.length - 1 }));
}

/** The commands in a range of prose: between backticks, in HTML tags, or bare. */
export function findCommands(text: string, start: number, end: number): Command[] {
  let unmarked = text.slice(start, end);
  const commands: Command[] = [];
  if (!ANY_COMMAND.test(unmarked)) return commands;
  if (unmarked.includes("`")) unmarked = takeMarked(unmarked, CODE_SPAN, start, commands);
  if (unmarked.includes("</")) unmarked = takeMarked(unmarked, HTML_CODE, start, commands);
  BARE_COMMAND.lastIndex = 0;
  for (let match; (match = BARE_COMMAND.exec(unmarked));) {
    const last = endOfBareCommand(unmarked, match.index);
    commands.push({ start: start + match.index, end: start + last });
    BARE_COMMAND.lastIndex = Math.max(last, BARE_COMMAND.lastIndex);
  }
  return commands.length < 2 ? commands : commands.sort((left, right) => left.start - right.start);
}

/** Adds the commands between marks to `found`, and gives the prose, which begins at `base`, without them. */
function takeMarked(prose: string, marks: RegExp, base: number, found: Command[]): string {
  let [kept, reached] = ["", 0];
  marks.lastIndex = 0;
  for (let match; (match = marks.exec(prose));) {
    const { 0: whole, 1: opening, 2: code, index: at } = match;
    const prompt = /^\s*(?:\$ )?/.exec(code)![0].length;
    // What begins with an operator is an example of an injection, and no shell would run it.
    const isInjection = /^["']?[;|&]/.test(code) && !code.includes("://");
    if (!isInjection && !startsWithCommand(code.slice(prompt))) continue;
    const start = base + at + opening.length + (marks === HTML_CODE ? "<>".length : 0);
    if (!isInjection) found.push({ start: start + prompt, end: start + code.length });
    kept += prose.slice(reached, at) + "\n".repeat(whole.length);
    reached = at + whole.length;
  }
  return reached > 0 ? kept + prose.slice(reached) : prose;
}

/** Follows quotes and brackets, since prose can only resume outside them. */
function endOfBareCommand(text: string, start: number): number {
  const wrapper = /["']/.test(text[start - 1] ?? "") ? text[start - 1] : undefined;
  let quote: string | undefined;
  let depth = 0;
  const inTable = isInTable(text, start);
  for (let at = start; at < text.length; at++) {
    const character = text[at];
    if (character === "\\") at += text.startsWith("\r\n", at + 1) ? 2 : 1;
    else if (character === "\n") return at;
    else if (quote) quote = character === quote ? undefined : quote;
    else if (character === wrapper && text[at - 1] !== " ") return at;
    else if (character === '"' || character === "'") quote = character;
    else if (character === "|" && inTable && !pipesOn(text, at)) return at;
    else if (character === "(") depth++;
    else if (character === ")" && --depth < 0) return at;
    else if (depth === 0 && resumesProse(text, at)) return at;
  }
  return text.length;
}

export function isInTable(text: string, at: number): boolean {
  return /(?:^|\n)[ \t>]{0,8}\|[^\n]*$/.test(text.slice(Math.max(0, at - 400), at));
}

/** A bar in a table ends the cell, unless an interpreter or another program follows it. */
function pipesOn(text: string, at: number): boolean {
  return PIPED_PROGRAM.test(text.slice(at + 1, at + 24));
}

function resumesProse(text: string, at: number): boolean {
  PROSE_RESUMES.lastIndex = at;
  return PROSE_RESUMES.test(text) && !(text[at] === "." && text[at - 1] === " ");
}
