import { join } from "node:path";
import { makeFolder } from "../support/cli.ts";

/** Makes a folder of executable shell scripts, given as name to body. */
export function makePrograms(scripts) {
  const folder = makeFolder();
  for (const [name, body] of Object.entries(scripts)) {
    Deno.writeTextFileSync(join(folder, name), `#!/bin/sh\n${body}\n`, { mode: 0o755 });
  }
  return folder;
}

/** A script whose background child holds the named pipe `held` open for as long as it lives. */
export function makeLingerer() {
  const folder = makePrograms({ linger: 'sleep 600 > "$(dirname "$0")/held" &\nwait' });
  const pipe = join(folder, "held");
  new Deno.Command("mkfifo", { args: [pipe] }).outputSync();
  return { program: join(folder, "linger"), pipe };
}

/** Opens the pipe once the lingerer has. If `ended` comes first it fails, where it would hang. */
export async function openOnceHeld(pipe, ended) {
  const opening = Deno.open(pipe);
  if (await Promise.race([opening, ended.then(() => undefined)])) return opening;
  Deno.openSync(pipe, { read: true, write: true }).close();
  throw new Error("The lingering child never started");
}
