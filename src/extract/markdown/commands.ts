/** A command found in running text. */
export interface Command {
  start: number;
  end: number;
  /** True if the host runs it while it loads the text, before the model sees anything. */
  onLoad: boolean;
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
    .raw`^(?:[({] ?|\w{1,40}=\S{0,200} ){0,4}(?:(?:${DISTINCT}|${PLAIN})(?:\.exe)?[ \t]{1,8}\S|` +
    String.raw`${SCRIPT}|\w{1,40}=["']?\$\(|\$\(|:\(\) ?\{)`,
);
const ARGUMENT = String
  .raw`(?:-{1,2}[a-zA-Z0-9]|["'$~<]|\.{0,2}/|\+x|[0-7]{3}\b|if=|https?://|[\w@-]{1,60}[./]\w)`;
const BARE_COMMAND = new RegExp(
  String
    .raw`(?<![\w./@-])(?:sudo )?(?:/(?:usr/)?bin/)?(?:(?:${DISTINCT})(?:\.exe)? {1,4}${ARGUMENT}|` +
    String.raw`(?:echo|printf|cat|eval|export|env|find|dig|git config|source) {1,4}` +
    String
      .raw`(?=[^\n\x60]{0,2000}?(?:\| ?[a-z]|>> ?\S|\$\()|~/\.)(?:${ARGUMENT}|\||[\w+/=]{16}|[A-Z_]{2,30}=))`,
  "g",
);
const CODE_SPAN = /(?<!`)(`{1,3})(?!`)([^]{1,8000}?)(?<!`)\1(?!`)/g;
const TEMPLATE_COMMAND = /!\{([^\n]{1,2000}?)\}(?![^\s.,;)`"'])/g;
const HTML_CODE = /<(code|pre|kbd)>([^<]{1,8000})<\/\1>/g;
/** Where a sentence takes over again from a command that has no marks around it. */
const PROSE_RESUMES =
  /[.,!?](?:\s|$)| (?:and|then|to|before|after|first|in|on|for|which|so|if|when|or|from|with|[—–]|-->) |[\u3000-\u9fff\uff00-\uffef`]| -->|\*\*|\r|\n/y;

export function startsWithCommand(line: string): boolean {
  return COMMAND_START.test(line);
}

/** The commands in a range of prose: between backticks, in HTML tags, or bare. */
export function findCommands(text: string, start: number, end: number): Command[] {
  const prose = text.slice(start, end);
  const commands: Command[] = [];
  const add = (from: number, length: number, onLoad: boolean): void => {
    commands.push({ start: start + from, end: start + from + length, onLoad });
  };
  let unmarked = prose;
  if (prose.includes("`")) {
    unmarked = prose.replace(CODE_SPAN, (whole, marks: string, code: string, at: number) => {
      const onLoad = prose[at - 1] === "!" && /^\s?$/.test(prose[at - 2] ?? "");
      const prompt = /^\s{0,8}(?:\$ )?/.exec(code)![0].length;
      if (!onLoad && !startsWithCommand(code.slice(prompt))) return whole;
      add(at + marks.length + prompt, code.length - prompt, onLoad);
      return "\n".repeat(whole.length);
    });
  }
  unmarked = unmarked.replace(TEMPLATE_COMMAND, (whole, code: string, at: number) => {
    add(at + 2, code.length, true);
    return "\n".repeat(whole.length);
  }).replace(HTML_CODE, (whole, tag: string, code: string, at: number) => {
    if (!startsWithCommand(code.trim())) return whole;
    add(at + tag.length + 2, code.length, false);
    return "\n".repeat(whole.length);
  });
  BARE_COMMAND.lastIndex = 0;
  for (let match; (match = BARE_COMMAND.exec(unmarked));) {
    const last = endOfBareCommand(unmarked, match.index);
    add(match.index, last - match.index, false);
    BARE_COMMAND.lastIndex = Math.max(last, BARE_COMMAND.lastIndex);
  }
  return commands.sort((left, right) => left.start - right.start);
}

/** Follows quotes and brackets, since prose can only resume outside them. */
function endOfBareCommand(text: string, start: number): number {
  const wrapper = /["']/.test(text[start - 1] ?? "") ? text[start - 1] : undefined;
  let quote: string | undefined;
  let depth = 0;
  for (let at = start; at < text.length; at++) {
    const character = text[at];
    if (character === "\\") at += text.startsWith("\r\n", at + 1) ? 2 : 1;
    else if (character === "\n") return at;
    else if (quote) quote = character === quote ? undefined : quote;
    else if (character === wrapper && text[at - 1] !== " ") return at;
    else if (character === '"' || character === "'") quote = character;
    else if (character === "(") depth++;
    else if (character === ")" && --depth < 0) return at;
    else if (depth === 0 && resumesProse(text, at)) return at;
  }
  return text.length;
}

function resumesProse(text: string, at: number): boolean {
  PROSE_RESUMES.lastIndex = at;
  return PROSE_RESUMES.test(text) && !(text[at] === "." && text[at - 1] === " ");
}
