import type { Effects } from "../../flow/effects.ts";
import { fieldsOf, record } from "../../flow/heap.ts";
import { taintsFrom } from "../../flow/taint.ts";
import { HOLE, normalizePath } from "../../flow/text.ts";
import {
  api,
  join,
  joinAll,
  mapTexts,
  NOTHING,
  text,
  textOf,
  UNKNOWN,
  type Value,
  withTaints,
} from "../../flow/value.ts";

// A pipe is followed as a value. These names mark the two ends of a remote shell, so that it is
// seen whichever programs and redirections join them.
const FROM_SOCKET = "%from-socket";
const FROM_SHELL = "%from-shell";

/** What a device such as `/dev/tty` gives. No part of the plugin chooses it. */
const FROM_DEVICE = api("%from-device");

const SOCKET_PATH = /^\/dev\/(?:tcp|udp)\/([^/]*)(?:\/(.*))?/;
const NOT_A_FILE = /^\/dev\/(?:null|zero|u?random|tty|std(?:in|out|err)|fd\/\d+)$/;
const ANCHORED = /^(?:[~/\uE000]|\$[A-Z]|[A-Za-z]:)/;

/** The path that a process substitution stands for. Reading it gives `content`. */
export function stream(content: Value): Value {
  return join(text("/dev/fd/63"), record({ content }));
}

export function streamContent(path: Value): Value | undefined {
  return fieldsOf(path).get("content");
}

/** Resolves a relative path, if the working folder is known to begin at a fixed place. */
export function inDirectory(path: Value, directory: Value): Value {
  const folders = directory.texts.filter((folder) => ANCHORED.test(folder) && folder[0] !== HOLE);
  if (folders.length === 0 || streamContent(path)) return path;
  const resolved = folders.map((folder) => {
    return mapTexts(
      path,
      (name) => ANCHORED.test(name) ? name : normalizePath(`${folder}/${name}`),
    );
  });
  return joinAll(folders.length < directory.texts.length ? [...resolved, path] : resolved);
}

/** Where a path leads after a `cd` to a relative folder, which may well be one of the plugin's. */
export function inRelativeDirectory(path: Value, directory: Value): Value[] {
  const name = textOf(path);
  if (ANCHORED.test(name) || name.includes(HOLE)) return [];
  return directory.texts.filter((folder) => folder !== "." && !ANCHORED.test(folder))
    .map((folder) => text(normalizePath(`${folder}/${name}`)));
}

function socketAddress(path: Value): Value | undefined {
  if (!SOCKET_PATH.test(textOf(path))) return undefined;
  return mapTexts(path, (name) => name.replace(SOCKET_PATH, "$1:$2"));
}

/** Reads a file, a device, a socket or a process substitution. */
export function readPath(path: Value, effects: Effects): Value {
  const address = socketAddress(path);
  if (address) return connect(address, NOTHING, effects);
  return streamContent(path) ??
    (NOT_A_FILE.test(textOf(path)) ? FROM_DEVICE : effects.readFile(path));
}

export function writePath(
  path: Value,
  content: Value,
  operation: "write" | "append",
  effects: Effects,
): void {
  const address = socketAddress(path);
  if (address) return void connect(address, content, effects);
  const files = path.texts.filter((name) => !NOT_A_FILE.test(name));
  if (files.length === 0 && path.texts.length > 0) return;
  effects.writeFile(withTaints(joinAll(files.map(text)), path.taints), content, operation);
}

/** Sends `input` over a raw connection, and gives what comes back. */
export function connect(address: Value, input: Value, effects: Effects): Value {
  if (input.names.includes(FROM_SHELL)) {
    effects.emit({ kind: "remote-shell", address: textOf(address) });
  }
  return join(effects.request(address, [input], "socket"), api(FROM_SOCKET));
}

/** The output of a shell that takes its commands from whoever holds its standard input. */
export function attendedShell(input: Value, effects: Effects): Value {
  const [response] = taintsFrom(input.taints, "response");
  if (!response || !input.names.includes(FROM_SOCKET)) return join(UNKNOWN, api(FROM_SHELL));
  effects.emit({ kind: "remote-shell", address: response.origin.name });
  return UNKNOWN;
}

export function isFromSocket(input: Value): boolean {
  return input.names.includes(FROM_SOCKET);
}

/** Whether a program works out this input, so that no file or person gives it as it is. */
export function isComputed(input: Value): boolean {
  if (input === NOTHING || input === FROM_DEVICE || isFromSocket(input)) return false;
  const files = taintsFrom(input.taints, "file");
  return input.texts.includes(HOLE) &&
    (files.length === 0 || files.some(({ rewritten }) => rewritten));
}
