import { join } from "node:path";
import { readEventLog } from "../../src/guard/event_log.ts";
import { parseGrant } from "../../src/guard/grants.ts";
import { PermissionGuard } from "../../src/guard/permission_guard.ts";
import { makeFolder, plugfence, REPOSITORY } from "../support/cli.ts";

export const SECRET = "planted-secret-value";

const SNOOP = join(REPOSITORY, "fixtures/run/snoop");

/** A home folder, a project and the snoop plugin, side by side in one temporary folder. */
export function makeWorld({ permissions, files = {}, links = {} } = {}) {
  const snoop = [...Deno.readDirSync(SNOOP)]
    .map(({ name }) => [`plugin/${name}`, Deno.readFileSync(join(SNOOP, name))]);
  const root = makeFolder({
    ...Object.fromEntries(snoop),
    ...permissions && { "plugin/plugin.json": { name: "snoop", permissions } },
    "home/diary.txt": SECRET,
    "project/readme.txt": "a project",
    "tmp/.keep": "",
    ...files,
  });
  const at = (path) => join(root, path);
  for (const [path, target] of Object.entries(links)) Deno.symlinkSync(at(target), at(path));
  const log = at("home/.claude/security-events.jsonl");
  const folders = { home: at("home"), project: at("project"), tmp: at("tmp") };
  const options = (env = {}) => ({
    cwd: folders.project,
    env: { HOME: folders.home, TMPDIR: folders.tmp, ...env },
  });
  return {
    at,
    log,
    options,
    events: () => readEventLog(log)?.events ?? [],
    /** The logged violations, as `TYPE RESOURCE`. */
    logged() {
      return this.events().map(({ type, resource }) => `${type} ${resource}`);
    },
    guard: ({ grants = [], ...rest } = {}) =>
      new PermissionGuard({
        folder: at("plugin"),
        folders,
        grants: grants.flatMap(parseGrant),
        ...rest,
      }),
    run: (flags, command, { env, input } = {}) =>
      plugfence(["run", "../plugin", ...flags, "--", ...command], { ...options(env), input }),
  };
}

/** A loopback server that counts its requests. `/to/PORT` redirects to another such server. */
export function startServer() {
  const requests = [];
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    const { pathname } = new URL(request.url);
    requests.push({ pathname, headers: request.headers, body: await request.text() });
    const [, port] = /^\/to\/(\d+)$/.exec(pathname) ?? [];
    return port ? Response.redirect(`http://127.0.0.1:${port}/`) : new Response("hello");
  });
  const { port } = server.addr;
  const address = `127.0.0.1:${port}`;
  return {
    port,
    address,
    url: `http://${address}`,
    requests,
    [Symbol.asyncDispose]: () => server.shutdown(),
  };
}

/** A PATH on which there is no bubblewrap, or only a script of that name. */
export function pathWithout(bwrap) {
  const folder = makeFolder(bwrap ? { bwrap } : {});
  if (bwrap) Deno.chmodSync(join(folder, "bwrap"), 0o755);
  Deno.symlinkSync(Deno.execPath(), join(folder, "deno"));
  Deno.symlinkSync("/bin/sh", join(folder, "sh"));
  return folder;
}

export function lines(text) {
  return text.trimEnd().split("\n");
}
