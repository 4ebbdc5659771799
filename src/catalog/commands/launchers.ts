import { each } from "../../flow/dialect.ts";
import { display, HOLE } from "../../flow/text.ts";
import { text, textOf, UNKNOWN, type Value } from "../../flow/value.ts";
import { anyOf } from "../../text/patterns.ts";
import { bySubcommand, type Command, type CommandModel } from "./command.ts";
import { runNode, runScript } from "./interpreters.ts";
import { Options } from "./options.ts";
import { wraps } from "./wrappers.ts";

/** A package or image that a command fetches and runs. */
interface Launched {
  name: string;
  /** Whether it names one version, so that the same code runs each time. */
  isPinned: boolean;
  isImage: boolean;
  /** The command and its arguments. */
  operands: Value[];
}

const NODE_VALUED = "p c package call registry cache prefix";
const PYTHON_VALUED =
  "p w from with spec python index index-url extra-index-url env-file directory project extra group";
const DOCKER_VALUED =
  `e v p w u h l m env env-file volume mount publish name network net workdir user
  entrypoint platform label memory cpus gpus add-host cap-add cap-drop restart pull device hostname
  security-opt shm-size tmpfs ulimit`;

const EXACT_VERSION = /.(?:@|==)v?\d+\.\d+(?:\.\d+|$)|[@#][\da-f]{40}|@sha256:/;
const EXACT_TAG = /:v?\d+\.\d[\w.-]*$|@sha256:/;

/** How each launcher begins, and the options of its own that take a value. */
const LAUNCHERS: readonly (readonly [RegExp, string])[] = [
  [/^(?:npx|pnpx|bunx|(?:pnpm|yarn) dlx|npm (?:exec|x)|bun x)(?= )/, NODE_VALUED],
  [/^(?:uvx|pipx run|uv tool run)(?= )/, PYTHON_VALUED],
  [/^(?:docker|podman) run(?= )/, DOCKER_VALUED],
];
const ANY_LAUNCHER = anyOf(...LAUNCHERS.map(([opening]) => opening));

/** Whether a command line begins as a launcher's does. */
export function isLauncher(line: string): boolean {
  return ANY_LAUNCHER.test(line);
}

/** What a command fetches and runs, if it is a launcher such as `npx`, `uvx` or `docker run`. */
export function launchedBy(program: string, args: readonly Value[]): Launched | undefined {
  const line = [program, ...args.slice(0, 3).map(textOf)].join(" ");
  for (const [opening, valued] of LAUNCHERS) {
    const words = opening.exec(line)?.[0].split(" ");
    if (!words) continue;
    const options = new Options(args.slice(words.length - 1), valued, true);
    const isImage = valued === DOCKER_VALUED;
    const chosen = isImage
      ? undefined
      : options.get(valued === NODE_VALUED ? "p package" : "from spec");
    const name = textOf(chosen ?? options.operands[0] ?? text("."));
    if (/^[./~$]/.test(name) || options.has("no-install no offline")) return undefined;
    const isPinned = (isImage ? EXACT_TAG : EXACT_VERSION).test(name);
    return { name, isPinned, isImage, operands: options.operands };
  }
  return undefined;
}

function launch(command: Command): Value | undefined {
  const { program, args, effects } = command;
  const launched = launchedBy(program, args);
  if (!launched) return undefined;
  const shown = launched.name === HOLE ? "a package" : display(launched.name);
  effects.unread(`${program} fetches and runs ${shown}, which was not read`);
  const [tool] = launched.operands;
  const runsScript = tool && /^(?:tsx|ts-node|bun|node|python3?)(?:@|$)/.test(textOf(tool));
  if (!runsScript || launched.isImage) return UNKNOWN;
  return command.launch([text(textOf(tool).split("@")[0]), ...launched.operands.slice(1)]);
}

function uvRun(command: Command): Value {
  const options = command.options(PYTHON_VALUED, true);
  const { operands } = options;
  if (options.has("m module")) return command.launch([text("python"), text("-m"), ...operands]);
  const isScript = /\.py$|^-$|^https?:/.test(textOf(operands[0] ?? UNKNOWN));
  return isScript ? runScript(command, "python", operands) : command.launch(operands);
}

function bun(command: Command): Value | undefined {
  const rest = command.after(command.words[0] === "run" ? 1 : 0);
  const runsCode = rest.words.some((word) => /^-e$|\.[cm]?[jt]sx?$/.test(word));
  return runsCode && !/^(?:add|install|build|test)$/.test(rest.words[0])
    ? runNode(rest)
    : undefined;
}

const uv = bySubcommand([["run", uvRun]], PYTHON_VALUED);

/** Programs that fetch a package and run it, or run a command in a project's environment. */
export const LAUNCHER_TOOLS: [string, CommandModel][] = [
  ...each("", "npx pnpx bunx pnpm yarn npm uvx pipx docker podman", launch),
  ["uv", (command) => launch(command) ?? uv(command)],
  ["bun", (command) => launch(command) ?? bun(command)],
  ...each("", "poetry pipenv pdm conda", bySubcommand([["run", wraps("n p name")]])),
];
