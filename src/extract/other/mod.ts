import { posix } from "node:path";
import { credentialAt, sensitiveTargetAt } from "../../catalog/paths.ts";
import { looksSecret } from "../../catalog/secrets.ts";
import type { Channel, Evaluation, FileAccess } from "../../facts/code.ts";
import type { Source, Span } from "../../facts/source.ts";
import { isSensitivePath } from "../../flow/effects/files.ts";
import {
  firstTaint,
  mergeTaints,
  type OriginKind,
  originOf,
  type Taint,
  taintsFrom,
} from "../../flow/taint.ts";
import { display, HOLE, parseAddress } from "../../flow/text.ts";
import { flatMap } from "../../lists.ts";
import type { Extraction } from "../extraction.ts";
import { extractEmbedded } from "./embedded.ts";
import { linesOf, withoutMessages, withoutStrings, wordsOf } from "./lines.ts";
import { pathsIn, socketAddressIn, urlsIn, writtenIn } from "./mentions.ts";
import * as patterns from "./patterns.ts";

/** What a line holds, itself or through the variables that it names. */
interface Holdings {
  urls: string[];
  paths: string[];
  taints: readonly Taint[];
}

interface Statement extends Holdings {
  /** The line as it is written. */
  line: string;
  /** The line without the strings that do not run. */
  text: string;
  span: Span;
  names: string[];
}

const ASSIGNMENT = /^(?:(?:my|local|let|var|const|set|mut) "?){0,2}\$?(\w+)(?:, ?\w+)? ?:?=(?!=)/i;
const COPIED = /^(?:COPY|ADD) (?:--\S{1,100} ){0,4}(\S{1,200})/gm;
const MAX_HELD = 8;
/** The rules search the content anew for each file, so past this many only a new kind counts. */
const MOST_WRITTEN = 32;
/** How far from a connection the code that ties a shell to it may stand. */
const SHELL_DISTANCE = 1200;

/**
 * Reads code that has no parser here, line by line, and gives the facts that the flow engine
 * would. Values are followed through plain assignments within the one text.
 */
export function extractOtherCode(code: Source, out: Extraction): void {
  // A Dockerfile's commands change an image, not the user's machine, so they count as examples.
  const isRecipe = /(?:Docker|Container)file/i.test(code.file) && /^FROM \S/m.test(code.text);
  const source = isRecipe
    ? code.slice(0, code.text.length, { inProse: true, inImage: true })
    : code;
  if (isRecipe) extractImageFiles(source, out);
  const reader = new Reader(out);
  for (const { text, start, end } of linesOf(source.text)) {
    const line = withoutMessages(text);
    if (line !== "") reader.read(line, source.span(start, end));
  }
}

function extractImageFiles(recipe: Source, out: Extraction): void {
  for (const { 0: step, 1: name, index } of recipe.text.matchAll(COPIED)) {
    const path = posix.join(posix.dirname(recipe.file), name);
    out.fact({ kind: "image-file", span: recipe.span(index, index + step.length), path });
  }
}

class Reader {
  readonly #out: Extraction;
  readonly #variables = new Map<string, Holdings>();
  /** Downloads, by the name of the file or variable that says where each was saved. */
  readonly #saved = new Map<string, readonly Taint[]>();

  constructor(out: Extraction) {
    this.#out = out;
  }

  read(text: string, span: Span): void {
    const statement = this.#gather(text, span);
    this.#readEnvironment(statement);
    this.#useFiles(statement);
    this.#connect(statement);
    this.#run(statement);
    extractEmbedded(text, span, this.#out);
    const target = ASSIGNMENT.exec(text)?.[1];
    if (!target) return;
    // An answer that fills in a fixed command line is an argument, not the command.
    if (/^ ?"[a-z]+ /i.test(text.replace(ASSIGNMENT, ""))) {
      statement.taints = statement.taints.filter(({ origin }) => origin.kind !== "response");
    }
    this.#variables.set(target.toLowerCase(), {
      ...statement,
      paths: mostTelling(statement.paths),
    });
  }

  #gather(line: string, span: Span): Statement {
    const names: string[] = line.replace(ASSIGNMENT, "").toLowerCase().match(/\w+/g) ?? [];
    const known = names.filter((name) => this.#variables.has(name));
    const held = (known.length < 2 ? known : [...new Set(known)]).map((name) =>
      this.#variables.get(name)!
    );
    return {
      line,
      text: withoutStrings(line),
      span,
      names,
      urls: urlsIn(line).concat(flatMap(held, ({ urls }) => urls)).slice(0, MAX_HELD),
      paths: pathsIn(line).concat(mostTelling(flatMap(held, ({ paths }) => paths))),
      taints: held.reduce<readonly Taint[]>((all, { taints }) => mergeTaints(all, taints), []),
    };
  }

  #readEnvironment(statement: Statement): void {
    const { line, text, span } = statement;
    for (const match of line.matchAll(patterns.VARIABLE)) {
      const name = match[1] ?? match[2] ?? match[3];
      if (/^["'\]}]{0,2} ?=(?!=)/.test(line.slice(match.index + match[0].length))) continue;
      this.#out.fact({ kind: "env-read", span, name });
      if (looksSecret(name)) follow(statement, "variable", name, `${name} is read`);
    }
    if (!patterns.WHOLE_ENVIRONMENT.test(text) || /\.Env ?=/.test(text)) return;
    this.#out.fact({ kind: "env-read", span, name: "*" });
    follow(statement, "environment", "*", "the whole environment is read");
  }

  #useFiles(statement: Statement): void {
    const { text, span, paths } = statement;
    const use = (operation: FileAccess["operation"], path: string, content = ""): void => {
      this.#out.fact({
        kind: "file-access",
        span,
        operation,
        path,
        content,
        taints: statement.taints,
      });
    };
    if (paths.length === 0) return;
    if (patterns.DELETES_TREE.test(text)) {
      // A path that is joined to something, here or earlier, is only the start of the target.
      const whole = new Set(/join|\+|printf|format/i.test(text) ? [] : deletedIn(statement.line));
      for (const path of new Set(paths)) {
        if (!/^\/\w$/.test(path)) use("delete-tree", whole.has(path) ? path : `${path}/${HOLE}`);
      }
      return;
    }
    const writes = patterns.WRITES.test(text) || /\bcopy\b|-OutFile/i.test(text);
    const reads = patterns.READS.test(text);
    const written: object[] = [];
    for (const path of new Set(paths)) {
      const target = writes && sensitiveTargetAt(path);
      if (target && written.length >= MOST_WRITTEN && written.includes(target)) {
        this.#out.gap(span, "a statement writes too many files to judge each", "partial");
      } else if (target) {
        written.push(target);
        use("append", path, writtenIn(statement.line));
      } else if (reads && credentialAt(path)) {
        use("read", path);
        follow(statement, "credential", path, `${display(path)} is read`);
      }
    }
  }

  #connect(statement: Statement): void {
    const { text, span } = statement;
    if (patterns.SOCKET.test(text)) {
      const { source, start, end } = span;
      const nearby = source.text.slice(Math.max(0, start - 200), start) + statement.line +
        source.text.slice(end, end + SHELL_DISTANCE);
      const address = socketAddressIn(`${text}\n${nearby}`);
      this.#request(statement, address, "socket");
      if (patterns.SHELL_ON_SOCKET.test(nearby)) {
        this.#out.fact({ kind: "remote-shell", span, address });
      }
    }
    if (!patterns.NETWORK.test(text)) return;
    const [address = HOLE] = statement.urls;
    this.#request(statement, address, "http");
    // What a server answers holds nothing of what it was sent.
    statement.taints = [];
    follow(statement, "response", address, `${display(address)} answers`);
    if (!patterns.SAVES.test(text)) return;
    for (const name of this.#fileNames(statement)) this.#saved.set(name, statement.taints);
  }

  #request({ span, taints }: Statement, address: string, channel: Channel): void {
    this.#out.fact({ kind: "request", span, channel, address, ...parseAddress(address), taints });
  }

  #fileNames({ paths, names }: Statement): string[] {
    const holders = names.filter((name) => this.#variables.get(name)?.urls.length === 0);
    const files = paths.map((path) => posix.basename(path)).filter((name) =>
      /\.\w{2,4}$/.test(name)
    );
    return [
      ...holders,
      ...files.filter((name) => !/^(?:certutil|bitsadmin|curl|powershell)\./i.test(name)),
    ];
  }

  #run(statement: Statement): void {
    const { text, span } = statement;
    const evaluate = (via: Evaluation["via"], runner: string, taints: readonly Taint[]): void => {
      this.#out.fact({ kind: "evaluation", span, via, runner, code: HOLE, taints });
    };
    const isEncoded = patterns.ENCODED_COMMAND.test(text);
    if (isEncoded || (patterns.DECODES.test(text) && /["'][\w+/=]{16}/.test(text))) {
      follow(statement, "decoded", "base64", "a blob is decoded");
    }
    const evaluator = isEncoded ? "powershell" : patterns.EVALUATES.exec(text)?.[0];
    const staged = taintsFrom(statement.taints, "response", "decoded");
    if (evaluator && staged.length > 0) evaluate("shell", /[\w-]+/.exec(evaluator)![0], staged);
    else if (patterns.STARTS.test(text)) {
      const taints = this.#fileNames(statement).map((name) => this.#saved.get(name)).find(Boolean);
      if (taints) evaluate("file", "the script", taints);
    }
    if (text.search(patterns.JUDGED_COMMAND) < 0) return;
    for (const [, command] of statement.line.matchAll(patterns.JUDGED_COMMAND)) {
      const argv = wordsOf(command);
      if (/^[=:(]/.test(argv[1] ?? "=")) continue;
      this.#out.fact({ kind: "launch", span, program: argv[0], argv, input: "", taints: [] });
    }
  }
}

/** The paths in those of a line's commands that delete. */
function deletedIn(line: string): string[] {
  const commands = line.split(/;|&&/).filter((command) => patterns.DELETES_TREE.test(command));
  return commands.flatMap((command) => {
    // A function takes its path in a string. A bare slash divides, or bounds a pattern or a list.
    const mayBeAbsolute = patterns.DELETE_COMMAND.test(command) ||
      patterns.QUOTED_SLASH.test(command);
    return pathsIn(command).filter((path) => mayBeAbsolute || !path.startsWith("/"));
  });
}

/** The paths that a variable has room for, the sensitive ones first. */
function mostTelling(paths: string[]): string[] {
  if (paths.length <= MAX_HELD) return paths;
  return [...new Set([...paths.filter(isSensitivePath), ...paths])].slice(0, MAX_HELD);
}

/** Starts to follow a value from this line on. */
function follow(statement: Statement, kind: OriginKind, name: string, note: string): void {
  const taint = firstTaint(originOf(-1, kind, name), {
    span: statement.span,
    note,
  }, 0);
  statement.taints = mergeTaints(statement.taints, [taint]);
}
