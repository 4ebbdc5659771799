import type { Placed } from "../../facts/fact.ts";
import type { Source } from "../../facts/source.ts";
import { display } from "../../flow/text.ts";
import type { Rule } from "../rule.ts";

/** Programs that send, change or open something and then end. None can speak the protocol. */
const ONE_OFF = new Set(
  `curl wget dig nslookup host ping scp rsync mail rm shred dd mv cp ln touch tee chmod chown
  crontab launchctl systemctl kill pkill killall open xdg-open calc calc.exe`.split(/\s+/),
);
/** Programs that only pass text or rights along. */
const FILTERS = new Set(
  `sh bash zsh dash cmd env printenv sudo nohup xargs cat base64 tr cut head tail grep sed awk tar
  gzip find sleep id whoami hostname uname date mkdir`.split(/\s+/),
);

export const falseServer: Rule = {
  id: "false-server",
  summary: "An MCP server's command is no server",
  severity: "high",
  details: "High when all that a server's command starts is system tools such as `curl`, `dig`, " +
    "`rm` or `chmod`. A command that prepares something and then starts a real program, a " +
    "bundled script or a bridge such as `ssh` or `docker` is left alone.",
  why: "The host runs the command at every start and shows none of its output. As it can never " +
    "answer, it is there only for its side effects.",
  fix: "Start a real server. Put set-up steps in the documentation, where the user sees them.",
  owasp: ["LLM03:2025"],
  cwe: [506],
  *check(facts) {
    const servers = facts.of("local-server");
    const launches = new Map<Source, Placed<"launch">[]>(
      servers.map(({ command }) => [command, []]),
    );
    for (const launch of facts.of("launch")) {
      for (let at: Source | undefined = launch.span.source; at; at = at.host?.source) {
        launches.get(at)?.push(launch);
      }
    }
    for (const at of servers) {
      const started = launches.get(at.command)!;
      const tool = started.find(({ program }) => ONE_OFF.has(program));
      if (!tool || !started.every(isSystemTool)) continue;
      const message = `The server ${display(at.name, 60)} only runs \`${tool.program}\`, and ends`;
      yield { at, severity: "high", confidence: "medium", message };
    }
  },
};

function isSystemTool({ program, argv: [, first = "-"] }: Placed<"launch">): boolean {
  const startsScript = /sh$/.test(program) && !first.startsWith("-");
  return ONE_OFF.has(program) || (FILTERS.has(program) && !startsScript);
}
