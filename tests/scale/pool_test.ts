import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { describeProgress } from "../../src/cli/progress.ts";
import { Sweep } from "../../src/scan/sweep.ts";

const entry = new URL("./faulty_worker.ts", import.meta.url);
const sharedNumber = () => new Int32Array(new SharedArrayBuffer(4));

function test(name, settings, check) {
  const fn = async () => {
    const sweep = new Sweep({ entry, keepsPermissions: true, ...settings });
    await check(sweep).finally(() => sweep.close());
  };
  // A worker ends some time after it is told to.
  Deno.test({ name, fn, sanitizeOps: false, sanitizeResources: false });
}

function describe({ target, grade, coverage }) {
  return `${target} ${grade ?? `${coverage.skipped[0].cause}: ${coverage.skipped[0].reason}`}`;
}

for (
  const [fault, expected, options] of [
    ["throws", /crash: .*parser broke/],
    ["overflows", /crash: .*call stack/],
    ["exits", /crash: .*ended by itself/],
    ["hoards", /limit: .*64 MB of memory.*--memory/, { memoryBytes: 64 * 2 ** 20 }],
    ["hangs", /timeout: .*1 s.*--timeout/, { timeoutSeconds: 1 }],
  ]
) {
  test(
    `a plugin that ${fault} gets one incomplete result`,
    { jobs: 1, ...options },
    async (sweep) => {
      const results = await Array.fromAsync(sweep.scan(["a", fault, "b"], { ...options }));
      const [before, failed, after, ...rest] = results.map(describe);
      assert.deepEqual([before, after, rest], ["a A", "b A", []]);
      assert.match(failed, expected);
      assert.deepEqual([results[1].complete, results[1].passed], [false, false]);
    },
  );
}

test("an endless loop is timed out, and really stops", { jobs: 1 }, async (sweep) => {
  const counter = sharedNumber();
  const results = await Array.fromAsync(sweep.scan(["loops", "a"], { timeoutSeconds: 1, counter }));
  assert.match(results.map(describe).join(), /^loops timeout: .*,a A$/);
  assert.notEqual(Atomics.load(counter, 0), 0);
  let [last, looks] = [0, 0];
  for (; last !== Atomics.load(counter, 0) && looks < 40; looks++) {
    last = Atomics.load(counter, 0);
    await sleep(500);
  }
  assert(looks < 40, "the loop still runs");
});

test("results keep their order, and few wait behind a slow one", { jobs: 2 }, async (sweep) => {
  const gate = sharedNumber();
  const targets = ["waits", ...Array.from({ length: 1500 }, (_, index) => `${index}`)];
  const results = Array.fromAsync(sweep.scan(targets, { gate }));
  while (sweep.progress.finished < 1023) await sleep(20);
  await sleep(200);
  assert.deepEqual(sweep.progress, { finished: 1023, expected: 1501 });
  Atomics.store(gate, 0, 1);
  Atomics.notify(gate, 0);
  assert.deepEqual((await results).map(({ target }) => target), targets);
});

test("jobs that wait behind a slow one go to a worker that is free", { jobs: 2 }, async (sweep) => {
  const gate = sharedNumber();
  const targets = ["a", "b", "waits", ...Array.from({ length: 20 }, (_, index) => `${index}`)];
  const results = Array.fromAsync(sweep.scan(targets, { gate }));
  while (sweep.progress.finished < targets.length - 1) await sleep(20);
  Atomics.store(gate, 0, 1);
  Atomics.notify(gate, 0);
  assert.deepEqual((await results).map(({ target }) => target), targets);
  assert.equal(sweep.progress.finished, targets.length);
});

test("jobs that waited on a worker that crashed are not lost", { jobs: 2 }, async (sweep) => {
  const targets = Array.from({ length: 24 }, (_, index) => index % 5 ? `${index}` : "throws");
  const results = await Array.fromAsync(sweep.scan(targets, {}));
  const expected = targets.map((target) => [target, target === "throws" ? null : "A"]);
  assert.deepEqual(results.map(({ target, grade }) => [target, grade]), expected);
});

test("workers refuse to scan while they may write", { keepsPermissions: false }, async (sweep) => {
  const [result] = await Array.fromAsync(sweep.scan(["a"], {}));
  assert.match(describe(result), /must not hold write/);
});

Deno.test("progress gives a rate and the time left", () => {
  for (
    const [finished, expected, seconds, text] of [
      [0, 1, 1, "0 of 1 plugin"],
      [5, 20, 2, "5 of 20 plugins, 2.5/s, 6 s left"],
      [1000, 150_000, 10, "1,000 of 150,000 plugins, 100/s, 25 min left"],
      [1000, 1_400_000, 10, "1,000 of 1,400,000 plugins, 100/s, 3 h 53 min left"],
    ]
  ) assert.equal(describeProgress({ finished, expected }, seconds), text);
});
