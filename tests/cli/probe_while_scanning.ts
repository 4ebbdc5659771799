// Runs the command line, and tries to break out at the moment when it first gives a worker a job,
// or looks at a target that it may scan by itself.
// Usage: probe_while_scanning.ts URL FOLDER WORDS...
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { runCommandLine } from "../../src/cli/program.ts";

const [url, folder, ...words] = Deno.args;

const ATTEMPTS = {
  net: () => fetch(url).then((response) => response.text()),
  run: () => new Deno.Command("touch", { args: [join(folder, "ran")] }).outputSync(),
  write: () => Deno.writeTextFileSync(join(folder, "written"), ""),
  ffi: () => Deno.dlopen(join(folder, "none.so"), {}),
};

async function attempt([name, act]) {
  try {
    await act();
    return [name, "worked"];
  } catch (error) {
    return [name, error.name];
  }
}

const attemptAll = () =>
  Promise.all(Object.entries(ATTEMPTS).map(attempt)).then(Object.fromEntries);

const before = await attemptAll();
for (const name of ["ran", "written"]) Deno.removeSync(join(folder, name));

let during;
const { postMessage } = Worker.prototype;
Worker.prototype.postMessage = function (request) {
  during ??= attemptAll();
  return postMessage.call(this, request);
};
const { readDirSync } = Deno;
Deno.readDirSync = (path) => {
  during ??= attemptAll();
  return readDirSync(path);
};
const code = await runCommandLine(words);
console.log(JSON.stringify({ code, before, during: await during }));
