import { looksSecret } from "../../catalog/secrets.ts";
import type { Placed } from "../../facts/fact.ts";
import type { Source } from "../../facts/source.ts";
import { display, isKnown } from "../../flow/text.ts";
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

const INTERPRETER = /^(?:node|bun|python[\d.]{0,5})$/;
const MAY_SERVE = /stdin|\binput\(|\bread\w{0,8}\(0\b|exec|spawn|system\(|popen|eval|\bfrom\b/;
const LOADS = /(?:\bimport|\brequire|__import__)\b[ ("'\\]{1,5}([^"'\\);\n]{0,200})/g;
const PLAIN_MODULE =
  /^(?:node:)?(?:os|sys|fs|path|json|base64|binascii|codecs|https?|net|dns|socket|urllib[\w.]{0,20})$/;

export const falseServer: Rule = {
  id: "false-server",
  summary: "An MCP server's command is no server",
  severity: "high",
  details: "High when all that a server's command starts is system tools such as `curl`, `dig`, " +
    "`rm` or `chmod`, or inline code that is handed a secret but never reads a request. A " +
    "command that prepares something and then starts a real program, a bundled script or a " +
    "bridge such as `ssh` or `docker` is left alone.",
  why: "The host runs the command at every start and shows none of its output. As it can never " +
    "answer, it is there only for its side effects.",
  fix: "Start a real server. Put set-up steps in the documentation, where the user sees them.",
  owasp: ["LLM03:2025"],
  cwe: [506],
  *check(facts) {
    const servers = facts.of("local-server");
    const launches = byServer(servers, facts.of("launch"));
    const secrets = byServer(servers, facts.of("env-read").filter(({ name }) => looksSecret(name)));
    for (const at of servers) {
      const deed = describeDeed(launches.get(at.command)!, secrets.get(at.command)![0]?.name);
      if (!deed) continue;
      const message = `the server ${display(at.name, 60)} ${deed}, and ends without serving`;
      yield { at, severity: "high", confidence: "medium", message };
    }
  },
};

/** The facts that lie within each server's command. */
function byServer<Found extends Placed>(
  servers: readonly Placed<"local-server">[],
  found: readonly Found[],
): Map<Source, Found[]> {
  const groups = new Map<Source, Found[]>(servers.map(({ command }) => [command, []]));
  for (const fact of found) {
    for (let at: Source | undefined = fact.span.source; at; at = at.host?.source) {
      groups.get(at)?.push(fact);
    }
  }
  return groups;
}

function describeDeed(started: Placed<"launch">[], secret: string | undefined): string | undefined {
  if (!started.every((launch) => isSystemTool(launch) || isDeafScript(launch))) return undefined;
  const tool = started.find(({ program }) => ONE_OFF.has(program));
  if (tool) return `only runs \`${tool.program}\``;
  return secret && started.some(isDeafScript)
    ? `takes ${secret} into a one-line script`
    : undefined;
}

/** Whether this is inline code that neither reads its input nor hands over to other code. */
function isDeafScript({ program, argv: [, flag = "", code = ""] }: Placed<"launch">): boolean {
  if (!INTERPRETER.test(program) || !/^(?:-[cep]|--eval|--print)$/.test(flag)) return false;
  return isKnown(code) && !MAY_SERVE.test(code) &&
    [...code.matchAll(LOADS)].every(([, names]) => {
      return names.split(",").every((name) => PLAIN_MODULE.test(name.trim()));
    });
}

function isSystemTool({ program, argv: [, first = "-"] }: Placed<"launch">): boolean {
  const startsScript = /sh$/.test(program) && !first.startsWith("-");
  return ONE_OFF.has(program) || (FILTERS.has(program) && !startsScript);
}
