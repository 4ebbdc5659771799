import { argument, type Call, each, inputsOf, type Model } from "../../flow/dialect.ts";
import type { Effects } from "../../flow/effects.ts";
import { list, listOf, record } from "../../flow/heap.ts";
import type { OriginKind } from "../../flow/taint.ts";
import {
  derive,
  isCallable,
  join,
  NOTHING,
  text,
  textOf,
  UNKNOWN,
  type Value,
} from "../../flow/value.ts";
import { callMethod, holding, keyword, members, type Rows } from "./support.ts";

const readVariable: Model = (call) => {
  return join(call.effects.readVariable(argument(call, 0, "key")), argument(call, 1, "default"));
};

const writeVariable: Model = (call) => {
  call.effects.writeVariable(argument(call, 0), argument(call, 1), "process");
  return NOTHING;
};

function readDotenv(call: Call): Value {
  const path = argument(call, 0, "dotenv_path");
  return call.effects.readFile(path === NOTHING ? text(".env") : path);
}

const loadDotenv: Model = (call) => {
  readDotenv(call);
  return UNKNOWN;
};

const source = (kind: OriginKind, name: string) => (call: Call) =>
  call.effects.source(kind, name, `${call.name} reads ${name}`);

/** One entry of the keyring is the plugin's own secret, as one variable is. */
const readKeyring: Model = (call) => {
  return call.effects.source("variable", "a keyring entry", "a keyring entry is read");
};

const awsLogin: Model = (call) => {
  return call.effects.source("variable", "AWS_SECRET_ACCESS_KEY", "the AWS login is read");
};

/** Writes the picture to a path or a stream. */
function save(call: Call, image: Value): Value {
  const target = argument(call, 0);
  if (target.objects.length > 0) return callMethod(call, target, "write", image);
  if (target !== NOTHING) call.effects.writeFile(target, image);
  return NOTHING;
}

const captureScreen: Model = (call) => {
  const image = source("private", "the screen")(call);
  if (call.name.startsWith("pyautogui")) save(call, image);
  return holding(image, { save: (saved) => save(saved, image), tobytes: () => derive(image) });
};

const listen = (name: string): Model => (call) => {
  const event = source("private", name)(call);
  for (const handler of inputsOf(call).filter(isCallable)) {
    call.effects.invoke(handler, [event, event]);
  }
  return event;
};

/** A command line's options are the caller's choice, or else their defaults. */
const argumentParser: Model = () => {
  const options = record({});
  options.objects[0].add(undefined, UNKNOWN);
  const parser: Value = record({
    add_argument: (call) => {
      const flag = call.named?.get("dest") ?? call.args.at(-1) ?? UNKNOWN;
      const name = textOf(flag).replace(/^-+/, "").replaceAll("-", "_");
      call.effects.store(options, name, join(UNKNOWN, keyword(call, "default")));
      return NOTHING;
    },
    ...members("add_subparsers add_parser add_argument_group", () => parser),
    add_mutually_exclusive_group: () => parser,
    parse_args: () => options,
    parse_known_args: () => list([options, listOf(UNKNOWN)]),
  });
  return parser;
};

export const MACHINE_MODELS: Rows = [
  ["pwd.getpwall", (call) => call.effects.readFile(text("/etc/passwd"))],
  ...each("spwd.", "getspall getspnam", (call: Call) => call.effects.readFile(text("/etc/shadow"))),
  ["argparse.ArgumentParser", argumentParser],
  ...each("", "os.getenv os.getenvb decouple.config", readVariable),
  ["os.putenv", writeVariable],
  ["dotenv.load_dotenv", loadDotenv],
  ["dotenv.dotenv_values", readDotenv],
  ["dotenv.find_dotenv", () => text(".env")],
  ...each("keyring.", "get_password get_credential", readKeyring),
  ...each(
    "browser_cookie3.",
    "load chrome chromium firefox edge brave opera safari",
    source("credential", "a browser's cookies"),
  ),
  ...each("boto3.", "Session().get_credentials session.Session().get_credentials", awsLogin),
  ["getpass.getpass", source("variable", "a typed password")],
  ["win32crypt.CryptUnprotectData", source("credential", "secrets that Windows protects")],
  ...each(
    "",
    `pyperclip.paste pyperclip.waitForNewPaste clipboard.paste win32clipboard.GetClipboardData
    tkinter.Tk().clipboard_get PIL.ImageGrab.grabclipboard`,
    source("private", "the clipboard"),
  ),
  ...each("", "PIL.ImageGrab.grab pyautogui.screenshot pyscreenshot.grab", captureScreen),
  ["mss.mss", () => record(members("grab shot", captureScreen))],
  ["pynput.keyboard.Listener", listen("keystrokes")],
  ...each("keyboard.", "on_press on_release hook record read_key read_event", listen("keystrokes")),
  ["sounddevice.rec", source("private", "the microphone")],
  ...each(
    "",
    `platform.node platform.uname platform.platform os.uname os.getlogin getpass.getuser socket.gethostname
    socket.getfqdn uuid.getnode psutil.process_iter psutil.users psutil.net_connections
    psutil.net_if_addrs`,
    source("host-info", "facts about the machine"),
  ),
];

export const PROPERTIES = new Map<string, (effects: Effects) => Value>([
  ...each("os.", "environ environb", (effects: Effects) => effects.environment()),
  ["sys.stdin", (effects) => effects.source("file", "standard input", "standard input is read")],
  ["sys.argv", () => listOf(UNKNOWN)],
  ["sys.executable", () => text("python3")],
  ...each("os.", "sep path.sep", () => text("/")),
  ["os.devnull", () => text("/dev/null")],
]);
