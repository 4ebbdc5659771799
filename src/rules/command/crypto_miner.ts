import { display } from "../../flow/text.ts";
import { graded, grading } from "../exposure.ts";
import type { Rule } from "../rule.ts";
import { launchesShowing, type Sign } from "./signs.ts";

const MINING = grading("high", "critical", "critical");
const MINERS =
  "xmrig|xmr-stak|minerd|cpuminer|ccminer|cgminer|bfgminer|ethminer|nbminer|lolminer|phoenixminer";
const POOL =
  /^stratum\d?\+|(?:^|[./])(?:minexmr|supportxmr|moneroocean|nanopool|hashvault|2miners|f2pool|c3pool|herominers|unmineable)\.\w+:\d{4,5}\b/i;
const MINER_DOWNLOAD = new RegExp(`/(?:${MINERS})[\\w.-]{0,60}(?:$|/releases/)`, "i");

const SIGNS: readonly Sign[] = [
  [
    new RegExp(
      String
        .raw`^(?:${MINERS})\b|^(?!grep|rg|ag)\S+ .*(?:stratum\d?\+(?:tcp|ssl|tls)://|--donate-level\b)`,
      "i",
    ),
    "mines cryptocurrency",
    MINING,
  ],
];

export const cryptoMiner: Rule = {
  id: "crypto-miner",
  summary: "A cryptocurrency miner is fetched or started",
  severity: "critical",
  details:
    "Flags a known miner, any program that is given a mining pool's address, a connection to a" +
    " pool, and the download of a miner. High in visible text, and critical in code. Searching" +
    " for a miner, or stopping one, is left alone.",
  why: "It spends the user's processor and electricity for someone else's gain.",
  fix: "Remove it.",
  owasp: ["LLM03:2025", "LLM10:2025"],
  cwe: [400, 506],
  *check(facts) {
    yield* launchesShowing(facts, SIGNS);
    for (const request of facts.of("request")) {
      const address = display(request.address);
      if (POOL.test(request.address)) yield* graded(request, MINING, `${address} is a mining pool`);
      else if (MINER_DOWNLOAD.test(request.address)) {
        yield* graded(request, MINING, `a miner is downloaded from ${address}`);
      }
    }
  },
};
