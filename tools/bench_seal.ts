// Measures the cost of a seal on 1 KB, and that of the ledger beside it.
import { join } from "node:path";
import { openEnvelope, sealEnvelope } from "../src/seal/envelope.ts";
import { createSession, openSession } from "../src/seal/session.ts";
import { SealedStore } from "../src/seal/store.ts";

const SEAL_GOAL_MILLISECONDS = 0.1;
const ENTRIES = 1000;
const WARM_UP = 0.1;

/** Prints the median and the 99th percentile, and gives the median. */
async function measure(label: string, runs: number, work: (run: number) => unknown) {
  const times: number[] = [];
  for (let run = 0; run < runs; run++) {
    const start = performance.now();
    await work(run);
    if (run >= runs * WARM_UP) times.push(performance.now() - start);
  }
  times.sort((left, right) => left - right);
  const [median, tail] = [0.5, 0.99].map((share) => times[Math.floor(times.length * share)]);
  console.log(`${label.padEnd(48)} median ${median.toFixed(3)} ms   p99 ${tail.toFixed(3)} ms`);
  return median;
}

const folder = Deno.makeTempDirSync({ prefix: "plugfence-bench-" });
try {
  const keyFile = join(folder, "key");
  const { key } = createSession(keyFile);
  const text = "x".repeat(1024);
  const value = new TextEncoder().encode(text);
  const sealed = { namespace: "patterns", name: "plan", writer: "bench", sequence: 1, value };
  const envelope = sealEnvelope(key, sealed);
  const medians = [
    await measure("seal 1 KB", 20_000, () => sealEnvelope(key, sealed)),
    await measure("verify 1 KB", 20_000, () => openEnvelope(key, sealed, envelope)),
  ];

  const rows = new Map<string, string>();
  const store = new SealedStore({
    get: (_, name) => rows.get(name),
    set: (_, name, row) => rows.set(name, row),
  }, { keyFile });
  await measure("set: seal and ledger", ENTRIES, (run) => store.set("patterns", `${run}`, text));
  await measure("get: verify and ledger", ENTRIES, (run) => store.get("patterns", `${run}`));
  await measure(`first use of a ledger of ${ENTRIES} entries`, 100, () => {
    return openSession(keyFile).hold((ledger) => ledger.has(sealed));
  });

  const isMet = Math.max(...medians) < SEAL_GOAL_MILLISECONDS;
  console.log(`goal of ${SEAL_GOAL_MILLISECONDS} ms for the seal: ${isMet ? "met" : "MISSED"}`);
  Deno.exitCode = isMet ? 0 : 1;
} finally {
  Deno.removeSync(folder, { recursive: true });
}
