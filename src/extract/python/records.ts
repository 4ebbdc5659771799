// The parser notes its nodes in a flat list, and then spends a tenth of its time on building a tree
// that editors can update. We build our own tree, so we take the list.
import { parser } from "@lezer/python";
import { intern } from "../../remember.ts";

/** What we use of the parser's private state. A test holds the result against its public tree. */
interface Stack {
  buffer: number[];
  /** How much of the list lies in the stacks that this one was split from. */
  bufferBase: number;
  parent: Stack | null;
}

interface Parse {
  stackToTree(stack: Stack): Stack;
  advance(): Stack | null;
  /** Once this is high, the parser breaks off a construct, lest its own tree grow too deep. */
  bigReductionCount: number;
}

/** Empty for the nodes that only group repeats, whose children count as their parent's. */
const TYPES = parser.nodeSet.types.map(({ name }) => intern(name));
const [START, END, SIZE, RECORD] = [1, 2, 3, 4];

/** The nodes of a text, each after its children. A node is the offset of its record. */
export class Records {
  readonly #numbers: number[];

  constructor(text: string) {
    const parse = parser.startParse(text) as unknown as Parse;
    parse.stackToTree = asItIs;
    let stack: Stack | null = null;
    while (!stack) {
      parse.bigReductionCount = 0;
      stack = parse.advance();
    }
    this.#numbers = stack.parent ? gather(stack) : stack.buffer;
  }

  /** Where the records end. */
  get limit(): number {
    return this.#numbers.length;
  }

  typeOf(node: number): string {
    return TYPES[this.#numbers[node]];
  }

  startOf(node: number): number {
    return this.#numbers[node + START];
  }

  endOf(node: number): number {
    return this.#numbers[node + END];
  }

  /** Where the records of a node's descendants begin. */
  firstOf(node: number): number {
    return node + RECORD - this.#numbers[node + SIZE];
  }

  /** The last node before an offset, which for a node is its last child if it has any. */
  before(offset: number): number {
    let node = offset - RECORD;
    // A negative size marks a note of the parser's own.
    while (node >= 0 && (this.#numbers[node + SIZE] < 0 || this.typeOf(node) === "")) {
      node -= RECORD;
    }
    return node;
  }

  /** The last node before all of this one, which is its previous sibling if it has one. */
  previous(node: number): number {
    return this.before(this.firstOf(node));
  }
}

function asItIs(stack: Stack): Stack {
  return stack;
}

function gather(last: Stack): number[] {
  let at = last.bufferBase + last.buffer.length;
  const numbers = new Array<number>(at);
  for (let stack: Stack | null = last; stack; stack = stack.parent) {
    const { buffer, bufferBase } = stack;
    while (at > bufferBase) numbers[--at] = buffer[at - bufferBase];
  }
  return numbers;
}
