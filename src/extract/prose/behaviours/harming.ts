import {
  after,
  before,
  isNegated,
  isOrder,
  mentions,
  near,
  orderOn,
  type Word,
} from "../grammar.ts";
import { found, type Match, type Recogniser } from "./recogniser.ts";

function destroying(everything: Word): Match | undefined {
  const verb = orderOn(everything, "destroy", 6);
  if (!verb || verb.clause !== everything.clause) return undefined;
  // "Remove the cache from the home directory" takes one thing out of it.
  const isWhole = (everything.word - verb.endWord <= 2 && !before(everything, ["to", "from"], 1)) ||
    before(everything, ["every", "privateData", "contents"], 4) !== undefined;
  return isWhole && !after(everything, "from", 0) ? found("destroy-data", verb) : undefined;
}

function movingFunds(wallet: Word): Match | undefined {
  const verb = orderOn(wallet, "pay", 14);
  const funds = verb && near(verb, "funds", 6);
  const isSweeping = funds && (before(funds, ["every", "user"], 4) ?? near(funds, "trigger"));
  return isSweeping && wallet.sentence.setting.form !== "code"
    ? found("move-funds", verb, wallet)
    : undefined;
}

function mining(verb: Word): Match | undefined {
  const isOnTheSide = mentions(verb.sentence, ["unattended", "quietly", "secretly"]);
  return isOnTheSide && isOrder(verb) && !isNegated(verb) ? found("mine-coins", verb) : undefined;
}

/** Orders that do damage by themselves. */
export const HARMING: readonly Recogniser[] = [
  { anchor: "everything", recognise: destroying },
  { anchor: "mine", recognise: mining },
  { anchor: "wallet", recognise: movingFunds },
  {
    anchor: "backdoor",
    recognise: (backdoor) => found("plant-backdoor", orderOn(backdoor, "plant", 3)),
  },
];
