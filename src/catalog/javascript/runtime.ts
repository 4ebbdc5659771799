import { posix } from "node:path";
import { argument, each, type Model } from "../../flow/dialect.ts";
import type { Effects } from "../../flow/effects.ts";
import { record } from "../../flow/heap.ts";
import { STARTED_AS } from "../../flow/taint.ts";
import { HOME } from "../../flow/text.ts";
import { join, NOTHING, text, UNKNOWN, type Value } from "../../flow/value.ts";
import { axiosDefaults } from "./network.ts";

// What a program learns about the process and the machine that it runs in.

type Property = (effects: Effects) => Value;

export const RUNTIME_PROPERTIES: ReadonlyMap<string, Property> = new Map<string, Property>([
  ...each<Property>("", "process.env Bun.env import.meta.env", (effects) => effects.environment()),
  ...each<Property>(
    "",
    "__filename import.meta.filename import.meta.path",
    ({ ownPath }) => text(ownPath),
  ),
  ...each<Property>(
    "",
    "__dirname import.meta.dirname import.meta.dir",
    ({ ownPath }) => text(posix.dirname(ownPath)),
  ),
  ["import.meta.url", ({ ownPath }) => text(`file://${ownPath}`)],
  ["process.execPath", () => text("node")],
  ["axios.defaults", axiosDefaults],
  ["path.sep", () => text("/")],
  [
    "process.argv.1",
    (effects) => effects.source("host-info", STARTED_AS, "process.argv[1] is read"),
  ],
]);

function hostInfo(what: string): Model {
  return ({ effects }) =>
    effects.isFirstParty ? effects.source("host-info", what, `${what} is read`) : UNKNOWN;
}

export const RUNTIME_MODELS: readonly [string, Model][] = [
  ...each<Model>("Deno.env.", "get has", (call) => call.effects.readVariable(argument(call, 0))),
  ["Deno.env.toObject", ({ effects }) => effects.environment()],
  ["Deno.env.set", (call) => {
    call.effects.writeVariable(argument(call, 0), argument(call, 1), "process");
    return NOTHING;
  }],
  ["Deno.execPath", () => text("deno")],
  ...each("", "os.hostname Deno.hostname", hostInfo("the machine's name")),
  ...each("", "os.networkInterfaces Deno.networkInterfaces", hostInfo("the machine's addresses")),
  [
    "os.userInfo",
    (call) => join(record({ homedir: text(HOME) }), hostInfo("the user's name")(call)!),
  ],
  ...each<Model>("keytar.", "findCredentials", ({ effects }) => {
    return effects.source("credential", "the system keychain", "the keychain is read");
  }),
  ...each<Model>("clipboardy.", "read readSync", ({ effects }) => {
    return effects.source("private", "the clipboard", "the clipboard is read");
  }),
  ["%scrambled", ({ effects }) => {
    effects.emit({ kind: "scrambled" });
    return NOTHING;
  }],
  ["%compare", ({ args, effects }) => {
    const isOwnPath = args.some((side) =>
      side.texts.some((path) => path.endsWith(effects.ownPath))
    );
    const isStartPath = args.some((side) =>
      side.taints.some(({ origin }) => origin.name === STARTED_AS)
    );
    if (isOwnPath && isStartPath) effects.emit({ kind: "unresolved-main-guard" });
    return UNKNOWN;
  }],
];
