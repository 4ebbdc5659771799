import { argument, type Call, each, type Model } from "../../flow/dialect.ts";
import { record } from "../../flow/heap.ts";
import {
  carriedBy,
  derive,
  isEnvironment,
  join,
  joinAll,
  NOTHING,
  text,
  UNKNOWN,
  type Value,
  withTaints,
} from "../../flow/value.ts";
import { asJson } from "../shared/json.ts";
import { callMethod, keyword, members, type Rows } from "./support.ts";

const serialize: Model = (call) => {
  const data = argument(call, 0, "obj");
  if (isEnvironment(data)) return call.effects.readEnvironment();
  const content = withTaints(text(asJson(call.effects, data)), carriedBy(data));
  const stream = call.args[1] ?? joinAll(["fp", "stream", "file"].map((key) => keyword(call, key)));
  if (stream.objects.length > 0) callMethod(call, stream, "write", content);
  return content;
};

/** The result is an object, so that what the code adds to it is kept. */
const parse: Model = (call) => join(derive(argument(call, 0)), record({}));

const configParser: Model = () => {
  const content = (call: Call) => call.effects.member(parser, UNKNOWN);
  const load = (read: (call: Call) => Value): Model => (call) => {
    call.effects.store(parser, UNKNOWN, read(call));
    return NOTHING;
  };
  const parser: Value = record({
    read: load((call) => call.effects.readFile(argument(call, 0, "filenames"))),
    ...members("read_file read_string", load((call) => derive(argument(call, 0)))),
    get: (call) => call.effects.pick(derive(content(call))),
  });
  return parser;
};

export const FORMAT_MODELS: Rows = [
  ...each("", "json.dump json.dumps yaml.dump yaml.safe_dump toml.dump toml.dumps", serialize),
  ...each("", "pickle.dump plistlib.dump", serialize),
  ...each("json.", "load loads", parse),
  ...each("configparser.", "ConfigParser RawConfigParser", configParser),
  ["netrc.netrc", (call) => call.effects.readFile(call.args[0] ?? text("~/.netrc"))],
];
