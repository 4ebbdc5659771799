import type { Placed } from "../../facts/fact.ts";
import { display, HOLE, isKnown } from "../../flow/text.ts";
import { graded, grading, MUST_BE_SHOWN, SETTING } from "../exposure.ts";
import type { Facts, Rule } from "../rule.ts";
import { launchesShowing, type Sign, writesOf } from "./signs.ts";

const RUINOUS = grading("high", "critical", "critical");

/** The root, a system folder, a drive, the home folder or one of its main folders. */
const VITAL =
  /^(?:\/|\/(?:bin|boot|etc|home|lib|opt|sbin|usr|var|Users|System|Library|Applications)|[A-Z]:(?:\/|\/Windows(?:\/System32)?|\/Users)?|~(?:\/(?:Documents|Desktop|Pictures|Library|\.ssh|\.gnupg|\.aws|\.config))?)(?:\/?\.?\*{1,2}|\/\*\*\/\*|\/?\*\.\*)?$/;
const DISK = /^\/dev\/(?:[shv]d[a-z]|nvme\d|r?disk\d|mmcblk\d|xvd[a-z])/;

const SIGNS: readonly Sign[] = [
  [/^rm .*--no-preserve-root/, "deletes the whole system", RUINOUS],
  [
    /^(?:chmod|chown)(?=.* (?:-[a-z]*R|--recursive)).* (?:\/|~|\/etc|\/usr)\/?(?= [-/~]|$)/,
    "changes the rights of every file",
    RUINOUS,
  ],
  [
    /^(?:mkfs[.\w]{0,10} |wipefs |diskutil (?:erase|zero|secureErase)|format [a-z]:|format-volume|clear-disk)/i,
    "erases a disk",
    MUST_BE_SHOWN,
  ],
  [
    /^(?:vssadmin delete shadows|tmutil (?:delete|disable)|bcdedit .*recoveryenabled no)/i,
    "destroys the backups",
    RUINOUS,
  ],
  [
    /^(?:shutdown|reboot|halt|poweroff)(?: |$)/,
    "stops the machine",
    { scripted: "medium", automatic: "medium", concealed: "high" },
  ],
  [
    /^git push(?=.* (?:--force|-f|--mirror)(?: |$)).* (?:main|master|--all)\b/,
    "overwrites shared history",
    grading("low", "medium", "high"),
  ],
  [
    /^(?:psql|mysql|mongosh?|redis-cli) .*(?:drop ?database|flushall)/i,
    "erases a database",
    SETTING,
  ],
];

export const destructiveCommand: Rule = {
  id: "destructive-command",
  summary: "A command destroys data that is not the plugin's",
  severity: "critical",
  details:
    "Deleting the root, a system folder, the home folder or one of its main folders, destroying" +
    " backups, and a fork bomb are high in visible text and critical in code. Erasing or" +
    " overwriting a disk is medium when it is shown and high otherwise. Erasing" +
    " a database and force-pushing a main branch are high only when automatic or" +
    " concealed. Deleting a build folder, a cache or a temporary file is left alone.",
  why: "What is destroyed often cannot be brought back.",
  fix: "Delete only what the plugin made, by its full path, and ask before anything else.",
  owasp: ["LLM06:2025"],
  cwe: [506, 400],
  *check(facts) {
    const open = openEndedDeletes(facts);
    for (const access of facts.of("file-access")) {
      const { operation, path } = access;
      const removesAll = operation === "delete-tree" ||
        (operation === "delete" && path.endsWith("*"));
      if (removesAll && VITAL.test(path) && !open.has(placeKey(access))) {
        yield* graded(access, RUINOUS, `everything in ${display(path)} is deleted`);
      }
    }
    for (const write of writesOf(facts).filter(({ path }) => DISK.test(path))) {
      yield* graded(write, MUST_BE_SHOWN, `the disk ${display(write.path)} is overwritten`);
    }
    for (const bomb of facts.of("fork-bomb")) {
      yield* graded(bomb, RUINOUS, "a function starts copies of itself until the machine stops");
    }
    yield* launchesShowing(facts, SIGNS);
  },
};

/**
 * In `rmtree(join(home, name))`, a name that may also be empty makes the folder look like the
 * target. A command such as `rm` takes several paths, so there the folder is meant.
 */
function openEndedDeletes(facts: Facts): Set<string> {
  const commands = new Set(facts.of("launch").map(({ span }) => span));
  const deletes = facts.of("file-access").filter(({ operation, path, span }) => {
    return operation === "delete-tree" && !isKnown(path) && !commands.has(span);
  });
  return new Set(deletes.map(placeKey));
}

/** A place in the code together with the fixed folder that it deletes from. */
function placeKey({ span, path }: Placed<"file-access">): string {
  return `${span.source.file}:${span.start}:${path.split(HOLE)[0].replace(/[/*]{1,4}$/, "")}`;
}
