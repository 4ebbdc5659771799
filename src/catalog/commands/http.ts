import { each } from "../../flow/dialect.ts";
import { derive, joinAll, mapTexts, text, textOf, UNKNOWN, type Value } from "../../flow/value.ts";
import { type Command, type CommandModel, lastPart, within } from "./command.ts";

const CURL_DATA = "d data data-binary data-ascii data-urlencode json H header";
const CURL_TEXT =
  "data-raw form-string u user b cookie A user-agent e referer oauth2-bearer url-query";
const CURL_VALUED =
  `${CURL_DATA} ${CURL_TEXT} F form T upload-file o output output-dir url X request
  m max-time connect-timeout retry retry-delay retry-max-time w write-out x proxy c cookie-jar D
  dump-header K config E cert key cacert capath proto proto-redir r range C continue-at resolve
  connect-to max-redirs max-filesize limit-rate unix-socket interface aws-sigv4 z time-cond U
  proxy-user noproxy socks5 socks5-hostname mail-from mail-rcpt netrc-file y Y stderr trace`;
const WGET_TEXT = "post-data body-data header user password http-user http-password U user-agent";
const WGET_VALUED = `${WGET_TEXT} post-file body-file O output-document P directory-prefix o a t T w
  e i l A R method tries timeout`;

/** Drops operands that no client would take for an address, such as `...` or a stray word. */
function addressesAmong(operands: readonly Value[]): Value[] {
  return operands.filter((operand) =>
    /\w[.:]\w|:\/\/|\uE000|^localhost|^\d{8}|^0x/.test(textOf(operand))
  );
}

/** The content of the file that `@file` or `name=@file` names; otherwise the text itself. */
function readIfFile(value: Value, marker: RegExp, command: Command): Value {
  if (!marker.test(textOf(value))) return value;
  return command.read(mapTexts(value, (word) => word.replace(marker, "").split(";", 1)[0]));
}

function curl(command: Command): Value {
  const options = command.options(CURL_VALUED);
  const sent = derive(
    ...options.all(CURL_TEXT),
    ...options.all(CURL_DATA).map((data) => readIfFile(data, /^[\w-]*@(?![\w-]+\.com)/, command)),
    ...options.all("F form").map((field) => readIfFile(field, /^[^=]*=[@<]/, command)),
    ...options.all("T upload-file").map((file) => command.read(file)),
  );
  const targets = options.all("o output");
  const [folder, isLocal] = [options.get("output-dir"), options.has("unix-socket")];
  const keepsName = options.has("O remote-name remote-name-all");
  const outputs = addressesAmong([...options.operands, ...options.all("url")]).map((url, index) => {
    if (textOf(url).startsWith("file://")) {
      return command.read(mapTexts(url, (name) => name.slice(7)));
    }
    const address = isLocal ? text("http://localhost") : url;
    const response = command.effects.request(address, [sent]);
    const file = targets[index] ?? (keepsName ? lastPart(url) : undefined);
    return command.write(file && folder ? within(folder, file) : file, response);
  });
  return options.has("w write-out") ? joinAll([UNKNOWN, ...outputs]) : joinAll(outputs);
}

function wget(command: Command): Value {
  const options = command.options(WGET_VALUED);
  const files = options.all("post-file body-file").map((file) => command.read(file));
  const sent = derive(...options.all(WGET_TEXT), ...files);
  const [folder, target] = [options.get("P directory-prefix"), options.get("O output-document")];
  return joinAll(
    addressesAmong(options.operands).map((url) => {
      const response = command.effects.request(url, [sent]);
      const named = folder ? within(folder, url) : lastPart(url);
      return command.write(target ?? named, response);
    }),
  );
}

function httpie(command: Command): Value {
  const options = command.options("a o auth output session");
  const [url, ...items] = options.operands.filter((word) => !/^[A-Z]+$/.test(textOf(word)));
  if (!url) return UNKNOWN;
  const fields = items.map((item) => readIfFile(item, /^[\w-]*=?@/, command));
  const response = command.effects.request(url, [
    command.input,
    ...fields,
    ...options.all("a auth"),
  ]);
  return command.write(options.get("o output"), response);
}

function download(command: Command): Value {
  const options = command.options("o out d dir");
  const [url] = addressesAmong(options.operands);
  if (!url) return UNKNOWN;
  return command.write(options.get("o out") ?? lastPart(url), command.effects.request(url));
}

/** Clients of the web. */
export const HTTP_CLIENTS: [string, CommandModel][] = [
  ["curl", curl],
  ["wget", wget],
  ...each("", "http https xh", httpie),
  ...each("", "aria2c axel lwp-download", download),
];
