import { argument, type Call, each, first, type Model } from "../../flow/dialect.ts";
import { list, listOf, record } from "../../flow/heap.ts";
import { HOLE, HOME, PROJECT, TMP } from "../../flow/text.ts";
import {
  concat,
  derive,
  mapTexts,
  NOTHING,
  text,
  textOf,
  textsOf,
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
import {
  callMethod,
  holding,
  keyword,
  members,
  onReceiver,
  receiver,
  type Rows,
} from "./support.ts";

const MAX_PARENTS = 8;

export function below(folder: Value, name: Value | string): Value {
  return joinPath([folder, typeof name === "string" ? text(name) : name]);
}

/** A stream whose content is already known. */
export function reader(content: Value, more: Record<string, Value | Model> = {}): Value {
  return holding(content, {
    ...members("read getvalue", () => content),
    readlines: () => listOf(content),
    readline: (call) => call.effects.pick(content),
    __iter__: (call) => listOf(call.effects.pick(derive(content))),
    ...more,
  });
}

function writingMembers(path: Value, operation: "write" | "append"): Record<string, Value | Model> {
  const write = (content: (call: Call) => Value): Model => (call) => {
    call.effects.writeFile(path, content(call), operation, true);
    return UNKNOWN;
  };
  return {
    name: path,
    write: write((call) => argument(call, 0)),
    writelines: write((call) => call.effects.element(argument(call, 0))),
  };
}

const open: Model = (call) => {
  const path = argument(call, 0, "file");
  const mode = argument(call, 1, "mode").texts.join("");
  const writing = writingMembers(path, mode.includes("a") ? "append" : "write");
  if (!/[wax]/.test(mode)) return reader(call.effects.readFile(path), writing);
  call.effects.touchFile(mode.includes("a") ? "append" : "write", path);
  return record(writing);
};

/** A descriptor stands for its path, so that `os.fdopen` and `os.write` know the file. */
const openDescriptor: Model = first;

const writeText: Model = (call) => {
  call.effects.writeFile(argument(call, 0), argument(call, 1, "data"));
  return UNKNOWN;
};

const touch = (operation: "write" | "delete" | "delete-tree"): Model => (call) => {
  call.effects.touchFile(operation, argument(call, 0, "path"));
  return NOTHING;
};

function spellMode(mode: Value): string[] {
  const flags = mode.names.join(" ");
  if (flags.includes("S_ISUID")) return ["u+s"];
  if (/S_I(?:X|EXEC|RWX)/.test(flags)) return ["+x"];
  return textsOf(mode).map((option) => /^\d+$/.test(option) ? Number(option).toString(8) : HOLE);
}

const chmod: Model = (call) => {
  for (const mode of spellMode(argument(call, 1, "mode"))) {
    call.effects.touchFile("chmod", argument(call, 0), mode);
  }
  return NOTHING;
};

const copy: Model = (call) => {
  const destination = argument(call, 1, "dst");
  call.effects.writeFile(destination, call.effects.readFile(argument(call, 0, "src")));
  return destination;
};

function temporaryPath(call: Call): Value {
  const folder = keyword(call, "dir");
  const suffix = keyword(call, "suffix");
  const name = concat([UNKNOWN, suffix === NOTHING ? text("") : suffix]);
  return below(folder === NOTHING ? text(TMP) : folder, name);
}

const parent: Model = (call) => {
  const value = argument(call, 0);
  if (value.objects.length > 0) return call.effects.member(value, "parent");
  return dirname(value);
};

const parents: Model = (call) => {
  const folders = [dirname(argument(call, 0))];
  while (folders.length < MAX_PARENTS) folders.push(dirname(folders.at(-1)!));
  return list(folders);
};

const expandVariables: Model = (call) => {
  const pieces = textOf(argument(call, 0)).split(/\$\{(\w+)\}|\$(\w+)|%(\w+)%/, 40);
  return concat(pieces.flatMap((piece, index) => {
    if (piece === undefined) return [];
    return index % 4 === 0 ? text(piece) : call.effects.readVariable(text(piece));
  }));
};

const absolute: Model = (call) => call.effects.makeAbsolute(argument(call, 0));

const makePath: Model = (call) => {
  return call.args.length === 0 ? text(".") : resolvePath(call.args);
};

const print: Model = (call) => {
  const stream = keyword(call, "file");
  if (stream.objects.length > 0) callMethod(call, stream, "write", concat(call.args, " "));
  return NOTHING;
};

const copyStream: Model = (call) => {
  return callMethod(call, argument(call, 1), "write", derive(argument(call, 0)));
};

const buffer: Model = (call) => {
  const stream: Value = record({
    "%content": argument(call, 0),
    ...members("read getvalue getbuffer", (read) => read.effects.member(stream, "%content")),
    write: (write) => {
      write.effects.store(stream, "%content", argument(write, 0));
      return UNKNOWN;
    },
  });
  return stream;
};

export const FILE_MODELS: Rows = [
  ...each("", "open io.open io.FileIO codecs.open aiofiles.open os.fdopen", open),
  ...each("", "gzip.open bz2.open lzma.open", open),
  ["os.open", openDescriptor],
  ["os.read", (call) => call.effects.readFile(argument(call, 0))],
  ["os.write", writeText],
  ...each("pathlib.", "Path PurePath PosixPath PurePosixPath WindowsPath", makePath),
  ["os.path.join", makePath],
  ["os.path.dirname", (call) => dirname(argument(call, 0))],
  ["os.path.basename", (call) => basename(argument(call, 0))],
  ...each("os.path.", "expanduser normpath normcase", first),
  ...each("os.path.", "abspath realpath", absolute),
  ["os.path.expandvars", expandVariables],
  ["pathlib.Path.home", () => text(HOME)],
  ...each("", "pathlib.Path.cwd os.getcwd", () => text(PROJECT)),
  ...each("os.", "chdir fchdir", changeFolder),
  ["contextlib.chdir", forgetFolder],
  ["%python.parent", parent],
  ["%python.parents", parents],
  ["tempfile.gettempdir", () => text(TMP)],
  ...each("tempfile.", "mkdtemp mktemp TemporaryDirectory", temporaryPath),
  ["tempfile.mkstemp", (call) => list([temporaryPath(call), temporaryPath(call)])],
  ["tempfile.NamedTemporaryFile", (call) => record(writingMembers(temporaryPath(call), "write"))],
  ...each("os.", "remove unlink rmdir", touch("delete")),
  ["shutil.rmtree", touch("delete-tree")],
  ...each("os.", "mkdir makedirs truncate", touch("write")),
  ["os.chmod", chmod],
  ...each("shutil.", "copy copy2 copyfile copytree move", copy),
  ...each("os.", "rename replace link symlink", copy),
  ["shutil.copyfileobj", copyStream],
  ["shutil.which", first],
  ["print", print],
  ...each("io.", "BytesIO StringIO", buffer),
];

/** Only a path has these methods, unless the receiver is some library's object. */
export const ofPath = (model: Model): Model => (call) =>
  call.receiver.texts.length > 0 && call.receiver.names.length === 0
    ? onReceiver(model)(call)
    : undefined;

const sibling: Model = (call) => {
  return below(dirname(call.receiver), argument(call, 0));
};

const withSuffix: Model = (call) => {
  const stem = mapTexts(call.receiver, (path) => path.replace(/(?<=[^/])\.\w{1,16}$/, ""));
  return concat([stem, argument(call, 0)]);
};

export const PATH_METHODS: Rows = [
  ...each("", "read_text read_bytes", (call: Call) => call.effects.readFile(call.receiver)),
  ...each("", "write_text write_bytes", onReceiver(writeText)),
  ["open", ofPath(open)],
  ...each("", "expanduser as_posix", receiver),
  ...each("", "resolve absolute", onReceiver(absolute)),
  ["joinpath", onReceiver(makePath)],
  ["with_name", sibling],
  ["with_suffix", withSuffix],
  ...each("", "mkdir touch", ofPath(touch("write"))),
  ...each("", "unlink rmdir", ofPath(touch("delete"))),
  ["chmod", ofPath(chmod)],
];
