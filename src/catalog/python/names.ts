import { remember } from "../../remember.ts";
import { STANDARD_LIBRARY } from "./standard_library.ts";

/** Other ways to spell a module or to reach it. */
export const SPELLINGS: readonly (readonly [RegExp, string])[] = [
  [/\.__(?:dict|call)__\b/g, ""],
  [/^(?:sys\.modules|globals\(\)|vars\(\))\./, ""],
  [/^[\w.]{1,80}\.(?=(?:os|sys|subprocess|__builtins__)\.)/, ""],
  [/^(?:builtins|__builtins__|__builtin__|six\.moves)\./, ""],
  [/^(?:posixpath|ntpath)\b/, "os.path"],
  [/^(?:posix|nt)\b/, "os"],
  [/^(?:cPickle|_pickle)\b/, "pickle"],
  [/^_(?=(?:socket|io)\b)/, ""],
  [/^urllib(?:2\b|(?=\.url(?:open|retrieve)))/, "urllib.request"],
  [/^httplib\b/, "http.client"],
  [/^requests\.(?:api|sessions|models)\b/, "requests"],
  [/^asyncio\.subprocess\b/, "asyncio"],
  [/^Cryptodome\b/, "Crypto"],
];

/** These give a measure, a digest or a verdict, from which their arguments cannot be had again. */
const OPAQUE =
  /^(?:(?:len|bool|isinstance|issubclass|hasattr|callable|type|id|hash|any|all|range|input)$|(?:hashlib|hmac|logging|time|datetime|uuid|secrets|argparse|sys|ssl|os)\.)/;

const SERIALISERS = new Set(
  `yaml toml tomli tomlkit orjson ujson simplejson msgpack xmltodict bs4 markdown jinja2`.split(
    " ",
  ),
);

/** Whether an API without a model gives back its arguments in some form. */
export const carriesArguments: (name: string) => boolean = remember((name) => {
  if (OPAQUE.test(name)) return name.startsWith("os.path.") && /split|relpath/.test(name);
  const [top] = name.split(".", 1);
  return top === name || STANDARD_LIBRARY.has(top) || SERIALISERS.has(top);
});
