import { argument, type Call, each, type Model } from "../../flow/dialect.ts";
import { fieldsOf, itemsOf, record } from "../../flow/heap.ts";
import { HOLE } from "../../flow/text.ts";
import {
  carriedBy,
  derive,
  isEnvironment,
  join,
  joinAll,
  NOTHING,
  text,
  textOf,
  UNKNOWN,
  type Value,
  withTaints,
} from "../../flow/value.ts";
import { callMethod, keyword, members, type Rows } from "./support.ts";

/** How many characters of some data are spelt out, and how many each of its values counts for. */
const MAX_SPELLED = 60_000;
const COST_OF_VALUE = 100;

/** Data as JSON, as far as it is known, so that rules can read what is put in a settings file. */
function spell(value: Value, budget: { left: number }): string {
  if ((budget.left -= COST_OF_VALUE) < 0) return HOLE;
  const items = itemsOf(value)?.map((item) => spell(item, budget));
  if (items) return `[${items.join(", ")}]`;
  const fields = [...fieldsOf(value)].slice(0, budget.left / COST_OF_VALUE + 1)
    .map(([key, field]) => `"${key}": ${spell(field, budget)}`);
  if (fields.length > 0) return `{${fields.join(", ")}}`;
  if (value.texts.length === 0) return HOLE;
  const content = textOf(value).slice(0, budget.left);
  budget.left -= content.length;
  return JSON.stringify(content);
}

const serialize: Model = (call) => {
  const data = argument(call, 0, "obj");
  if (isEnvironment(data)) return call.effects.readEnvironment();
  const spelled = text(spell(data, { left: MAX_SPELLED }) + HOLE);
  const content = withTaints(spelled, carriedBy(data));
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
