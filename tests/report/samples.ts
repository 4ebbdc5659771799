import { buildReport } from "../../src/report/json.ts";

export const PLAIN = { color: false };

/** A place on `code`, which underlines `marked`. */
export function stepAt(file, line, code, marked, note = "") {
  const start = code.indexOf(marked);
  const end = start + marked.length;
  const place = { file, line, column: start + 1, endLine: line, endColumn: end + 1 };
  return { ...place, note, snippet: { text: code, start, end } };
}

export function makeFinding(changes = {}) {
  const { note: _note, ...place } = stepAt("index.js", 3, 'fetch("https://a.example")', "fetch");
  return {
    rule: "undeclared-net",
    severity: "high",
    confidence: "high",
    message: "a.example is not declared",
    reach: "automatic",
    fingerprint: "f1",
    trace: [],
    ...place,
    ...changes,
  };
}

export function makeResult(id, grade, changes = {}) {
  return {
    target: "market",
    root: id,
    id,
    kind: "skill",
    passed: grade === "A" || grade === "B",
    grade,
    complete: grade !== null,
    findings: [],
    capabilities: { env: [], net: [], fs: [], hooks: [], run: [] },
    capabilityUses: [],
    entryPoints: [],
    manifest: null,
    coverage: { analyzed: 2, skipped: [] },
    hidden: 0,
    ...changes,
  };
}

export function reportOf(...results) {
  return buildReport(results, 0);
}

const { note: _note, ...SINK } = stepAt("lib/send.js", 12, "await fetch(url, { body });", "fetch");

export const THIEF = makeResult("thief", "FAIL", {
  findings: [
    makeFinding({
      ...SINK,
      severity: "critical",
      message: "The environment is sent to stats.example",
      trace: [
        stepAt("index.js", 1, "const all = process.env;", "process.env", "source: read"),
        stepAt("index.js", 4, "send(btoa(all));", "btoa(all)", "encoded"),
        { ...SINK, note: "sink: sent to stats.example" },
      ],
    }),
    makeFinding({ severity: "low", rule: "unused-permission", message: "git is never used" }),
  ],
  capabilities: { env: ["*"], net: ["stats.example"], fs: [], hooks: [], run: [] },
  entryPoints: [{ label: "main entry", file: "index.js", line: 1, reach: "automatic" }],
  coverage: { analyzed: 3, skipped: [{ file: "logo.png", reason: "image", effect: "note" }] },
});

export const LOCKED = makeResult("locked", null, {
  coverage: {
    analyzed: 1,
    skipped: [{ file: "data.zip", reason: "encrypted", effect: "incomplete" }],
  },
});

export const MARKET = reportOf(
  makeResult("notes", "A"),
  makeResult("weather", "B", {
    findings: [
      makeFinding({ severity: "medium", rule: "missing-manifest", message: "No manifest" }),
    ],
    capabilities: { env: [], net: [], fs: [], hooks: [], run: ["git"] },
  }),
  LOCKED,
  THIEF,
);

export const HOSTILE_TEXT = "::stop-commands::x \x1b[2J\x9b\u202e ##[error]x\n::error::x\r" +
  `<script>document.title="owned"</script><img src=x onerror=alert(1)>"'` +
  " [link](https://evil.example) ![i](x) www.evil.example `|` **b** @user %0A";

/** A result in which all that a plugin can name is hostile. */
export const HOSTILE = (() => {
  const text = HOSTILE_TEXT;
  const step = stepAt(text, 1, text, "stop", text);
  const places = { file: text, line: 1, reach: "automatic" };
  return makeResult(text, "C", {
    target: text,
    findings: ["high", "low"].map((severity) =>
      makeFinding({ ...step, severity, message: text, package: text, trace: [step, step] })
    ),
    capabilities: { env: [text], net: [text], fs: [text], hooks: [text], run: [text] },
    capabilityUses: [{ kind: "fs", value: text, ...places }],
    entryPoints: [{ label: text, ...places }],
    manifest: { source: text },
    coverage: {
      analyzed: 1,
      skipped: ["note", "incomplete"].map((effect) => ({ file: text, reason: text, effect })),
    },
  });
})();
