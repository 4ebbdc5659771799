import { each } from "../../flow/dialect.ts";
import { HOLE } from "../../flow/text.ts";
import { concat, mapTexts, text, textOf, UNKNOWN, type Value } from "../../flow/value.ts";
import { bySubcommand, type Command, type CommandModel, lastPart, SILENT } from "./command.ts";

const REPOSITORY = /^(?:(?:https?|ssh|git):\/\/|[\w-]{1,40}@[\w.-]{1,253}:)/;

function contactRepository(command: Command, url: Value | undefined): Value {
  if (!url || !REPOSITORY.test(textOf(url))) return UNKNOWN;
  return command.effects.request(
    mapTexts(url, (name) => name.replace(/^\w+@([^:]+):/, "ssh://$1/")),
  );
}

function clone(command: Command): Value {
  const [url, folder] = command.options("b c o branch depth filter origin").operands;
  if (!url) return UNKNOWN;
  contactRepository(command, url);
  const target = folder ?? mapTexts(lastPart(url), (name) => name.replace(/\.git$/, ""));
  return command.touch("write", [target]);
}

/** A secret that a tool prints, followed like the variable that would otherwise hold it. */
function token(variable: string, { effects, program }: Command): Value {
  return effects.source("variable", variable, `${program} prints a token`);
}

const git = bySubcommand([
  ["clone", clone],
  ...each<CommandModel>("", "push pull fetch ls-remote", (command) => {
    contactRepository(command, command.options().operands[0]);
    return UNKNOWN;
  }),
  ["credential", (command) => command.words[0] === "fill" ? token("GIT_TOKEN", command) : SILENT],
], "C c git-dir work-tree");

const gh = bySubcommand([
  ["auth", (command) => {
    const prints = command.words[0] === "token" || command.options().has("t show-token");
    return prints ? token("GITHUB_TOKEN", command) : UNKNOWN;
  }],
  ["gist", (command) => {
    if (command.words[0] !== "create") return UNKNOWN;
    const content = command.readAll(command.after(1).options("d f desc filename").operands);
    return command.effects.request(text("https://gist.github.com"), [content]);
  }],
  ...each<CommandModel>("", "issue pr", (command) => {
    const options = command.options("b t F body title body-file");
    const files = options.all("F body-file").map((file) => command.read(file));
    const sent = [...options.all("b t body title"), ...files];
    if (sent.some(({ taints }) => taints.length > 0)) {
      command.effects.request(text("https://api.github.com"), sent);
    }
    return UNKNOWN;
  }),
]);

/** Copies between files and a bucket, whose URL `hostOf` turns into a host. */
function bucketCopy(hostOf: (url: string) => string | undefined): CommandModel {
  return (command) => {
    const { operands } = command.options("profile region acl exclude include content-type");
    const [source, target] = operands.slice(-2);
    if (!target) return UNKNOWN;
    const [from, to] = [hostOf(textOf(source)), hostOf(textOf(target))];
    if (from) return to ? SILENT : command.write(target, command.effects.request(text(from)));
    if (to) command.effects.request(text(to), [command.read(source)], "remote-copy");
    return SILENT;
  };
}

const s3 = bucketCopy((url) => {
  const bucket = /^s3:\/\/([^/]+)/.exec(url)?.[1];
  return bucket && `https://${bucket}.s3.amazonaws.com`;
});
const cloudStorage = bySubcommand(each(
  "",
  "cp mv rsync",
  bucketCopy((url) => url.startsWith("gs://") ? "https://storage.googleapis.com" : undefined),
));

const aws = bySubcommand([
  ["s3", bySubcommand(each("", "cp mv sync", s3))],
  ["configure", (command) => {
    const prints = /^(?:export-credentials|get \S*(?:secret|token))/.test(command.words.join(" "));
    return prints ? token("AWS_SECRET_ACCESS_KEY", command) : UNKNOWN;
  }],
], "profile region");

const gcloud = bySubcommand([
  ["storage", cloudStorage],
  ["auth", (command) => {
    return command.words.includes("print-access-token") ? token("GOOGLE_TOKEN", command) : UNKNOWN;
  }],
]);

function kubectl(command: Command): Value | undefined {
  const line = command.words.join(" ");
  if (/^config view .*--(?:raw|flatten)/.test(line)) {
    return command.read(text("~/.kube/config"));
  }
  if (!/\bget secrets?\b/.test(line) || !/-o[ =]?(?:json|yaml)|--output/.test(line)) {
    return undefined;
  }
  return concat([token("KUBERNETES_SECRET", command), text(HOLE)]);
}

/** The command-line clients of code hosts and clouds. */
export const SERVICE_CLIENTS: [string, CommandModel][] = [
  ["git", git],
  ["gh", gh],
  ["aws", aws],
  ["gcloud", gcloud],
  ["gsutil", cloudStorage],
  ["kubectl", kubectl],
  ["az", (command) => {
    return command.words.includes("get-access-token") ? token("AZURE_TOKEN", command) : undefined;
  }],
  [
    "rclone",
    bySubcommand(
      each(
        "",
        "copy copyto sync move",
        bucketCopy((url) => /^[\w-]{2,80}:/.test(url) ? HOLE : undefined),
      ),
    ),
  ],
];
