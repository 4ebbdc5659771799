import { mapTexts, NOTHING, textOf, type Value } from "../../flow/value.ts";
import { FOR_ENTRIES, remember } from "../../remember.ts";

const namesIn = remember((list): ReadonlySet<string> => new Set(list.split(/\s+/)), FOR_ENTRIES);

/** A command's arguments, sorted into options and operands as `getopt_long` would. */
export class Options {
  readonly operands: Value[] = [];
  readonly #given: [name: string, value: Value][] = [];

  /**
   * `valued` lists the options that take a value, without dashes and between spaces. With
   * `stopsAtOperand`, all that follows the first operand is left as it is, as a wrapper leaves it.
   */
  constructor(args: readonly Value[], valued = "", stopsAtOperand = false) {
    let hasEnded = false;
    for (let index = 0; index < args.length; index++) {
      const word = textOf(args[index]);
      if (hasEnded || !/^-./.test(word)) {
        this.operands.push(args[index]);
        hasEnded ||= stopsAtOperand;
      } else if (word === "--") hasEnded = true;
      else index += this.#add(args[index], args.at(index + 1) ?? NOTHING, namesIn(valued));
    }
  }

  /** Gives how many further arguments the option took. */
  #add(option: Value, next: Value, takesValue: ReadonlySet<string>): number {
    const word = textOf(option);
    const restFrom = (at: number): Value => mapTexts(option, (content) => content.slice(at));
    if (word.startsWith("--")) {
      const [name] = word.slice(2).split("=", 1);
      const isJoined = word.includes("=");
      const isSeparate = !isJoined && takesValue.has(name);
      this.#given.push([name, isJoined ? restFrom(name.length + 3) : isSeparate ? next : NOTHING]);
      return Number(isSeparate);
    }
    for (let at = 1; at < Math.min(word.length, 40); at++) {
      const isLast = at === word.length - 1;
      const isValued = takesValue.has(word[at]);
      this.#given.push([word[at], !isValued ? NOTHING : isLast ? next : restFrom(at + 1)]);
      if (isValued) return Number(isLast);
    }
    return 0;
  }

  /** The values of the named options, in the order given. */
  all(names: string): Value[] {
    const wanted = namesIn(names);
    return this.#given.filter(([name]) => wanted.has(name)).map(([, value]) => value);
  }

  get(names: string): Value | undefined {
    return this.all(names).at(-1);
  }

  has(names: string): boolean {
    return this.all(names).length > 0;
  }
}
