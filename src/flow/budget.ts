import { type Arguments, inputsOf } from "./dialect.ts";
import type { FunctionNode } from "./form.ts";
import { type Closure, isHandWritten, type Usage } from "./frame.ts";
import { sizeOf } from "./shape.ts";
import { isSecret } from "./taint.ts";
import { HOLE } from "./text.ts";
import { carriedBy, type Value } from "./value.ts";

// Running each call afresh is exact but exponential. These limits keep the work in step with the
// size of the code, and spend it where precision matters: on the plugin's own code and on secrets.

/** Nodes that hand-written code may spend on running every call afresh. */
const FREE_FUEL = 200_000;
const FREE_RUNS = 32;
/** Getters and one-line wrappers, which cost less to run than to look up. */
const TRIVIAL_SIZE = 8;
/** Module loaders and other helpers, whose answer depends on the very functions that they get. */
const SMALL_SIZE = 70;
const RUNS = { helper: 4000, firstParty: 300, withSecret: 40, small: 40, dependency: 6 };
/** Nodes that may be spent on repeat runs: this much, and one more for each node of a first run. */
const BASE_FUEL = 200_000;
/** Prototypes and spreads that unusually long searches for a field may read, in all. */
const SPARE_BASES = 2_000_000;
/** How many objects of an argument are searched for what sets the call apart. */
const SEARCHED_OBJECTS = 8;

/** Marks in a signature. */
const SECRET = "\u0001";
const FUNCTION = "\u0002";
export const TEXT = "\u0003";

/** A URL, host, path or variable: the texts for which a library's call is worth a run. */
const NOTABLE_TEXT = /^(?:[a-z]+:\/\/\w|[~$]|\/\w|\.\w|[A-Z]+_[A-Z_]+$|[\w-]+(?:\.[\w-]+)+$)/;

/** Decides which calls are run, and which reuse an earlier answer. */
export class Budget {
  readonly #usages = new Map<FunctionNode, Usage>();
  #freeFuel = FREE_FUEL;
  #fuel = BASE_FUEL;
  #spareBases = SPARE_BASES;

  usageOf(node: FunctionNode): Usage {
    let usage = this.#usages.get(node);
    if (!usage) {
      usage = { size: sizeOf(node), runs: 0, runsWithSecrets: 0, isCovered: false };
      this.#usages.set(node, usage);
    }
    return usage;
  }

  /** Whether a call can simply be run, whatever its arguments. */
  isFree({ usage: { size, runs }, unit }: Closure): boolean {
    if (size <= TRIVIAL_SIZE && this.#fuel > 0) return true;
    if (!isHandWritten(unit) || this.#freeFuel < 0 || runs >= FREE_RUNS) return false;
    this.#freeFuel -= size;
    this.#fuel += size;
    return true;
  }

  /** Whether a call with a signature not seen before may be run. */
  allows({ usage, unit }: Closure, signature: string): boolean {
    const { size, runs } = usage;
    // However much a library has used up, it cannot keep a secret from being followed.
    if (runs === 0 || (signature.includes(SECRET) && usage.runsWithSecrets++ < RUNS.withSecret)) {
      return true;
    }
    if (this.#fuel <= 0) return false;
    if (size <= SMALL_SIZE && (signature === "" || signature.includes(FUNCTION))) {
      return runs < RUNS.helper;
    }
    if (!unit.dependency) return runs < RUNS.firstParty;
    return runs < (size <= SMALL_SIZE ? RUNS.small : RUNS.dependency);
  }

  /** Whether a search that has had its share may read so many more bases. */
  allowsBases(count: number): boolean {
    return (this.#spareBases -= count) >= 0;
  }

  charge(usage: Usage): void {
    this.#fuel += usage.runs++ === 0 ? usage.size : -usage.size;
  }
}

/** Equal for two calls when running the second would teach us nothing that matters. */
export function signatureOf({ node, usage, unit }: Closure, call: Arguments): string {
  const isSmall = usage.size <= SMALL_SIZE;
  const allTexts = !unit.dependency;
  let signature = node.self ? describe(call.receiver, false, allTexts) : "";
  const inputs = inputsOf(call);
  for (let position = 0; position < inputs.length; position++) {
    const description = describe(inputs[position], isSmall, allTexts);
    if (description) signature += `|${position}${description}`;
  }
  return signature;
}

function describe(value: Value, byIdentity: boolean, allTexts: boolean): string {
  let description = describeTexts(value, allTexts);
  for (const taint of carriedBy(value, SEARCHED_OBJECTS)) {
    // A library is run once for all the tools' arguments and responses, but anew for each secret.
    if (isSecret(taint)) description += SECRET + taint.origin.id;
    else description += allTexts ? `+${taint.origin.id}` : `+${taint.origin.kind}`;
  }
  if (byIdentity) { for (const name of value.names) description += name; }
  for (const { callable, fields, items } of value.objects) {
    if (callable?.kind === "closure") {
      if (byIdentity || !callable.unit.dependency) description += FUNCTION + callable.id;
    } else if (!callable && (fields?.size ?? 0) + (items?.length ?? 0) <= SEARCHED_OBJECTS) {
      for (const cell of fields?.values() ?? []) description += describeTexts(cell.value, allTexts);
      for (const item of items ?? []) description += describeTexts(item, allTexts);
    }
  }
  return description;
}

function describeTexts({ texts }: Value, allTexts: boolean): string {
  let description = "";
  for (const content of texts) {
    if (content === HOLE) continue;
    const start = content.slice(0, 200);
    if (allTexts || NOTABLE_TEXT.test(start)) description += TEXT + start;
  }
  return description;
}
