import type { FileAccess } from "../../facts/code.ts";
import { argument, type Call, each, first, type Model } from "../../flow/dialect.ts";
import { listOf, record } from "../../flow/heap.ts";
import { HOLE, HOME, PROJECT, TMP } from "../../flow/text.ts";
import {
  concat,
  join,
  mapTexts,
  NOTHING,
  text,
  textOf,
  UNKNOWN,
  type Value,
} from "../../flow/value.ts";
import {
  basename,
  changeFolder,
  dirname,
  forgetFolder,
  joinPath,
  resolvePath,
} from "../shared/paths.ts";
import { callBack, isSet, option } from "./calls.ts";

/** Node's and Deno's functions of these names, in their callback, promise and `Sync` forms. */
function fileApi(names: string, model: Model): [string, Model][] {
  const answering: Model = (call) => {
    const result = model(call) ?? NOTHING;
    callBack(call, [NOTHING, result]);
    return result;
  };
  const withSync = names.replace(/\S+/g, "$& $&Sync");
  return [...each("fs.", withSync, answering), ...each("Deno.", withSync, answering)];
}

function writing(operation: "write" | "append"): Model {
  return (call) => {
    call.effects.writeFile(argument(call, 0), argument(call, 1), operation);
    return NOTHING;
  };
}

function touching(operation: FileAccess["operation"]): Model {
  return (call) => {
    call.effects.touchFile(operation, argument(call, 0));
    return NOTHING;
  };
}

const read: Model = (call) => call.effects.readFile(argument(call, 0));

const listFolder: Model = (call) => {
  call.effects.touchFile("list", argument(call, 0));
  return listOf(UNKNOWN);
};

function writeStream(path: Value, operation: "write" | "append"): Record<string, Model> {
  return Object.fromEntries(each<Model>("", "write writeSync writeFile appendFile end", (call) => {
    if (call.args.length > 0) call.effects.writeFile(path, argument(call, 0), operation, true);
    return call.receiver;
  }));
}

/** An open file is also its path, so that functions which take a descriptor know the file. */
function open(call: Call): Value {
  const [path, flags] = [argument(call, 0), argument(call, 1)];
  const writes = /^[wa]|\+/.test(textOf(flags)) ||
    isSet(call.effects, flags, "write", "append");
  if (writes) call.effects.touchFile("write", path);
  const content = writes ? NOTHING : call.effects.readFile(path);
  const handle = record({
    ...writeStream(path, "write"),
    readFile: () => content,
    readable: content,
  });
  return { ...handle, texts: path.texts };
}

function copy({ args: [from = NOTHING, to = NOTHING], effects }: Call): Value {
  effects.writeFile(to, effects.readFile(from));
  return NOTHING;
}

function remove(call: Call): Value {
  const isTree = isSet(call.effects, argument(call, 1), "recursive") ||
    call.name.startsWith("fs.remove");
  call.effects.touchFile(isTree ? "delete-tree" : "delete", argument(call, 0));
  return NOTHING;
}

function loadDotenv(call: Call): Value {
  const path = call.name === "process.loadEnvFile"
    ? argument(call, 0)
    : option(call.effects, argument(call, 0), "path");
  return record({ parsed: call.effects.readFile(path === NOTHING ? text(".env") : path) });
}

export const FILE_MODELS: readonly [string, Model][] = [
  ...fileApi("readFile readTextFile readJson readJSON createReadStream openAsBlob", read),
  ...fileApi(
    "writeFile writeTextFile outputFile writeJson writeJSON outputJson write",
    writing("write"),
  ),
  ...fileApi("appendFile", writing("append")),
  ...fileApi("readdir readDir opendir glob watch", listFolder),
  ...fileApi("mkdir ensureDir truncate", touching("write")),
  ...fileApi("unlink rm rmdir remove", remove),
  ...fileApi("copyFile cp copy rename move link symlink", copy),
  ...fileApi("open", open),
  ...fileApi("chmod", (call) => {
    call.effects.touchFile(
      "chmod",
      argument(call, 0),
      Number(textOf(argument(call, 1))).toString(8),
    );
    return NOTHING;
  }),
  // A path with its links resolved is no longer the one that the process was started by.
  ...fileApi("realpath realPath", (call) => {
    return call.effects.makeAbsolute({ ...argument(call, 0), taints: [] });
  }),
  ...fileApi("mkdtemp", (call) => concat([argument(call, 0), UNKNOWN])),
  ...fileApi("makeTempDir makeTempFile", () => text(`${TMP}/${HOLE}`)),
  ["fs.createWriteStream", (call) => {
    call.effects.touchFile("write", argument(call, 0));
    return record(writeStream(argument(call, 0), "write"));
  }],
  ["Bun.file", (call) => join(record({}), call.effects.readFile(argument(call, 0)))],
  ["Bun.write", writing("write")],
  ...each("", "dotenv.config dotenv.configDotenv process.loadEnvFile", loadDotenv),
  ["dotenv.parse", first],
  ...each("", "better-sqlite3 sqlite3.Database sqlite.DatabaseSync", (call: Call) => {
    return textOf(argument(call, 0)) === ":memory:" ? UNKNOWN : read(call);
  }),

  ["path.join", ({ args }) => joinPath(args)],
  ["path.resolve", ({ args, effects }) => {
    return args.length === 0 ? text(PROJECT) : effects.makeAbsolute(resolvePath(args));
  }],
  ["path.normalize", first],
  ["path.dirname", (call) => dirname(argument(call, 0))],
  ["path.basename", (call) => basename(argument(call, 0))],
  [
    "url.fileURLToPath",
    (call) => mapTexts(argument(call, 0), (url) => url.replace(/^file:\/\//, "")),
  ],
  ["url.pathToFileURL", (call) => {
    const href = mapTexts(argument(call, 0), (path) => `file://${path}`);
    return { ...href, objects: record({ href }).objects };
  }],
  ["os.homedir", () => text(HOME)],
  ["os.tmpdir", () => text(TMP)],
  ...each<Model>("", "process.cwd Deno.cwd", () => text(PROJECT)),
  ...each("", "process.chdir Deno.chdir shelljs.cd zx.cd", changeFolder),
  ...each("shelljs.", "pushd popd", forgetFolder),
];
