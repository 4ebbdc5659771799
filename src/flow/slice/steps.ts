import type { Call, Node } from "../form.ts";
import type { Scope, Unit } from "../frame.ts";
import { lastName } from "../shape.ts";

// All that may stand between input and its decoding. There is no end to the places where data can
// be kept, so the walk trusts nothing that is not listed here.

const INPUT = /^(?:process\.argv\.[2-9]|sys\.argv\.[1-9]|(?:process|sys)\.stdin(?:\.buffer)?)$/;
/** The first arguments name the script itself. */
const OWN_ARGUMENTS = new Map([["process.argv", 2], ["sys.argv", 1]]);
const SETS_INPUT =
  /\b(?:argv|stdin)(?:\[[^\]]{0,40}\])? ?(?:\+?=(?!=)|\.(?:push|unshift|splice|append|extend|insert)\b)/;
const DECODER =
  /^(?:String\.from(?:CharCode|CodePoint)|chr|bytes|bytearray|(?:zlib|gzip|bz2|lzma)\.\w+)(?:\.(?:apply|call))?$/;
const PARSER = /^(?:parseInt|Number|Number\.parseInt|int)$/;
/** Functions that give only what their first argument holds or names. */
const OF_FIRST =
  /^(?:String|str|ord|len|list|open|pathlib\.Path|fs\.readFileSync|%guardedCut|%listOf|%python\.(?:slice|iterate|enter))$/;
const OF_ALL = /^(?:map|range|Math\.floor|%add|%python\.(?:multiply|percent|divide))$/;
/** Methods that give a piece of their receiver, or tell about it. */
const OF_RECEIVER =
  /^(?:slice|substr(?:ing)?|charAt|charCodeAt|codePointAt|split|trim|strip|group|to(?:Upper|Lower)Case|upper|lower|indexOf|includes|starts[wW]ith|read|read_bytes)$/;
const TAKES_POSITIONS = /^(?:(?:%python\.)?slice|substr(?:ing)?|charAt|charCodeAt|codePointAt)$/;
const COUNTER = /^(?:[01]|\w+(?:\+\+|--)|(?:\+\+|--)\w+)$/;
/** Methods that hand pieces of their receiver to a callback. */
const VISITS = /^(?:replace|replaceAll|map|forEach)$/;
/** Bases, shifts, masks, and where the digits, letters, surrogates and wide forms begin. */
const USUAL_CONSTANT =
  /^(?:|[aA\d]|1[0-6]|26|3[12]|48|6[345]|9[67]|12[78]|25[56]|102[34]|55296|56320|65248|6553[56])$/;

const setters = new WeakMap<Unit, boolean>();

export function isUsualConstant(text: string): boolean {
  return USUAL_CONSTANT.test(text);
}

/** Whether a node is the command line or standard input, as the user gave it. */
export function isInput(node: Node, scope: Scope): boolean {
  return namesInput(node, scope) && !setsInput(scope.owner.unit);
}

function setsInput(unit: Unit): boolean {
  if (!setters.has(unit)) setters.set(unit, SETS_INPUT.test(unit.source.text));
  return setters.get(unit)!;
}

function namesInput(node: Node, scope: Scope): boolean {
  if (node.kind !== "call") return INPUT.test(apiOf(node, scope));
  const { callee, args } = node;
  if (!/(?:^|\.)slice$/.test(lastName(callee))) return false;
  const [whole, start] = callee.kind === "member" ? [callee.object, ...args] : args;
  return start?.kind === "literal" &&
    Number(start.text) >= (OWN_ARGUMENTS.get(apiOf(whole, scope)) ?? Infinity);
}

export function isDecoder(node: Node, scope: Scope): boolean {
  return DECODER.test(apiOf(node, scope));
}

/** Whether a call reads the numerals that a text spells. */
export function isParsing({ callee }: Call, scope: Scope): boolean {
  return PARSER.test(apiOf(callee, scope));
}

/** What the result of a call is made of, if it is known to add nothing of its own. */
export function sourcesOf(call: Call, scope: Scope): readonly Node[] | undefined {
  const { callee, args, named } = call;
  if (named) return undefined;
  const api = apiOf(callee, scope);
  if (PARSER.test(api) || OF_FIRST.test(api)) return args.slice(0, 1);
  if (DECODER.test(api) || OF_ALL.test(api)) return args;
  if (callee.kind !== "member") return undefined;
  const isDecoding = VISITS.test(lastName(callee)) && args[0] && isDecoder(args[0], scope);
  return isDecoding || OF_RECEIVER.test(lastName(callee)) ? [callee.object] : undefined;
}

/** The arguments that say which piece of a text or list a call gives. */
export function positionsIn({ callee, args }: Call): readonly Node[] {
  if (!TAKES_POSITIONS.test(lastName(callee))) return [];
  return callee.kind === "member" ? args : args.slice(1);
}

/** Whether a node that the lowering left unknown is the start or the step of a counter. */
export function isCounter({ start, end }: Node, scope: Scope): boolean {
  return COUNTER.test(scope.owner.unit.source.text.slice(start, end));
}

/** The text or list whose pieces a call hands to its callback. */
export function visitedBy({ callee, args }: Call, scope: Scope): Node | undefined {
  if (apiOf(callee, scope) === "re.sub") return args[2];
  return callee.kind === "member" && VISITS.test(lastName(callee)) ? callee.object : undefined;
}

/** The one API that a node surely is, or else the empty text. */
function apiOf(node: Node, scope: Scope): string {
  const { dialect } = scope.owner.unit;
  if (node.kind === "api") return node.name;
  if (node.kind === "member") {
    const owner = apiOf(node.object, scope);
    return owner && `${owner}.${lastName(node)}`;
  }
  if (node.kind !== "name") return "";
  const value = scope.holderOf(node.name).cells.get(node.name)?.read();
  if (!value) return dialect.canonical(node.name);
  return value.names.length === 1 && value.objects.length === 0 ? value.names[0] : "";
}
