import type { Arguments } from "./dialect.ts";
import type { FunctionNode } from "./form.ts";
import { type Closure, isHandWritten } from "./frame.ts";
import type { HeapObject } from "./heap.ts";
import { shapeOf } from "./shape.ts";
import { HOLE } from "./text.ts";
import { carriedBy, type Value } from "./value.ts";

// Running each call afresh is exact but exponential. These limits keep the work in step with the
// size of the code, and spend it where precision matters: on the plugin's own code and on secrets.

/** Nodes that hand-written code may spend on running every call afresh. */
const FREE_FUEL = 300_000;
const FREE_RUNS = 32;
/** Getters and one-line wrappers, which cost less to run than to look up. */
const TRIVIAL_SIZE = 10;
/** Module loaders and other helpers, whose answer depends on the very objects that they get. */
const SMALL_SIZE = 70;
const RUNS = { small: 4000, firstParty: 300, tainted: 40, dependency: 12 };
/** Nodes that may be spent on repeat runs: this much, and more for each node of a first run. */
const BASE_FUEL = 600_000;
const FUEL_PER_NODE = 4;

/** A URL, host, path, module or variable: the texts for which a library's call is worth a run. */
const NOTABLE_TEXT = /^(?:[a-z]+:\/\/\w|[~$]|\/\w|\.\w|[A-Z]+_[A-Z_]+$|[\w-]+(?:\.[\w-]+)+$)/;

/** Decides which calls are run, and which reuse an earlier answer. */
export class Budget {
  readonly #runs = new Map<FunctionNode, number>();
  readonly #objectIds = new WeakMap<HeapObject, number>();
  #nextObjectId = 0;
  #freeFuel = FREE_FUEL;
  #fuel = BASE_FUEL;

  hasRun(node: FunctionNode): boolean {
    return this.#runs.has(node);
  }

  /** Whether a call can simply be run, whatever its arguments. */
  isFree({ node, unit }: Closure): boolean {
    const { size } = shapeOf(node);
    if (size <= TRIVIAL_SIZE && this.#fuel > 0) return true;
    if (!isHandWritten(unit) || this.#freeFuel < 0 || (this.#runs.get(node) ?? 0) >= FREE_RUNS) {
      return false;
    }
    this.#freeFuel -= size;
    this.#fuel += size;
    return true;
  }

  /** Whether a call with a signature not seen before may be run. */
  allows({ node, unit }: Closure, signature: string): boolean {
    const runs = this.#runs.get(node) ?? 0;
    if (runs === 0) return true;
    if (this.#fuel <= 0) return false;
    if (shapeOf(node).size <= SMALL_SIZE) return runs < RUNS.small;
    if (!unit.dependency) return runs < RUNS.firstParty;
    return runs < (signature.includes("!") ? RUNS.tainted : RUNS.dependency);
  }

  charge(node: FunctionNode): void {
    const runs = this.#runs.get(node) ?? 0;
    this.#runs.set(node, runs + 1);
    this.#fuel += shapeOf(node).size * (runs === 0 ? FUEL_PER_NODE : -1);
  }

  /** Equal for two calls when running the second would teach us nothing that matters. */
  signatureOf(closure: Closure, call: Arguments): string {
    const isSmall = shapeOf(closure.node).size <= SMALL_SIZE;
    const allTexts = !closure.unit.dependency;
    let signature = closure.node.self ? this.#describe(call.receiver, false, allTexts, 1) : "";
    [...call.args, ...call.named?.values() ?? []].forEach((value, position) => {
      const description = this.#describe(value, isSmall, allTexts, 1);
      if (description) signature += `|${position}${description}`;
    });
    return signature;
  }

  #describe(value: Value, byIdentity: boolean, allTexts: boolean, nesting: number): string {
    let description = "";
    for (const content of value.texts) {
      if (allTexts ? content !== HOLE : NOTABLE_TEXT.test(content)) {
        description += `"${content.slice(0, 200)}`;
      }
    }
    if (nesting === 0) return description;
    for (const taint of carriedBy(value)) description += `!${taint.origin.id}`;
    if (byIdentity) description += value.names.join();
    for (const object of value.objects) {
      const { callable } = object;
      const isPluginCallback = callable?.kind === "closure" && !callable.unit.dependency;
      if (isPluginCallback || (byIdentity && callable)) description += `#${this.#idOf(object)}`;
      else if (!callable && (object.fields?.size ?? 0) <= 8) {
        const fields = [...object.fields?.values() ?? []].map((cell) => cell.value);
        for (const held of [...fields, ...object.items?.slice(0, 8) ?? []]) {
          description += this.#describe(held, false, allTexts, nesting - 1);
        }
      }
    }
    return description;
  }

  #idOf(object: HeapObject): number {
    if (!this.#objectIds.has(object)) this.#objectIds.set(object, this.#nextObjectId++);
    return this.#objectIds.get(object)!;
  }
}
