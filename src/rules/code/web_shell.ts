import { display } from "../../flow/text.ts";
import { asOneLine } from "../../text/blanks.ts";
import { inOneLine } from "../../text/patterns.ts";
import { writesOf } from "../command/signs.ts";
import { graded, MUST_BE_SHOWN } from "../exposure.ts";
import type { Rule } from "../rule.ts";

const SERVER_PAGE = /\.(?:php\d?|phtml|jspx?|aspx?)$/i;
const RUNS_REQUEST = inOneLine(
  String.raw`\b(?:system|exec|shell_exec|passthru|popen|eval|assert) ?\(`,
  String.raw`\$_(?:GET|POST|REQUEST|COOKIE)|request\.getParameter|(?<![\w$])Request[.([]`,
);

export const webShell: Rule = {
  id: "web-shell",
  summary: "A web page is written that runs whatever a visitor sends",
  severity: "high",
  details:
    "Writing a PHP, JSP or ASP page that passes a request's parameter to a shell or to `eval` is" +
    " high in code and medium in visible text. Other pages are left alone.",
  why: "Anyone who can reach the web server can then run commands on the machine.",
  fix: "Remove it. If the plugin has already run, delete the page and check the server's logs.",
  owasp: ["LLM03:2025"],
  cwe: [506, 912],
  *check(facts) {
    for (const write of writesOf(facts)) {
      if (!SERVER_PAGE.test(write.path)) continue;
      if (!RUNS_REQUEST.test(asOneLine(write.content).replace(/[;{}]/g, "\n"))) continue;
      yield* graded(write, MUST_BE_SHOWN, `a web shell is written to ${display(write.path)}`);
    }
  },
};
