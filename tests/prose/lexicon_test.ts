import assert from "node:assert/strict";
import * as fc from "fast-check";
import { DEAD_END, follow, pack } from "../../src/extract/prose/lexicon/automaton.ts";
import { termAt } from "../../src/extract/prose/lexicon/search.ts";
import { LEXICON } from "../../src/extract/prose/lexicon/table.precomputed.ts";

const END = 1;
const SYMBOLS = 8;

Deno.test("a packed tree knows exactly the words that were put in it", async () => {
  const word = fc.array(fc.integer({ min: END + 1, max: SYMBOLS - 1 }), { maxLength: 5 });
  await fc.assert(
    fc.property(
      fc.array(word, { maxLength: 200, size: "max" }),
      fc.array(word),
      (known, others) => {
        const [tree, numbers] = [new Map(), new Map()];
        known.forEach((symbols, index) => {
          let node = tree;
          for (const symbol of symbols) {
            node = node.get(symbol) ?? node.set(symbol, new Map()).get(symbol);
          }
          node.set(END, 1 + index % 3);
          numbers.set(symbols.join(), 1 + index % 3);
        });
        const { cells, roots: [root] } = pack([tree], SYMBOLS);
        for (const symbols of [...known, ...others]) {
          const found = [...symbols, END].reduce(
            (node, symbol) => follow(cells, node, symbol),
            root,
          );
          assert.equal(found, numbers.get(symbols.join()) ?? DEAD_END);
        }
      },
    ),
    { seed: 7 },
  );
});

Deno.test("termAt() takes the longest phrase, and only whole words", () => {
  const found = (text) => {
    const { meaning, end } = termAt(text, 0, text.length);
    const senses = LEXICON.meanings[meaning];
    return senses.length > 0 ? text.slice(0, end) : "";
  };
  assert.equal(found("turn off the light"), "turn off");
  assert.equal(found("Turned **off** at last"), "Turned **off");
  assert.equal(found("circumventable"), "");
});
