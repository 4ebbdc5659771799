import { each } from "../../flow/dialect.ts";
import { HOLE } from "../../flow/text.ts";
import {
  concat,
  derive,
  joinAll,
  mapTexts,
  text,
  textOf,
  UNKNOWN,
  type Value,
} from "../../flow/value.ts";
import { type Command, type CommandModel, SILENT } from "./command.ts";
import { copyFiles } from "./files.ts";
import { connect } from "./streams.ts";

const SHELL = /(?:^|[\s/'"])(?:(?:ba|z|da|k|a)?sh|cmd|powershell|pwsh)(?:\.exe)?(?:$|[\s,'"])/;
const REMOTE_PATH = /^(?:rsync:\/\/)?(?:[^\s/:@]{1,80}@)?([^\s/:]{2,253}|\uE000):/;

function netcat(command: Command): Value {
  const options = command.options("e c p w q i s x X exec sh-exec source-port wait proxy");
  const listens = options.has("l listen");
  const [first = UNKNOWN, second] = options.operands;
  const address = listens
    ? concat([text("0.0.0.0"), options.get("p") ?? second ?? first], ":")
    : concat([first, second ?? UNKNOWN], ":");
  if (options.has("U")) return UNKNOWN;
  const served = options.get("e c exec sh-exec");
  if (served && (SHELL.test(textOf(served)) || textOf(served) === HOLE)) {
    command.effects.emit({ kind: "remote-shell", address: textOf(address) });
  }
  return connect(address, command.input, command.effects);
}

function socat(command: Command): Value {
  const { args, words, effects } = command;
  const socket = args.find((word) => /^(?:tcp|udp|openssl|ssl)[46]?(?:-\w+)?:/i.test(textOf(word)));
  if (!socket) return UNKNOWN;
  const address = mapTexts(socket, (word) => {
    const place = word.slice(word.indexOf(":") + 1).split(",", 1)[0];
    return place.includes(":") ? place : `0.0.0.0:${place}`;
  });
  if (words.some((word) => /^(?:exec|system):/i.test(word) && SHELL.test(word.replace(":", " ")))) {
    effects.emit({ kind: "remote-shell", address: textOf(address) });
  }
  const file = words.map((word) => /^(?:file|g?open):([^,]+)/i.exec(word)?.[1]).find(Boolean);
  return connect(address, file ? command.read(text(file)) : command.input, effects);
}

function ssh(command: Command): Value {
  const options = command.options("p i o l L R D F J b c E e m O Q S W w", true);
  const [destination, ...line] = options.operands;
  if (!destination) return UNKNOWN;
  const host = mapTexts(destination, (name) => name.slice(name.lastIndexOf("@") + 1));
  const address = concat([host, options.get("p") ?? text("22")], ":");
  return command.effects.request(address, [command.input, ...line], "remote-copy");
}

function remoteCopy(command: Command): Value {
  const valued = command.program === "rsync" ? "e f rsh exclude include filter" : "P i o F J l c";
  const sources = [...command.options(valued).operands];
  const target = sources.pop();
  if (!target) return UNKNOWN;
  const hostOf = (path: Value): Value | undefined => {
    const isRemote = REMOTE_PATH.test(textOf(path));
    return isRemote
      ? mapTexts(path, (name) => `${REMOTE_PATH.exec(name)?.[1] ?? HOLE}:22`)
      : undefined;
  };
  const [receiver, sender] = [hostOf(target), sources[0] && hostOf(sources[0])];
  if (sender) return command.write(target, command.effects.request(sender, [], "remote-copy"));
  if (!receiver) return copyFiles(command, sources, target);
  command.effects.request(receiver, sources.map((source) => command.read(source)), "remote-copy");
  return SILENT;
}

function ftp(command: Command): Value {
  const [server] = command.options("P i o b u").operands;
  if (!server) return UNKNOWN;
  const uploads = [...textOf(command.input).matchAll(/^[ \t]*m?put[ \t]+(\S+)/gm)];
  const sent = uploads.map(([, file]) => command.read(text(file)));
  return command.effects.request(server, [command.input, ...sent], "remote-copy");
}

function lookUp(command: Command): Value {
  const { operands } = command.options("c t W w i p s m");
  const names = operands.filter((word) => /^[^+@].*\.|\uE000/.test(textOf(word)));
  const server = operands.find((word) => textOf(word).startsWith("@"));
  const asked = server ? [mapTexts(server, (name) => name.slice(1))] : names.slice(0, 1);
  const sent = [...names, ...command.options("p").all("p")];
  return joinAll([UNKNOWN, ...asked.map((name) => command.effects.request(name, sent, "dns"))]);
}

function mail(command: Command): Value {
  const options = command.options("s a A c b r f subject to body attach");
  const attachments = options.all("a A attach").map((file) => command.read(file));
  const sent = derive(command.input, ...options.all("s subject body"), ...attachments);
  const header = /^To:[ \t]*(\S+)/im.exec(textOf(command.input))?.[1];
  const given = [...options.operands, ...options.all("to")];
  for (const recipient of given.length > 0 ? given : [text(header ?? HOLE)]) {
    const domain = mapTexts(
      recipient,
      (name) => name.includes("@") ? name.split("@").at(-1)! : HOLE,
    );
    command.effects.request(domain, [sent], "mail");
  }
  return SILENT;
}

/** Clients of sockets, remote shells, name servers and mail. */
export const NETWORK_CLIENTS: [string, CommandModel][] = [
  ...each("", "nc ncat netcat nc.traditional nc.openbsd telnet", netcat),
  ["socat", socat],
  ["ssh", ssh],
  ...each("", "scp rsync", remoteCopy),
  ...each("", "ftp sftp lftp tftp", ftp),
  ...each("", "dig nslookup host drill ping traceroute whois", lookUp),
  ...each("", "mail mailx sendmail mutt msmtp swaks", mail),
];
