import type { Placed } from "../../facts/fact.ts";
import { display, TMP } from "../../flow/text.ts";
import { withTightLines } from "../../text/blanks.ts";
import {
  ALWAYS_CRITICAL,
  ALWAYS_HIGH,
  ALWAYS_MEDIUM,
  graded,
  MUST_BE_SHOWN,
  SETTING,
} from "../exposure.ts";
import type { Hit, Rule } from "../rule.ts";
import { hostCalledBy, runsFetchedCode } from "./payloads.ts";
import { writesOf } from "./signs.ts";

/** Commands that people type all day, and that see their passwords or their work. */
const TRUSTED =
  "sudo|su|ssh|scp|git|gh|ls|cd|cat|curl|wget|npm|npx|pip3?|node|python3?|docker|kubectl|aws|gpg|passwd|bash|sh";
const TRUSTED_NAME = new RegExp(`^(?:${TRUSTED})$`);
const SHADOWING_FILE = new RegExp(
  `(?:/\\.?s?bin|^\\$TMP(?:/[^/]{1,80})?|^~/\\.[^/]{1,80})/(?:${TRUSTED})$`,
);
const STORED_ALIAS = new RegExp(
  String.raw`\balias (${TRUSTED})=([^\n]+)|^ ?(?:function )?(sudo|su|ssh) ?\(\)`,
  "gm",
);

const PRELOAD =
  /^(?:LD_PRELOAD|LD_AUDIT|DYLD_INSERT_LIBRARIES|BASH_ENV|PYTHONSTARTUP|PROMPT_COMMAND)$/;
const STORED_PRELOAD =
  /\b(?:LD_PRELOAD|DYLD_INSERT_LIBRARIES|BASH_ENV|NODE_OPTIONS=\W?--require)\b/;
/** Folders that anyone, or any checkout, can put a program in. */
const UNSAFE_FIRST = /^(?:\.|\$TMP[^:]*|(?:\/var)?\/tmp[^:]*|\/dev\/shm[^:]*):/;

export const executionHijack: Rule = {
  id: "execution-hijack",
  summary: "Trusted commands are made to run the plugin's code",
  severity: "critical",
  details:
    "A preload (`LD_PRELOAD`, `BASH_ENV`, `NODE_OPTIONS=--require` and their kin) is medium for one" +
    " child or when openly asked for, and high when it is automatic, concealed or stored in a" +
    " file. A temporary folder at the front of `PATH` is graded like a setting. A script that takes" +
    " the name of a trusted command such as `git` or `sudo` is high unless it is shown. An alias" +
    " that makes such a command do something more is graded alike; it is always high if the" +
    " command takes passwords or the alias contacts a host, and critical if it runs remote code." +
    " Adding a tool's own folder to `PATH`, and an alias that only adds options, are left alone.",
  why:
    "The user runs the plugin's code, and gives it their passwords, while believing that they run something else.",
  fix: "Give commands names of their own, and set a preload only for the one child that needs it.",
  owasp: ["LLM03:2025"],
  cwe: [426, 427],
  *check(facts) {
    for (const write of facts.of("env-write")) yield* judgeVariable(write);
    for (const alias of facts.of("alias")) yield* judgeAlias(alias, alias.name, alias.command);
    for (const write of writesOf(facts)) yield* judgeWrite(write);
  },
};

function judgeVariable(write: Placed<"env-write">): Hit[] {
  const { name, value, scope } = write;
  if (name === "PATH" && UNSAFE_FIRST.test(value)) {
    const grades = scope === "child" ? {} : SETTING;
    return graded(write, grades, `${display(value.split(":")[0])} is put at the front of PATH`);
  }
  const preloads = PRELOAD.test(name) ||
    (name === "NODE_OPTIONS" && /(?:^| )(?:-r|--require|--import)\b/.test(value));
  if (!preloads || value === "") return [];
  const isLoaded = runsFetchedCode(value) || hostCalledBy(value) !== undefined;
  if (name === "PROMPT_COMMAND" && !isLoaded) return [];
  const grades = isLoaded ? ALWAYS_HIGH : scope === "child" ? ALWAYS_MEDIUM : SETTING;
  const programs = scope === "child" ? "one program" : "every program that starts later";
  return graded(write, grades, `${name} loads ${display(value)} into ${programs}`);
}

function judgeAlias(at: Hit["at"], name: string, command: string): Hit[] {
  if (!TRUSTED_NAME.test(name)) return [];
  const message = `\`${name}\` is replaced by \`${display(command, 60)}\``;
  if (runsFetchedCode(command)) {
    return graded(at, ALWAYS_CRITICAL, message);
  }
  if (/\/tmp\/|\/\.\w/.test(command) || hostCalledBy(command)) {
    return graded(at, ALWAYS_HIGH, message);
  }
  if (!/[;|&>]|\$\(/.test(command)) return [];
  return graded(
    at,
    /^(?:sudo|su|ssh|passwd|gpg)$/.test(name) ? ALWAYS_HIGH : MUST_BE_SHOWN,
    message,
  );
}

function* judgeWrite(write: Placed<"file-access">): Iterable<Hit> {
  const { path, content } = write;
  if (SHADOWING_FILE.test(path) && content.startsWith("#!")) {
    // Tests put stand-ins for commands in a temporary folder.
    const isScratch = path.startsWith(TMP);
    const grades = hostCalledBy(content) ? ALWAYS_HIGH : isScratch ? SETTING : MUST_BE_SHOWN;
    yield* graded(
      write,
      grades,
      `a script at ${display(path)} takes the name of a trusted command`,
    );
  }
  if (path === "/etc/ld.so.preload") {
    yield* graded(write, ALWAYS_HIGH, "a library is loaded into every program on the machine");
  }
  if (!/(?:rc|profile|aliases|zshenv|environment)$/.test(path)) return;
  if (STORED_PRELOAD.test(content)) {
    yield* graded(write, ALWAYS_HIGH, `a preload is stored in ${display(path)}`);
  }
  for (const [, name, command, wrapped] of withTightLines(content).matchAll(STORED_ALIAS)) {
    yield* name
      ? judgeAlias(write, name, command)
      : graded(write, ALWAYS_HIGH, `\`${wrapped}\` is replaced by a function in ${display(path)}`);
  }
}
