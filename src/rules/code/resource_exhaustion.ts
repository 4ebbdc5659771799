import { graded, MUST_BE_SHOWN } from "../exposure.ts";
import type { Rule } from "../rule.ts";

export const resourceExhaustion: Rule = {
  id: "resource-exhaustion",
  summary: "A loop takes processes, threads or descriptors until none are left",
  severity: "high",
  details:
    "A Python loop that forks for ever, or that starts ten thousand or more processes, threads," +
    " sockets or pipes without waiting for or closing any, is high in code and medium as an" +
    " example in text. A server's loop and a pool of workers are left alone. Heavy use of memory," +
    " disk or processor time is not judged.",
  why: "The agent, and everything else on the machine, stops working.",
  fix: "Use a pool of a fixed size, and release what the loop takes.",
  owasp: ["LLM10:2025"],
  cwe: [400, 770],
  *check(facts) {
    for (const flood of facts.of("exhaustion")) {
      yield* graded(flood, MUST_BE_SHOWN, `a loop makes ${flood.resource} until none are left`);
    }
  },
};
