// Another agent of the session. It writes many times, or is killed in the middle of one write.
import { SealedStore } from "../../src/seal/store.ts";
import { openMemoryTable } from "./memory_table.ts";

const [keyFile, database, role] = Deno.args;
const table = openMemoryTable(database);
const dieAt = (moment) => role === moment && Deno.kill(Deno.pid, "SIGKILL");
const store = new SealedStore({
  get: table.get,
  set(...row) {
    dieAt("before-store");
    table.set(...row);
    dieAt("after-store");
  },
}, { keyFile, writer: role });

for (let round = 0; round < 15; round++) {
  await store.set("patterns", "plan", role);
  await store.set("patterns", `${role}-${round}`, "mine");
  await store.get("patterns", "plan");
}
