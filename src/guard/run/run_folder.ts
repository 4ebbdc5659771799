import { tmpdir } from "node:os";
import { join } from "node:path";
import { attempt } from "../../attempt.ts";
import { describeCause } from "../../errors.ts";
import { lookAt } from "../../file_system.ts";
import { ConfinementError } from "../errors.ts";
import { listFolder, resolveLinks } from "../paths.ts";
import { PermissionViolationError } from "../violation.ts";
import { makePlaceholder, removePlaceholder } from "./placeholders.ts";

const ALIVE = "alive";
const PLACEHOLDERS = "placeholders.json";
/** A run that is younger may not be listening yet. */
const STARTUP_MS = 2000;

/**
 * The folder that holds the folders of all of this user's runs. It is the same for each, so that
 * every plugin is kept from every other's sockets. It is short, as a socket's path has to be.
 */
export function runsFolder(): string {
  let problem = "";
  for (const parent of ["/tmp", tmpdir()]) {
    const folder = join(resolveLinks(parent), `plugfence-run-${Deno.uid()}`);
    try {
      Deno.mkdirSync(folder, { recursive: true, mode: 0o700 });
      const { isDirectory, uid, mode } = Deno.lstatSync(folder);
      if (isDirectory && uid === Deno.uid() && (mode! & 0o077) === 0) return folder;
      problem = `${folder} is not private to this user`;
    } catch (error) {
      problem = `${folder}: ${describeCause(error)}`;
    }
  }
  throw new ConfinementError(`Cannot make a private folder (${problem}). Set TMPDIR to another.`);
}

/** One run's sockets and scratch files, and the placeholders that it has put elsewhere. */
export class RunFolder {
  readonly #runs = runsFolder();
  readonly path = Deno.makeTempDirSync({ dir: this.#runs });
  /** The part that a sandbox sees. */
  readonly shared = join(this.path, "shared");
  readonly #open = new Set<{ close(): void }>();
  readonly #placeholders = new Set<string>();
  readonly #placedByOthers = new Set(this.#otherRuns().flatMap(readPlaceholders));
  #keepsPlaceholders = false;

  constructor() {
    Deno.mkdirSync(this.shared);
    this.serve(this.listen(join(this.path, ALIVE)), (connection) => connection.close());
  }

  listen(path: string): Deno.Listener {
    const listener = Deno.listen({ transport: "unix", path });
    this.#open.add(listener);
    return listener;
  }

  /** Serves each connection until the run ends. It never rejects. */
  async serve(listener: Deno.Listener, handle: (connection: Deno.Conn) => unknown): Promise<void> {
    this.#open.add(listener);
    const serveOne = async (connection: Deno.Conn): Promise<void> => {
      this.#open.add(connection);
      try {
        await handle(connection);
      } catch (error) {
        // Left waiting, the plugin cannot act on the refusal before it is killed.
        if (error instanceof PermissionViolationError) return;
        attempt(() => connection.close());
      }
      this.#open.delete(connection);
    };
    try {
      for await (const connection of listener) serveOne(connection);
    } catch {
      // Out of descriptors, say. Whatever the plugin asks next fails, which is the safe way.
    }
  }

  /** Makes sure that something is at `path`, to mount over. A folder's path ends in `/`. */
  hold(path: string): void {
    if (!lookAt(path)) makePlaceholder(path);
    else if (!this.#placedByOthers.has(path)) return;
    this.#placeholders.add(path);
    Deno.writeTextFileSync(join(this.path, PLACEHOLDERS), JSON.stringify([...this.#placeholders]));
  }

  /** For when the plugin's processes may still be dying. A later run removes them. */
  keepPlaceholders(): void {
    this.#keepsPlaceholders = this.#placeholders.size > 0;
  }

  /** Clears up after this run and after killed ones, but leaves what a live run still uses. */
  async release(): Promise<void> {
    for (const resource of this.#open) attempt(() => resource.close());
    if (this.#keepsPlaceholders) return;
    const others = this.#otherRuns();
    const alive = await Promise.all(others.map(isAlive));
    const over = [this.path, ...others.filter((_, index) => !alive[index])];
    const inUse = new Set(others.filter((_, index) => alive[index]).flatMap(readPlaceholders));
    const unused = over.flatMap(readPlaceholders).filter((path) => !inUse.has(path));
    // Another run may have cleared these up first.
    for (const path of unused.reverse()) attempt(() => removePlaceholder(path));
    for (const folder of over) attempt(() => Deno.removeSync(folder, { recursive: true }));
  }

  #otherRuns(): string[] {
    return listFolder(this.#runs).map(({ name }) => join(this.#runs, name))
      .filter((folder) => folder !== this.path);
  }
}

async function isAlive(folder: string): Promise<boolean> {
  try {
    (await Deno.connect({ transport: "unix", path: join(folder, ALIVE) })).close();
    return true;
  } catch (error) {
    if (error instanceof Deno.errors.ConnectionRefused) return false;
    return Date.now() - (lookAt(folder)?.mtime?.getTime() ?? 0) < STARTUP_MS;
  }
}

function readPlaceholders(folder: string): string[] {
  return attempt(() => JSON.parse(Deno.readTextFileSync(join(folder, PLACEHOLDERS)))) ?? [];
}
