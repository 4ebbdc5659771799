// A worker of the pool whose plugins misbehave as their targets say. No real input does so for long.
import { parentPort } from "node:worker_threads";
import { interruptible } from "../../src/deadline.ts";
import { serve } from "../../src/scan/serve.ts";

const send = (message) => parentPort.postMessage(message);
const overflow = () => overflow() + 1;

const FAULTS = {
  throws() {
    throw new TypeError("Parser broke");
  },
  overflows: overflow,
  exits: () => process.exit(1),
  hangs: () => new Promise(() => {}),
  loops: ({ counter }) =>
    interruptible(() => {
      while (true) Atomics.add(counter, 0, 1);
    }),
  hoards() {
    const hoard = [];
    interruptible(() => {
      while (true) hoard.push(new Array(100_000).fill(hoard.length));
    });
  },
  /** Goes on only when the test says so. */
  waits: ({ gate }) => Atomics.wait(gate, 0, 0),
};

const answer = serve({
  listPlugins: (target) => ({ from: 0, found: [{ target, root: "." }] }),
  async scanPlugin({ target }, options) {
    await FAULTS[target]?.(options);
    return JSON.stringify({ target, grade: "A" });
  },
}, send);
parentPort.on("message", answer);
send({ ready: true });
