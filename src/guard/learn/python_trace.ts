import { join } from "node:path";
import type { PermissionKind } from "../../manifest/permissions.ts";
import type { Recorder } from "./recorder.ts";

/** Python loads this at start-up. It notes accesses from the interpreter's own audit events. */
const SITE_CUSTOMIZE = String.raw`
import json, os, site, sys

trace = os.open(os.path.join(os.path.dirname(__file__), "trace"), os.O_WRONLY | os.O_APPEND)
given = [sys.prefix, sys.base_prefix, site.getusersitepackages(), os.path.dirname(__file__),
         "/usr", "/lib", "/proc", "/dev", "/etc/ssl/certs", "/etc/localtime", "/etc/mime.types"]
given = tuple(os.path.realpath(folder) + "/" for folder in given)

def note(kind, value, mode=None, existed=None):
    os.write(trace, (json.dumps([kind, value, mode, existed]) + "\n").encode())

def note_path(path, mode, suffix=""):
    if isinstance(path, int):
        return
    path = os.path.realpath(os.fsdecode("." if path is None else path))
    if mode == "write" or not (path + "/").startswith(given):
        note("fs", path + suffix, mode, os.path.exists(path))

def note_address(host, port):
    host = os.fsdecode(host)
    host = "[%s]" % host if ":" in host else host
    note("net", "%s:%s" % (host, port) if str(port).isdigit() else host)

resolved = []

def audit(event, args):
    if event == "open":
        if args[2] & os.O_ACCMODE != os.O_WRONLY:
            note_path(args[0], "read")
        if args[2] & os.O_ACCMODE != os.O_RDONLY:
            note_path(args[0], "write")
    elif event in ("os.listdir", "os.scandir"):
        note_path(args[0], "read", "/*")
    elif event in ("os.mkdir", "os.remove", "os.rmdir", "os.rename"):
        for path in args[:2 if event == "os.rename" else 1]:
            note_path(path, "write")
    elif event == "sqlite3.connect" and args[0] not in ("", ":memory:"):
        note_path(os.path.dirname(os.path.abspath(args[0])), "write", "/**")
    elif event in ("subprocess.Popen", "os.exec", "os.posix_spawn"):
        note("run", os.fsdecode(args[0]))
    elif event == "os.system":
        note("run", "sh")
    elif event == "socket.getaddrinfo" and args[0]:
        resolved.append(args[1])
        note_address(args[0], args[1])
    elif event == "socket.connect" and isinstance(args[1], tuple) and args[1][1] not in resolved:
        note_address(*args[1][:2])

class Environment(type(os.environ)):
    def __getitem__(self, name):
        note("env", name)
        return super().__getitem__(name)

    def __iter__(self):
        note("env", None)
        return super().__iter__()

os.environ.__class__ = Environment
note("started", None)
sys.addaudithook(audit)
`;

type Line = [PermissionKind | "started", string | null, "read" | "write" | null, boolean | null];

/** Makes `folder`, which traces every Python that has it on PYTHONPATH. */
export function installPythonTrace(folder: string): void {
  Deno.mkdirSync(folder);
  Deno.writeTextFileSync(join(folder, "sitecustomize.py"), SITE_CUSTOMIZE);
  Deno.writeTextFileSync(join(folder, "trace"), "");
}

/** Gives the recorder what was traced, but for `proxy`, ours. Tells whether any Python ran. */
export function replayPythonTrace(folder: string, recorder: Recorder, proxy: string): boolean {
  const lines = Deno.readTextFileSync(join(folder, "trace")).split("\n").slice(0, -1);
  for (const [kind, value, mode, existed] of lines.map((line): Line => JSON.parse(line))) {
    if (kind === "env") recorder.variable(value ?? undefined);
    else if (kind !== "started" && value !== null && value !== proxy) {
      recorder.access({ kind, value, mode: mode ?? undefined }, existed ?? undefined);
    }
  }
  return lines.length > 0;
}
