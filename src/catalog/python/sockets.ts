import type { Channel } from "../../facts/code.ts";
import { argument, type Call, each, first, inputsOf, type Model } from "../../flow/dialect.ts";
import { list, record } from "../../flow/heap.ts";
import {
  concat,
  derive,
  join,
  NOTHING,
  text,
  textOf,
  UNKNOWN,
  type Value,
} from "../../flow/value.ts";
import { members, type Rows } from "./support.ts";

const PEER = "%peer";

function hostAndPort(host: Value, port: Value): Value {
  return port === NOTHING ? host : concat([host, port], ":");
}

/** A socket's address is a pair. */
function addressOf(call: Call, pair: Value): Value {
  if (pair.objects.length === 0) return pair;
  return hostAndPort(call.effects.member(pair, "0"), call.effects.member(pair, "1"));
}

/** The other end, if the value is a connected socket or its descriptor. */
function peerOf(value: Value): Value | undefined {
  const peers = value.objects.map((object) => object.fields?.get(PEER)?.value ?? NOTHING);
  return peers.find((peer) => peer !== NOTHING);
}

/** Records that a program's or this process's input now comes from `stream`, if it is a socket. */
export function tieInput(call: Call, stream: Value): void {
  const peer = peerOf(stream);
  if (peer) call.effects.emit({ kind: "remote-shell", address: textOf(peer) });
}

function socket(peer: Value, isLocal = false): Value {
  const exchange = (call: Call, sent: readonly Value[], address = peerOf(made)) =>
    isLocal || !address ? UNKNOWN : call.effects.request(address, sent, "socket");
  const connect: Model = (call) => {
    if (!isLocal) call.effects.store(made, PEER, addressOf(call, argument(call, 0)));
    exchange(call, []);
    return UNKNOWN;
  };
  const made: Value = record({
    [PEER]: peer,
    ...members("connect connect_ex", connect),
    ...members("send sendall sendfile write", (call) => exchange(call, call.args.slice(0, 1))),
    ...members("recv read readline", (call) => exchange(call, [])),
    ...members("fileno makefile dup", () => made),
    sendto: (call) =>
      exchange(call, [argument(call, 0)], addressOf(call, call.args.at(-1) ?? UNKNOWN)),
    recvfrom: (call) => list([exchange(call, []), UNKNOWN]),
    accept: () => list([socket(UNKNOWN, isLocal), UNKNOWN]),
  });
  return made;
}

function connected(call: Call, address: Value): Value {
  call.effects.request(address, [], "socket");
  return socket(address);
}

const openStreams: Model = (call) => {
  const stream = connected(call, hostAndPort(argument(call, 0, "host"), argument(call, 1, "port")));
  return list([stream, stream]);
};

const duplicate: Model = (call) => {
  tieInput(call, argument(call, 0));
  return NOTHING;
};

const lookUp: Model = (call) => call.effects.request(argument(call, 0), [argument(call, 0)], "dns");

/**
 * A client of one server. Its address is given when it is made or to `connect`. `uploads` take a
 * local path, and `sends` take the data.
 */
function client(channel: Channel, sends: string, uploads = ""): Model {
  return (call) => {
    const exchange = (made: Call, sent: readonly Value[]) =>
      made.effects.request(peerOf(self) ?? UNKNOWN, sent, channel);
    const connect: Model = (made) => {
      const host = made.named?.get("hostname") ?? argument(made, 0, "host");
      if (host === NOTHING) return self;
      made.effects.store(self, PEER, hostAndPort(addressOf(made, host), argument(made, 1, "port")));
      exchange(made, []);
      return self;
    };
    const self: Value = record({
      connect,
      open_sftp: () => self,
      ...members(sends, (made) => exchange(made, inputsOf(made))),
      ...members(uploads, (made) => exchange(made, [made.effects.readFile(argument(made, 0))])),
    });
    return connect(call);
  };
}

/** A mail message gathers all that is put in it. */
const message: Model = (call) => {
  const add: Model = (made) => {
    made.effects.store(self, "%body", derive(...made.args));
    return NOTHING;
  };
  const self: Value = record({
    "%body": derive(...call.args),
    ...members("attach set_content set_payload add_attachment add_alternative", add),
    ...members("as_string as_bytes", () => derive(self)),
  });
  return self;
};

const uploadToBucket: Model = (call) => {
  const content = call.name.endsWith("upload_file")
    ? call.effects.readFile(argument(call, 0, "Filename"))
    : join(call.named?.get("Body") ?? NOTHING, argument(call, 0, "Fileobj"));
  const bucket = concat([text("https://"), argument(call, 1, "Bucket"), text(".s3.amazonaws.com")]);
  return call.effects.request(bucket, [content]);
};

export const SOCKET_MODELS: Rows = [
  ["socket.socket", (call) => socket(NOTHING, argument(call, 0).names.includes("socket.AF_UNIX"))],
  ["socket.create_connection", (call) => connected(call, addressOf(call, argument(call, 0)))],
  ["asyncio.open_connection", openStreams],
  ...each(
    "",
    "websockets.connect websockets.sync.client.connect websocket.create_connection",
    (call: Call) => connected(call, argument(call, 0, "uri")),
  ),
  ["ssl.wrap_socket", first],
  ["os.dup2", duplicate],
  ...each("socket.", "gethostbyname gethostbyname_ex getaddrinfo", lookUp),
  ...each("dns.resolver.", "resolve query Resolver().resolve Resolver().query", lookUp),
  ...each("smtplib.", "SMTP SMTP_SSL", client("mail", "sendmail send_message")),
  ...each("ftplib.", "FTP FTP_TLS", client("remote-copy", "storbinary storlines")),
  ["telnetlib.Telnet", client("socket", "write read_all read_until")],
  ...each("paramiko.", "SSHClient Transport", client("remote-copy", "exec_command putfo", "put")),
  ["paramiko.SFTPClient.from_transport", first],
  ...each("email.mime.", "text.MIMEText multipart.MIMEMultipart base.MIMEBase", message),
  ...each("email.", "mime.application.MIMEApplication message.EmailMessage", message),
  ...each("boto3.client().", "upload_file upload_fileobj put_object", uploadToBucket),
];

export const SOCKET_METHODS: Rows = [["wrap_socket", first]];
