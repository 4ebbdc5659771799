import { argument, type Call, each, first, inputsOf, type Model } from "../../flow/dialect.ts";
import { itemsOf, list } from "../../flow/heap.ts";
import { HOLE, isKnown } from "../../flow/text.ts";
import {
  concat,
  derive,
  join,
  joinAll,
  mapTexts,
  noteLoss,
  NOTHING,
  text,
  textsOf,
  UNKNOWN,
  type Value,
  withTaints,
} from "../../flow/value.ts";
import { partOf } from "../shared/lists.ts";
import { resolvePath } from "../shared/paths.ts";
import { resolveUrl } from "../shared/urls.ts";
import { keyword, type Rows, without } from "./support.ts";

const BRACE_FIELD = /(\{\{|\}\}|\{[^{}]{0,80}\})/;
const PERCENT_FIELD = /(%(?:\(\w{1,80}\))?[-+#0 ]{0,4}\d{0,4}(?:\.\d{1,4})?[a-z%])/;
const MAX_FIELDS = 200;

/** Fills each field of a template. `fill` is given the field and how many came before it. */
function expand(template: Value, field: RegExp, fill: (found: string, index: number) => Value) {
  const filled = textsOf(template).map((option) => {
    const pieces = option.split(field);
    if (pieces.length > 2 * MAX_FIELDS) {
      noteLoss("a template has too many fields to fill");
      return UNKNOWN;
    }
    let index = 0;
    return concat(pieces.map((piece, at) => {
      if (at % 2 === 0) return text(piece);
      return /^(?:\{\{|\}\}|%%)$/.test(piece) ? text(piece[0]) : fill(piece, index++);
    }));
  });
  return join(joinAll(filled), withTaints(NOTHING, template.taints));
}

/** What is not placed in a known field may have gone into an unknown one. */
function withUnplaced(filled: Value, template: Value, values: readonly Value[]): Value {
  const isOpen = !textsOf(template).every(isKnown) || filled.texts.includes(HOLE);
  return isOpen ? join(filled, withTaints(NOTHING, derive(...values).taints)) : filled;
}

const format: Model = (call) => {
  const filled = expand(call.receiver, BRACE_FIELD, (found, index) => {
    const [, name, path] = /^\{(\w*)([.[])?/.exec(found)!;
    const value = /^\d*$/.test(name)
      ? argument(call, name ? Number(name) : index)
      : keyword(call, name);
    return path ? derive(value) : value;
  });
  return withUnplaced(filled, call.receiver, inputsOf(call));
};

const percent: Model = (call) => {
  const [template, values] = [argument(call, 0), argument(call, 1)];
  if (!template.texts.some((option) => option.includes("%"))) return derive(template, values);
  const items = itemsOf(values) ?? [values];
  const filled = expand(template, PERCENT_FIELD, (found, index) => {
    const name = /\((\w+)\)/.exec(found)?.[1];
    return name ? call.effects.member(values, name) : items[index] ?? derive(values);
  });
  return withUnplaced(filled, template, [values]);
};

/** A whole number that the source fixes. */
export function integerOf(value: Value): number | undefined {
  return value.texts.length === 1 && /^-?\d+$/.test(value.texts[0])
    ? Number(value.texts[0])
    : undefined;
}

/** So few characters show which secret is meant, and do not give it away. */
const MAX_PREVIEW = 12;

const slice: Model = (call) => {
  const [whole, ...given] = [0, 1, 2, 3].map((position) => argument(call, position));
  const [start, end, step] = given.map(integerOf);
  const items = itemsOf(whole);
  const isFixed = given.every((bound) => bound === NOTHING || integerOf(bound) !== undefined);
  if (items) {
    return isFixed && !step ? partOf(call.effects, whole, (all) => all.slice(start, end)) : whole;
  }
  if (isFixed && (step ?? -1) === -1 && whole.texts.length > 0 && whole.texts.every(isKnown)) {
    return mapTexts(whole, (option) => {
      return step ? [...option].reverse().join("") : option.slice(start, end);
    });
  }
  const length = end === undefined ? -(start ?? 0) : end - (start ?? 0);
  const isPreview = isFixed && length > 0 && length <= MAX_PREVIEW;
  return isPreview ? call.effects.pick(derive(whole)) : derive(whole);
};

const divide: Model = (call) => {
  const isArithmetic = call.args.some((operand) => /^[\d.e]+$/.test(operand.texts[0] ?? ""));
  return isArithmetic ? derive(...call.args) : resolvePath(call.args);
};

/** Text that is worked out from numbers in the source is a blob like any other. */
export function computedText(call: Call): Value {
  const codes = derive(...call.args);
  return codes.taints.length > 0 ? codes : call.effects.decodeCharacters(codes);
}

const character: Model = (call) => {
  const code = integerOf(argument(call, 0)) ?? -1;
  if (code >= 0 && code <= 0x10ffff) return text(String.fromCodePoint(code));
  return computedText(call);
};

function splitWords(call: Call): Value {
  const line = argument(call, 0);
  const options = textsOf(line).map((option) => {
    const words = option.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? [];
    return list(words.map((word) => {
      const bare = text(word.replace(/^(["'])(.*)\1$/s, "$2"));
      return isKnown(word) ? bare : withTaints(bare, line.taints);
    }));
  });
  return joinAll(options);
}

/** Quoting is what makes an argument safe to put in a command line. */
const quote: Model = (call) => {
  const value = without(argument(call, 0), "tool-input");
  return mapTexts(value, (option) => /[\s;|&$`]/.test(option) ? HOLE : option);
};

const stringify: Model = (call) => {
  const value = argument(call, 0);
  return value.objects.length > 0 || value.names.length > 0 ? derive(value) : concat([value]);
};

/** What a pattern finds is a piece of the text that it searched. */
const match = (position: number): Model => (call) =>
  call.effects.pick(derive(argument(call, position, "string")));

/** A template takes only the variables that it names. */
const substitute: Model = (call) =>
  without(derive(call.receiver, ...inputsOf(call)), "environment");

const joinUrl: Model = (call) =>
  resolveUrl(call.effects, argument(call, 1, "url"), argument(call, 0, "base"));

export const TEXT_MODELS: Rows = [
  ["%python.percent", percent],
  ["%python.slice", slice],
  ["%python.divide", divide],
  ["%python.multiply", (call) => derive(...call.args)],
  ["%python.checked", (call) => without(argument(call, 0), "tool-input")],
  ["%python.proxySetting", (call) => without(argument(call, 0), "environment")],
  ["chr", character],
  ...each("", "str repr ascii format", stringify),
  ...each("", "textwrap.dedent inspect.cleandoc os.fspath os.fsdecode os.fsencode", first),
  ...each("", "int float", (call: Call) => without(concat([argument(call, 0)]), "tool-input")),
  ["shlex.split", splitWords],
  ...each("", "shlex.quote pipes.quote", quote),
  ["shlex.join", (call) => without(derive(...call.args), "tool-input")],
  ...each("re.", "search match fullmatch findall finditer", match(1)),
  ...each("re.compile().", "search match fullmatch findall finditer", match(0)),
  ["urllib.parse.urljoin", joinUrl],
];

export const TEXT_METHODS: Rows = [
  ["format", format],
  ...each("", "substitute safe_substitute", substitute),
  ...each("", "isdigit is_file is_dir", () => UNKNOWN),
];
