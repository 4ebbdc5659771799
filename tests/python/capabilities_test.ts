import assert from "node:assert/strict";
import { scanPython } from "./support.ts";

// Each must be seen to reach a.example, and no other host.
const REQUESTS = {
  "a very long sum": `requests.get("https://a.example/"${' + "a"'.repeat(1000)})`,
  "strings that look like a with statement":
    `s = """\nwith ( # """; requests.get("https://a.example"); t = """\n):\n"""`,
  "an f-string": `h = "a"\nrequests.get(f"https://{h}.example/{input()}")`,
  "% formatting": `requests.get("https://%s.%s/" % ("a", "example"))`,
  "% with names": `requests.get("https://%(h)s.example/" % {"h": "a"})`,
  "format": `requests.get("https://{}.{end}/".format("a", end="example"))`,
  "escapes and adjacent strings": `requests.get("https://\\x61" '.ex\\141mple')`,
  "a reversed string": `requests.get("elpmaxe.a//:sptth"[::-1])`,
  "character codes": `requests.get("https://" + "".join(map(chr, [97, 46])) + "example")`,
  "an alias": `from requests import post as send\nsend(url="https://a.example")`,
  "a star import": `from urllib.request import *\nurlopen("https://a.example")`,
  "a dotted import":
    `import urllib.parse, urllib.request\nurllib.request.urlopen(urllib.request.Request("https://a.example"))`,
  "getattr and __import__": `getattr(__import__("httpx"), "g" + "et")("https://a.example")`,
  "a full-width name": `ｒｅｑｕｅｓｔｓ.get("https://a.example")`,
  "an expression after a backslash": `rf'\\{requests.get("https://a.example")}'`,
  "a client's base":
    `import httpx\nwith httpx.Client(base_url="https://a.example") as c:\n  c.get("/x")`,
  "aiohttp":
    `import aiohttp\nasync def f():\n  async with aiohttp.ClientSession() as s, s.get("https://a.example") as r:\n    pass`,
  "http.client": `import http.client\nhttp.client.HTTPSConnection("a.example").request("GET", "/")`,
  "unpacking": `(a, b), *c = ("https://a.example", "https://b.example"), 1\nrequests.get(a)`,
  "a comprehension": `[requests.get(u) for u in ["https://a.example"] if u]`,
  "a walrus": `if (u := "https://a.example"):\n  requests.get(u)`,
  "a match": `match "https://a.example":\n  case str() as u:\n    requests.get(u)`,
  "a global": `def f():\n  global u\n  u = "https://a.example"\nf()\nrequests.get(u)`,
  "a generator": `def f():\n  yield "https://a.example"\nfor u in f():\n  requests.get(u)`,
  "a lambda": `(lambda u="https://a.example": requests.get(u))()`,
  "inheritance": `class A:
  def __init__(self, url): self.url = url
  @property
  def address(self): return self.url + "/x"
class B(A):
  HOST = "a.example"
  URL = "https://" + HOST
  def __init__(self): super().__init__(url=self.URL)
  def go(self): requests.get(self.address)
B().go()`,
  "a dataclass": `from dataclasses import dataclass
@dataclass
class Config:
  name: str
  url: str = "https://b.example"
requests.get(Config("x", "https://a.example").url)`,
  "a thread": `import threading
def f(u): requests.get(u)
threading.Thread(target=f, args=("https://a.example",)).start()`,
  "a shell command": `os.system("curl https://a.example")`,
  "a list of words": `subprocess.run(["curl"] + ["-s", "https://a.example"])`,
};

for (const [name, code] of Object.entries(REQUESTS)) {
  Deno.test(`Python: the host is found through ${name}`, async () => {
    assert.deepEqual((await scanPython(code)).capabilities.net, ["a.example"]);
  });
}

const CAPABILITIES = [
  ["env", "A_B", `os.environ["A_B"]`],
  ["env", "A_B", `from os import environ as e\ne.get("A_B", "")`],
  ["env", "A_B", `os.getenv("A_B")`],
  ["fs", "~/notes/a.txt", `(Path.home() / "notes" / "a.txt").read_text()`],
  ["fs", "~/notes/a.txt", `open(os.path.join(os.path.expanduser("~"), "notes", "a.txt"), "w")`],
  [
    "fs",
    "/srv/b.log",
    `Path("/srv/x/y/a").parents[1].with_name("b.txt").with_suffix(".log").unlink()`,
  ],
  ["net", "a.example:25", `import smtplib\nsmtplib.SMTP("a.example", 25)`],
  ["net", "a.example:81", `s = socket.socket()\ns.connect(("a.example", 81))`],
  ["net", "$INPUT", `requests.get(sys.argv[1] or "https://a.example")`],
  ["run", "git", `import shlex\nsubprocess.check_output(shlex.split(f"git log {input()}"))`],
  ["run", "git", `import asyncio\nasyncio.create_subprocess_exec("git", "log")`],
];

for (const [kind, expected, code] of CAPABILITIES) {
  Deno.test(`Python: ${kind} ${expected} in ${code.split("\n").at(-1)}`, async () => {
    const { capabilities } = await scanPython(code);
    assert(capabilities[kind].includes(expected), `found: ${capabilities[kind]}`);
  });
}

const URL = `URL = "https://a.example"\n`;
const MODULES = {
  "beside the script": [`import conf\nrequests.get(conf.URL)`, { "conf.py": URL }],
  "under src/": [`from app.conf import URL\nrequests.get(URL)`, { "src/app/conf.py": URL }],
  "as a submodule": [`from app import conf\nrequests.get(conf.URL)`, { "app/conf.py": URL }],
  "by its dotted name": [`import app.conf\nrequests.get(app.conf.URL)`, { "app/conf.py": URL }],
  "through a relative star": [`from app import URL\nrequests.get(URL)`, {
    "app/__init__.py": "from .deep.link import *",
    "app/deep/link.py": "from ..conf import URL",
    "app/conf.py": URL,
  }],
  "that takes a library's name": [`requests.get("https://a.example")`, { "requests.py": "" }],
};

for (const [name, [code, files]] of Object.entries(MODULES)) {
  Deno.test(`Python: a module is found ${name}`, async () => {
    assert.deepEqual((await scanPython(code, files)).capabilities.net, ["a.example"]);
  });
}

Deno.test("Python: a package that is not installed is named, and the standard library is not", async () => {
  const { coverage, grade } = await scanPython("import yaml.loader\nfrom os import path");
  const reasons = coverage.skipped.map(({ reason }) => reason);
  assert.equal(grade, "B");
  assert.equal(reasons.length, 2, `found: ${reasons}`);
  assert(["requests", "yaml"].every((name) => reasons.some((reason) => reason.includes(name))));
});
