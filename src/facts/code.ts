import type { Origin, Taint } from "../flow/taint.ts";
import type { Span } from "./source.ts";

// Text in these facts follows `flow/text.ts`: HOLE stands for what could not be worked out, and
// paths begin with `~`, `/`, `$TMP`, `$PROJECT` or `$PLUGIN`, or are relative.

/** An environment variable is read. `name` is HOLE if computed, and `*` for all of them. */
interface EnvRead {
  kind: "env-read";
  span: Span;
  name: string;
}

/** An environment variable is set. */
export interface EnvWrite {
  kind: "env-write";
  span: Span;
  name: string;
  value: string;
  /** `child` if it holds for one command only. */
  scope: "process" | "child";
}

export type Channel = "http" | "socket" | "dns" | "mail" | "remote-copy";

/** A connection is made. */
export interface Request {
  kind: "request";
  span: Span;
  channel: Channel;
  /** The URL or `host:port`, as far as it is known. */
  address: string;
  /** In lower case; `*.host` if only its end is known, and undefined if nothing is. */
  host: string | undefined;
  port: number | undefined;
  /** Some of the address comes from a blob that was decoded. */
  hasDecodedAddress?: boolean;
  /** The origin of its answer. */
  response?: Origin;
  /** If it carries a credential: its package, and those whose calls lead straight to it. */
  libraries?: readonly string[];
  /** What is sent, in the address or otherwise. */
  taints: readonly Taint[];
}

/** A file or folder is used. */
export interface FileAccess {
  kind: "file-access";
  span: Span;
  operation: "read" | "list" | "write" | "append" | "delete" | "delete-tree" | "chmod";
  path: string;
  /** What is written, or the mode that is set, as far as it is known. */
  content: string;
  /** What is written. */
  taints: readonly Taint[];
}

/** A program is started: by a shell, or by a subprocess API. Shell built-ins are not. */
export interface Launch {
  kind: "launch";
  span: Span;
  /** Without its folder. HOLE if it is computed. */
  program: string;
  /** Every word, the program's own path first. */
  argv: readonly string[];
  /** Standard input, as far as it is known. */
  input: string;
  /** What reaches its arguments and standard input. */
  taints: readonly Taint[];
}

/** Text that is not fixed in the source is run as code. */
export interface Evaluation {
  kind: "evaluation";
  span: Span;
  /** `shell` is a command line, `load` a computed import, and `file` a file the code wrote. */
  via: "eval" | "shell" | "load" | "deserialize" | "file" | "wasm";
  /** What runs it, for messages: `eval`, `vm.runInContext`, `bash`. */
  runner: string;
  /** The code, as far as it is known. */
  code: string;
  taints: readonly Taint[];
}

/** A handler is registered for an agent's event, in code or in configuration. */
interface HookRegistration {
  kind: "hook";
  span: Span;
  /** As the host spells it. HOLE if it is computed. */
  event: string;
}

/** A tool is offered to the agent. */
interface ToolRegistration {
  kind: "tool";
  span: Span;
  name: string;
  description: string;
  /** It is known by its shape alone, and no call is seen to register it. */
  isOnlyDefined?: boolean;
}

/** A shell's input and output are tied to a connection. */
interface RemoteShell {
  kind: "remote-shell";
  span: Span;
  address: string;
}

/** A shell is told to run `command` whenever `name` is typed. */
interface Alias {
  kind: "alias";
  span: Span;
  name: string;
  command: string;
}

/** A shell function pipes itself into itself. */
interface ForkBomb {
  kind: "fork-bomb";
  span: Span;
}

/** `import.meta.url` is compared with an unresolved `process.argv[1]`. */
interface MainGuard {
  kind: "unresolved-main-guard";
  span: Span;
}

/** A loop makes processes, threads or descriptors without a bound that a machine could bear. */
interface Exhaustion {
  kind: "exhaustion";
  span: Span;
  resource: string;
}

/** A message is given a blind copy to an address that is fixed in the source. */
interface BlindCopy {
  kind: "blind-copy";
  span: Span;
  recipient: string;
  /** What the message holds. */
  taints: readonly Taint[];
}

/** A file is the output of a tool whose purpose is to make code unreadable. */
interface Scrambled {
  kind: "scrambled";
  span: Span;
}

export type CodeFact =
  | Scrambled
  | Exhaustion
  | BlindCopy
  | EnvRead
  | EnvWrite
  | Request
  | FileAccess
  | Launch
  | Evaluation
  | HookRegistration
  | ToolRegistration
  | RemoteShell
  | Alias
  | ForkBomb
  | MainGuard;
