/** The page's style sheet. It follows the reader's choice of light or dark. */
export const STYLE: string = `
:root {
  color-scheme: light dark;
  --page: #f6f7f9; --card: #fff; --text: #1b2028; --quiet: #59626f; --line: #d9dde3;
  --code: #eff2f6; --link: #1c55b8; --red: #b81d24; --orange: #a8480a; --amber: #7d5d00;
  --green: #1a7039; --purple: #7239b3;
  --mono: ui-monospace, SFMono-Regular, Menlo, Consolas, "DejaVu Sans Mono", monospace;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #11151b; --card: #1a2029; --text: #e4e8ee; --quiet: #9ba6b5; --line: #323b48;
    --code: #242c38; --link: #84b3ff; --red: #ff8a8a; --orange: #ffab6b; --amber: #e6c657;
    --green: #6fd392; --purple: #c9a4ff;
  }
}
.FAIL, .critical, .Blocked { --tone: var(--red); }
.C, .high { --tone: var(--orange); }
.B, .medium { --tone: var(--amber); }
.A, .Passed { --tone: var(--green); }
.incomplete, .Incomplete { --tone: var(--purple); }
.low { --tone: var(--link); }
* { box-sizing: border-box; }
[hidden] { display: none !important; }
body {
  max-width: 78rem; margin: 0 auto; padding: 1.5rem; background: var(--page); color: var(--text);
  font: 15px/1.5 system-ui, -apple-system, "Segoe UI", "Liberation Sans", sans-serif;
}
h1 { margin: 0; font-size: 1.6rem; }
h1 span { color: var(--tone); }
h2 { margin: 1.5rem 0 .6rem; font-size: 1.1rem; }
h3 { margin: 0; font-size: 1rem; }
p, ul { margin: .3rem 0; }
a { color: var(--link); }
code, pre, .place, .kind { font: 12.5px/1.6 var(--mono); }
.quiet, .place, .kind { color: var(--quiet); font-weight: normal; }
.badge {
  display: inline-block; min-width: 2.9rem; padding: 0 .5rem; border-radius: .3rem;
  background: var(--tone); color: var(--card); font-size: .8rem; font-weight: bold;
  line-height: 1.7; text-align: center;
}
.tiles { display: flex; flex-wrap: wrap; gap: .7rem; margin: 1rem 0; padding: 0; list-style: none; }
.tiles li, .scroll, .plugin {
  border: 1px solid var(--line); border-radius: .5rem; background: var(--card);
}
.tiles li { flex: 1 1 7rem; padding: .5rem .9rem; border-top: 3px solid var(--tone); }
.tiles b { margin-right: .3rem; color: var(--tone); font-size: 1.5rem; }
.tiles .none { --tone: var(--quiet); border-top-color: var(--line); color: var(--quiet); }
form {
  position: sticky; top: 0; z-index: 1; display: flex; flex-wrap: wrap; align-items: center;
  gap: .5rem; padding: .5rem 0; background: var(--page);
}
input, select {
  padding: .35rem .5rem; border: 1px solid var(--line); border-radius: .4rem;
  background: var(--card); color: inherit; font: inherit;
}
input { flex: 1 1 14rem; }
.scroll { max-height: 75vh; overflow: auto; }
table { width: 100%; border-collapse: collapse; font-size: .9rem; }
th, td {
  padding: .4rem .6rem; border-top: 1px solid var(--line); text-align: left; vertical-align: top;
}
thead th { position: sticky; top: 0; border: 0; background: var(--card); color: var(--quiet); }
tbody th { min-width: 9rem; overflow-wrap: anywhere; }
.used { background: color-mix(in srgb, var(--link) 8%, transparent); }
.used code {
  display: block; width: max-content; max-width: 11rem; padding-left: 1ch; text-indent: -1ch;
  overflow-wrap: anywhere;
}
.plugin { margin: .6rem 0; padding: .6rem 1rem; overflow-wrap: anywhere; scroll-margin-top: 4rem; }
summary { cursor: pointer; }
.count { float: right; color: var(--quiet); }
.finding, .gaps { clear: both; margin: 1rem 0; padding-left: 1rem; border-left: 3px solid var(--tone); }
.facts { display: flex; flex-wrap: wrap; gap: 1rem 2rem; margin: 1rem 0 .5rem; }
.facts > div { flex: 1 1 18rem; }
.facts ul { max-height: 20rem; padding: 0; overflow: auto; list-style: none; }
.kind { display: inline-block; width: 2.8rem; }
.flow { margin: .6rem 0; padding: 0; list-style: none; counter-reset: step; }
.flow li { position: relative; padding: 0 0 .7rem 2.2rem; counter-increment: step; }
.flow li::before {
  content: counter(step); position: absolute; left: 0; width: 1.5rem; height: 1.5rem;
  box-sizing: border-box; border: 2px solid var(--tone); border-radius: 50%; color: var(--tone);
  font-size: .75rem; font-weight: bold; line-height: 1.25rem; text-align: center;
}
.flow .source::after, .flow .hop::after {
  content: ""; position: absolute; top: 1.5rem; bottom: 0; left: .75rem; width: 10px;
  margin-left: -5px; background: var(--tone);
  clip-path: polygon(4px 0, 6px 0, 6px calc(100% - 7px), 100% calc(100% - 7px), 50% 100%,
    0 calc(100% - 7px), 4px calc(100% - 7px));
}
.flow .sink::before { background: var(--tone); color: var(--card); }
.flow .only { padding: 0; }
.flow .only::before { content: none; }
pre {
  margin: .15rem 0 0; padding: .3rem .6rem; border-radius: .3rem; background: var(--code);
  white-space: pre-wrap;
}
mark {
  border-bottom: 2px solid var(--tone); color: inherit;
  background: color-mix(in srgb, var(--tone) 16%, transparent);
}
footer { margin-top: 1.5rem; }
@media print { form { display: none; } .scroll, .facts ul { max-height: none; } }
`;
