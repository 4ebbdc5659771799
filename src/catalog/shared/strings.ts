import { argument, type Call, each, type Model } from "../../flow/dialect.ts";
import { itemsOf, list, listOf } from "../../flow/heap.ts";
import { mergeTaints } from "../../flow/taint.ts";
import { HOLE, isAbsolute, isAnchor, isKnown, PLUGIN, ROOT_PATTERN } from "../../flow/text.ts";
import {
  concat,
  derive,
  join,
  mapTexts,
  NOTHING,
  text,
  textOf,
  UNKNOWN,
  type Value,
  withTaints,
} from "../../flow/value.ts";
import { isList, partOf } from "./lists.ts";

/** Whether a method's receiver may be text, and is not the result of some API. */
function onText(model: Model): Model {
  return (call) =>
    call.receiver.objects.length > 0 && call.receiver.texts.length === 0 ? undefined : model(call);
}

function rewriting(rewrite: (content: string, call: Call) => string): Model {
  return onText((call) => mapTexts(call.receiver, (content) => rewrite(content, call)));
}

/** The one text that a value is, if it is fixed. */
export function fixedText(value: Value): string | undefined {
  return value.texts.length === 1 && isKnown(value.texts[0]) ? value.texts[0] : undefined;
}

/** By method, the arguments with which it may take the first slash off a path. */
const ROOT_TAKERS = new Map([
  ...each("", "strip lstrip", /[/\uE000]/),
  ["removeprefix", /^[/\uE000]/],
]);

/** Python's methods that take their argument off the ends of a text. */
function trimming(trim: (content: string, given: string, name: string) => string): Model {
  return onText(({ receiver, args: [argument = NOTHING], name }) => {
    const given = textOf(argument).replaceAll(HOLE, "");
    const trimmed = mapTexts(receiver, (content) => trim(content, given, name));
    const mayLoseRoot = ROOT_TAKERS.get(name)?.test(textOf(argument)) && argument !== NOTHING;
    return mayLoseRoot ? orWithoutRoot(trimmed) : trimmed;
  });
}

/** `~` may be written so, or stand for a path with a slash in front, which is now gone. */
function orWithoutRoot(paths: Value): Value {
  const rootless = (path: string) => isAbsolute(path) ? path.replace(/^[^/]*/, HOLE) : path;
  return join(paths, mapTexts(paths, rootless));
}

function strip(content: string, characters: string, name: string): string {
  if (characters === "") return content.trim();
  let [start, end] = [0, content.length];
  while (name !== "rstrip" && start < end && characters.includes(content[start])) start++;
  while (name !== "lstrip" && start < end && characters.includes(content[end - 1])) end--;
  return content.slice(start, end);
}

function removeAffix(content: string, affix: string, name: string): string {
  if (name === "removeprefix") {
    return content.startsWith(affix) ? content.slice(affix.length) : content;
  }
  return content.endsWith(affix) ? content.slice(0, content.length - affix.length) : content;
}

function split({ receiver, args, effects }: Call): Value {
  const content = fixedText(receiver);
  const separator = args.length === 0 ? /\s+/ : fixedText(args[0]);
  const piece = effects.pick(derive(receiver));
  if (content === undefined || separator === undefined) return listOf(piece);
  if (separator === "/" && isAnchor(content)) return listOf(piece);
  const parts = list(
    content.split(separator).map((part) => withTaints(text(part), receiver.taints)),
  );
  // A list keeps only so many items in order, and a reversed text needs them all.
  return separator === "" ? { ...parts, texts: [content] } : parts;
}

function replace(call: Call): Value {
  const [pattern, replacement] = [fixedText(argument(call, 0)), argument(call, 1)];
  if (argument(call, 0).names.includes(ROOT_PATTERN) && fixedText(replacement) === "") {
    const without = (root: RegExp) => mapTexts(call.receiver, (path) => path.replace(root, ""));
    const stripped = join(without(/^\/+/), without(/^\//));
    // On Windows, that is how the path in the script's own URL is made usable.
    return textOf(stripped).startsWith(PLUGIN) ? stripped : orWithoutRoot(stripped);
  }
  const written = replacement.objects[0]?.callable
    ? call.effects.invoke(replacement, [derive(call.receiver)])
    : replacement;
  const mayReplaceSlashes = (pattern ?? "/") === "/" && /^[^/\\]/.test(textOf(written));
  // A regular expression is not run. It seldom changes the host or folder that a text begins with.
  const replaced = mapTexts(call.receiver, (content) => {
    if (mayReplaceSlashes && isAnchor(content)) return HOLE;
    return pattern ? content.replaceAll(pattern, () => textOf(written)) : content;
  });
  const mayNameAnother = pattern === undefined && /\w\.\w/.test(textOf(written));
  const result = mayNameAnother ? join(replaced, UNKNOWN) : replaced;
  return withTaints(result, mergeTaints(replaced.taints, written.taints));
}

/** `items.join(separator)`, which Python writes the other way round. */
function joinItems({ receiver, args, effects }: Call): Value {
  const [other = text(",")] = args;
  const isReversed = !receiver.objects[0]?.items &&
    (other.objects.length > 0 || fixedText(receiver) !== undefined);
  const [collection, separator] = isReversed ? [other, receiver] : [receiver, other];
  if (fixedText(separator) === "" && fixedText(collection) !== undefined) {
    return mapTexts({ ...collection, taints: derive(collection).taints }, (content) => content);
  }
  const items = itemsOf(collection);
  const isExact = items &&
    collection.objects.every((object) => (object.rest?.value ?? NOTHING) === NOTHING);
  const joined = isExact ? concat(items, textOf(separator)) : derive(effects.element(collection));
  // Lines that are put together again are the whole once more.
  return withTaints(
    joined,
    derive(collection).taints.map((taint) => ({
      ...taint,
      partial: isExact ? taint.partial : false,
    })),
  );
}

function slice(call: Call): Value {
  const bounds = call.args.map((bound) => Number(fixedText(bound) ?? NaN));
  const { receiver } = call;
  if (isList(receiver)) {
    return bounds.some(Number.isNaN) ? receiver : join(
      partOf(call.effects, receiver, (items) => items.slice(...bounds)),
      withTaints(NOTHING, receiver.taints),
    );
  }
  const sliced = mapTexts(receiver, (content) => {
    return isKnown(content) && !bounds.some(Number.isNaN) ? content.slice(...bounds) : HOLE;
  });
  return sliced;
}

/** Methods of text that the languages share. */
export const STRING_METHODS: readonly [string, Model][] = [
  ...each("", "trim trimStart trimEnd", rewriting((content) => content.trim())),
  ...each("", "strip lstrip rstrip", trimming(strip)),
  ...each("", "removeprefix removesuffix", trimming(removeAffix)),
  ...each("", "toLowerCase lower", rewriting((content) => content.toLowerCase())),
  ...each("", "toUpperCase upper", rewriting((content) => content.toUpperCase())),
  ...each("", "encode decode normalize valueOf", rewriting((content) => content)),
  ...each("", "split splitlines rsplit partition", onText(split)),
  ...each("", "replace replaceAll", onText(replace)),
  ...each<Model>("", "slice substring", slice),
  ...each<Model>(
    "",
    "match matchAll",
    ({ receiver, effects }) => listOf(effects.pick(derive(receiver))),
  ),
  ...each<Model>(
    "",
    "includes startsWith endsWith startswith endswith indexOf lastIndexOf has test count exists",
    () => UNKNOWN,
  ),
  ["join", joinItems],
];
