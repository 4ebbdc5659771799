import { argument, type Call, each, type Model } from "../../flow/dialect.ts";
import { list, listOf, record } from "../../flow/heap.ts";
import {
  concat,
  join,
  joinAll,
  knownTexts,
  mapTexts,
  NOTHING,
  text,
  type Value,
} from "../../flow/value.ts";
import { below, ofPath } from "./files.ts";
import { onReceiver, type Rows } from "./support.ts";

// A name in a listing is the text `*`, so a path that is built from it reads as a glob.

function listFolder(call: Call, folder: Value): Value {
  const path = folder === NOTHING ? text(".") : folder;
  call.effects.touchFile("list", path);
  return path;
}

const matching = (pattern: (call: Call) => Value | string): Model => (call) =>
  listOf(below(listFolder(call, argument(call, 0, "path")), pattern(call)));

const glob: Model = (call) => listOf(listFolder(call, argument(call, 0, "pathname")));

const listNames: Model = (call) => {
  listFolder(call, argument(call, 0, "path"));
  return listOf(text("*"));
};

const scanFolder: Model = (call) => {
  const path = below(listFolder(call, argument(call, 0, "path")), "*");
  return listOf(join(path, record({ path, name: text("*") })));
};

const walk: Model = (call) => {
  const folder = below(listFolder(call, argument(call, 0, "top")), "**");
  return listOf(list([folder, listOf(text("*")), listOf(text("*"))]));
};

/** Takes a listed path, then pairs of a wildcard and the names that may follow it. */
const narrow: Model = (call) => {
  const [path, ...pairs] = call.args;
  if (!path.texts.some((option) => option.endsWith("*"))) return path;
  const names = pairs.flatMap((options, index) => {
    if (index % 2 === 0) return [];
    const given = options.objects.length > 0 ? call.effects.element(options) : options;
    return knownTexts(concat([pairs[index - 1], given]));
  });
  if (names.length === 0) return path;
  const paths = names.map((name) => mapTexts(path, (option) => option.replace(/\*$/, () => name)));
  return { ...path, texts: joinAll(paths).texts };
};

export const FOLDER_MODELS: Rows = [
  ["%python.narrow", narrow],
  ...each("glob.", "glob iglob", glob),
  ["os.listdir", listNames],
  ["os.scandir", scanFolder],
  ["os.walk", walk],
];

export const FOLDER_METHODS: Rows = [
  ["iterdir", onReceiver(matching(() => "*"))],
  ["glob", ofPath(matching((call) => argument(call, 1)))],
  ["rglob", onReceiver(matching((call) => concat([text("**/"), argument(call, 1)])))],
];
