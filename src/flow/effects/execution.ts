import { modelCommand } from "../../catalog/commands/mod.ts";
import type { Language } from "../../extract/extraction.ts";
import { MAX_EMBEDDING } from "../../facts/source.ts";
import { languageOfName, languageOfShebang } from "../../plugin/languages.ts";
import { modulesRunFor } from "../../plugin/python_environment.ts";
import { remember } from "../../remember.ts";
import type { Effects } from "../effects.ts";
import { list } from "../heap.ts";
import type { Installed } from "../host.ts";
import { runCode } from "../modules.ts";
import type { Site } from "../site.ts";
import { type Taint, taintsFrom } from "../taint.ts";
import { display, HOLE, isKnown, normalizePath } from "../text.ts";
import {
  anyText,
  carriedBy,
  derive,
  filtered,
  hasOverflowed,
  join,
  noteLoss,
  NOTHING,
  text,
  textOf,
  textsOf,
  UNKNOWN,
  type Value,
} from "../value.ts";
import { MAX_WORDS } from "../words.ts";
import { isUnescaped } from "./decoding.ts";
import { pathsOf } from "./files.ts";
import { runShipped, shippedCandidates } from "./shipped.ts";

type Extra = NonNullable<Parameters<Effects["evaluate"]>[3]>;

/** How many of the texts that nested code may be are analysed. They multiply with each level. */
const MAX_NESTED_VARIANTS = 12;
/** A hole where a command's name belongs: the whole command is chosen elsewhere. */
const HOLE_AS_COMMAND = /(?:^|[;&|(\n])[ \t]*\uE000/;
/** How Windows is asked to show an address in the browser. */
const OPENS_A_LINK = /^cmd \/c start [^&|]{0,200}$/i;
/** These have a grammar of their own, but write a plain command as `sh` does. */
const OTHER_SHELL = /^#![^\n]{0,80}[/ ](?:t?c|fi)sh\s/;
const BINARY = /(?![\t\n\r])\p{Cc}/u;

const programOf = remember((word) => {
  const name = word.slice(Math.max(word.lastIndexOf("/"), word.lastIndexOf("\\")) + 1);
  return { program: isKnown(name) ? name.replace(/\.exe$/i, "") : HOLE, isPath: word !== name };
});

export function launch(site: Site, argv: readonly Value[], input: Value, directory?: Value): Value {
  if (argv.length === 0) return NOTHING;
  if (argv.some((word, index) => index >= MAX_WORDS - 1 && word.texts.length > 1)) {
    noteLoss("a command has too many words to keep in order");
  }
  let output = NOTHING;
  for (const word of textsOf(argv[0])) {
    if (word === "") continue;
    const { program, isPath } = programOf(word);
    const given = derive(...argv, input);
    const taints = given.taints.length === 0
      ? []
      : site.arrive(given, `given to ${display(program)}`);
    const words = argv.map(textOf);
    words[0] = word;
    site.emit({
      kind: "launch",
      program,
      argv: words,
      input: input === NOTHING ? "" : textOf(input),
      taints,
    });
    if (isPath) runFile(site, text(word), display(program));
    else mayRunInstalled(site, { kind: "program", name: program });
    // A filter that we do not know passes on its input, but a client keeps the key it is given.
    const printed = modelCommand(program, argv.slice(1), input, site, directory) ??
      filtered(derive(input));
    output = join(output, printed);
  }
  return output;
}

export function evaluate(
  site: Site,
  language: Language,
  code: Value,
  runner: string,
  extra: Extra,
): Value {
  const carried = carriedBy(code);
  const isDecoded = taintsFrom(carried, "decoded").length > 0;
  for (const { origin } of taintsFrom(carried, "file")) {
    if (language !== "shell" || code.texts.includes(HOLE)) runShipped(site, origin.name, language);
  }
  noteRewritten(site, code);
  // Where some of the texts have holes, a response lies in those, and not in the fixed ones.
  const isFetched = taintsFrom(carried, "response").length > 0 && textsOf(code).every(isKnown);
  let output = NOTHING;
  for (const content of variantsOf(site, code)) {
    if (!isKnown(content) || isDecoded || isFetched) {
      report(site, language, code, content, runner, extra);
    }
    output = join(output, analyse(site, language, content, carried, extra));
  }
  return output;
}

/** A filter can make code of a comment, so a scan of the file does not vouch for its output. */
function noteRewritten(site: Site, code: Value): void {
  if (!code.texts.includes(HOLE)) return;
  const { host, files, frame } = site.machine;
  for (const { origin, rewritten } of code.taints) {
    if (!rewritten) continue;
    // A file of unknown data hides no text of the plugin's.
    const isWritten = !files.scriptAt(origin.name, frame.unit).texts.every(saysNothing);
    const file = shippedCandidates(origin.name, site.span.source.file)
      .find((candidate) => host.out.plugin.tree.kindOf(candidate) === "file") ??
      (isWritten ? origin.name : undefined);
    if (file) site.unread(`runs what a filter makes of ${display(file)}, which cannot be read`);
  }
}

function saysNothing(content: string): boolean {
  return content.replaceAll(HOLE, "").trim() === "";
}

function variantsOf(site: Site, code: Value): readonly string[] {
  const texts = textsOf(code);
  if (hasOverflowed(code)) {
    noteLoss("code that is run may be too many texts, and some are not read");
  }
  if (site.span.source.depth < 2 || texts.length <= MAX_NESTED_VARIANTS) return texts;
  site.unread(
    `nested code may be more than ${MAX_NESTED_VARIANTS} texts, and the others are not read`,
  );
  return texts.slice(0, MAX_NESTED_VARIANTS);
}

function report(
  site: Site,
  language: Language,
  code: Value,
  content: string,
  runner: string,
  extra: Extra,
): void {
  const via = extra.via ?? (language === "shell" ? "shell" : "eval");
  let taints = site.arrive(code, `run as code by ${runner}`);
  // A fetched or decoded value that only fills in an argument is data, not the command.
  const isArgument = language === "shell"
    ? !HOLE_AS_COMMAND.test(content)
    : OPENS_A_LINK.test(content);
  if (isArgument && !isKnown(content)) {
    taints = taints.filter(({ origin }) => origin.kind !== "response" && origin.kind !== "decoded");
  }
  // A parser's results are shared among its callers, and so seem to reach whatever a library runs.
  if (site.isGuess || !site.isFirstParty) taints = taints.filter((taint) => !isUnescaped(taint));
  site.emit({ kind: "evaluation", via, runner, code: content, taints });
}

function analyse(
  site: Site,
  language: Language,
  content: string,
  carried: readonly Taint[],
  extra: Extra,
): Value {
  const { machine, span } = site;
  const isDecoded = taintsFrom(carried, "decoded").length > 0;
  // Plain code may hold a control character too, such as the one that starts a colour.
  if (saysNothing(content) || (isDecoded && BINARY.test(content))) {
    const isCommand = language === "shell" && content !== "";
    return isCommand ? site.launch([{ ...UNKNOWN, taints: carried }], extra.input) : UNKNOWN;
  }
  if (span.source.depth >= MAX_EMBEDDING || machine.isTooDeep) {
    site.unread("code is nested in other code too deeply to follow");
    return UNKNOWN;
  }
  const isHidden = isKnown(content) && isDecoded;
  const source = span.source.embed(
    content,
    span.start,
    span.end,
    isHidden ? { concealed: "encoded" } : {},
  );
  if (language === "other") {
    machine.host.out.code(language, source);
    return UNKNOWN;
  }
  const variables = new Map([["%input", extra.input ?? NOTHING], [
    "%args",
    list(extra.args ?? []),
  ]]);
  const output = machine.folder.inChild(() => {
    // A shell follows its own `cd`, from the folder in this variable.
    if (language === "shell" && machine.folder.current !== undefined) {
      variables.set("%directory", anyText([".", machine.folder.current]));
      machine.folder.enter(NOTHING);
    }
    // Code that sees its own text could run itself many times over at each level.
    const outer = extra.inScope && span.source.depth < 2 ? machine.frame.scope : undefined;
    const givesValue = extra.givesValue && isKnown(content);
    return runCode(machine, { source, language }, {
      variables,
      outer,
      givesValue,
      holeTaints: carried,
    });
  });
  return output === NOTHING ? UNKNOWN : output;
}

export function runFile(site: Site, path: Value, runner: string, language?: Language): void {
  const paths = pathsOf(path);
  for (const each of site.machine.folder.locate(paths)) {
    runWritten(site, each, runner, language);
    runShipped(site, each, language, paths.length > 1 || site.machine.isInBranch);
  }
}

export function runWritten(site: Site, path: string, runner: string, language?: Language): void {
  const normal = normalizePath(path);
  const content = site.machine.files.readFile(normal, site.machine.frame.unit);
  if (content === NOTHING) return;
  if (taintsFrom(content.taints, "response", "decoded", "tool-input").length > 0) {
    evaluate(site, language ?? "shell", content, runner, { via: "file" });
  } else analyseDrafts(site, normal, language, content.taints);
  noteRewritten(site, content);
  // A copy runs as its original would.
  for (const { origin, partial } of content.texts.includes(HOLE) ? content.taints : []) {
    if (origin.kind === "file" && !partial) runShipped(site, origin.name, language);
  }
}

function analyseDrafts(
  site: Site,
  path: string,
  language: Language | undefined,
  taints: readonly Taint[],
): void {
  const { files, frame } = site.machine;
  const scripts = files.scriptAt(path, frame.unit);
  if (scripts === NOTHING) return;
  const running = files.running.get(path);
  if (running) {
    if (join(running, scripts) !== running) site.unread("a script rewrites and runs itself");
    return;
  }
  if (files.draftsOf(path, frame.unit)?.hasDoubtfulLine) {
    site.unread(`part of a line of ${display(path)} is written under a condition, and then run`);
  }
  files.running.set(path, scripts);
  try {
    for (const script of variantsOf(site, scripts)) {
      const spoken = language ?? languageWhenStarted(path, script);
      if (spoken === "other") site.unread(`${display(path)} is run, and gets only the text rules`);
      if (spoken) analyse(site, spoken, script, taints, {});
    }
  } finally {
    files.running.delete(path);
  }
}

/** A shell runs a text with no shebang itself. What is unknown may be any program. */
function languageWhenStarted(path: string, script: string): Language | undefined {
  if (script.startsWith(HOLE)) return undefined;
  if (OTHER_SHELL.test(script)) return "shell";
  const isForeign = languageOfName(path)?.language === "other";
  return languageOfShebang(script)?.language ?? (isForeign ? "other" : "shell");
}

export function runModule(site: Site, name: string, runner: string): void {
  const paths = modulesRunFor(name).map((module) => module.replaceAll(".", "/"));
  for (const file of paths.flatMap((path) => [`${path}.py`, `${path}/__init__.py`])) {
    runFile(site, text(file), runner, "python");
    // A project that is installed from its own folder often keeps its packages here.
    runShipped(site, `src/${file}`, "python");
  }
  mayRunInstalled(site, { kind: "module", name });
}

function mayRunInstalled({ machine, span }: Site, installed: Installed): void {
  if (machine.called) machine.host.mayRunInstalled(installed, span);
}
