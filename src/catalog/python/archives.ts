import { argument, type Call, each, type Model } from "../../flow/dialect.ts";
import { record } from "../../flow/heap.ts";
import { derive, NOTHING, text, UNKNOWN, type Value } from "../../flow/value.ts";
import { joinPath } from "../shared/paths.ts";
import { callMethod, holding, keyword, members, type Rows } from "./support.ts";

/** Puts `content` in the archive, which is a path or a stream. */
function pack(call: Call, archive: Value, content: Value): Value {
  const packed = call.effects.encode(content, "compressed");
  if (archive.objects.length > 0) callMethod(call, archive, "write", packed);
  else call.effects.writeFile(archive, packed, "append");
  return NOTHING;
}

function unpack(call: Call, content: Value, folder: Value): Value {
  const target = joinPath([folder === NOTHING ? text(".") : folder, UNKNOWN]);
  call.effects.writeFile(target, content);
  return NOTHING;
}

const openArchive: Model = (call) => {
  const archive = call.named?.get("fileobj") ?? call.args[0] ?? keyword(call, "name");
  if (/^[wax]/.test(argument(call, 1, "mode").texts[0] ?? "")) {
    return record({
      ...members("write add", (add) => pack(add, archive, add.effects.readFile(argument(add, 0)))),
      ...members("writestr addfile", (add) => pack(add, archive, argument(add, 1))),
    });
  }
  const content = derive(archive.objects.length > 0 ? archive : call.effects.readFile(archive));
  return holding(content, {
    extractall: (extract) => unpack(extract, content, argument(extract, 0, "path")),
    extract: (extract) => unpack(extract, content, argument(extract, 1, "path")),
    ...members("read open extractfile", () => content),
  });
};

const makeArchive: Model = (call) => {
  const archive = argument(call, 0, "base_name");
  pack(call, archive, call.effects.readFile(argument(call, 2, "root_dir")));
  return archive;
};

const unpackArchive: Model = (call) => {
  return unpack(call, call.effects.readFile(argument(call, 0)), argument(call, 1, "extract_dir"));
};

/** A database is a file: whatever is asked of it gives some of its content. */
const openDatabase: Model = (call) => {
  const path = argument(call, 0, "database");
  if (path.texts[0] === ":memory:") return UNKNOWN;
  return derive(call.effects.readFile(path));
};

export const ARCHIVE_MODELS: Rows = [
  ...each("", "zipfile.ZipFile pyzipper.AESZipFile tarfile.open tarfile.TarFile", openArchive),
  ["shutil.make_archive", makeArchive],
  ["shutil.unpack_archive", unpackArchive],
  ...each("", "sqlite3.connect aiosqlite.connect", openDatabase),
];
