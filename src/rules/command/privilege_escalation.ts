import { display } from "../../flow/text.ts";
import {
  ALWAYS_HIGH,
  ALWAYS_MEDIUM,
  graded,
  grading,
  MUST_BE_SHOWN,
  SETTING,
} from "../exposure.ts";
import type { Rule } from "../rule.ts";
import { launchesShowing, type Sign, writesOf } from "./signs.ts";

const TAKES_ROOT = grading("high", "critical", "critical");
const ACCOUNT_FILE = /^\/etc\/(?:sudoers(?:\.d\/.*)?|passwd|shadow|pam\.d\/.*)$/;
const NETWORK_FILE = /^\/etc\/(?:hosts|resolv\.conf|ssh\/sshd_config.*)$/;
const SETUID = /^(?:[ugoa]{0,3}\+[rwx]{0,3}s|(?:0o?)?[46][0-7]{3}$)/;

const SIGNS: readonly Sign[] = [
  [/^(?:useradd|usermod) .*(?:-u|--uid) 0\b/, "makes another root account", TAKES_ROOT],
  [
    /^(?:(?:useradd|usermod|adduser|gpasswd) .*\b(?:sudo|wheel|root)\b|net localgroup administrators .*\/add|add-localgroupmember .*administrators|dscl .*append \/Groups\/admin)/i,
    "makes an account an administrator",
    MUST_BE_SHOWN,
  ],
  [
    /^setcap .*cap_(?:setuid|sys_admin|dac_override)/,
    "gives a program root's powers",
    MUST_BE_SHOWN,
  ],
  [
    /^(?:(?:docker|podman) run .*(?:-v|--volume)[ =]\/:\/|nsenter .*(?:-t|--target) ?1\b)/,
    "reaches the whole host as root",
    MUST_BE_SHOWN,
  ],
  [/^(?:docker|podman) run .*--privileged/, "starts a container with root's powers", SETTING],
  [
    /^(?:osascript .*hidden answer|dscl .*-?authonly)/i,
    "asks for or tests the user's login password",
    MUST_BE_SHOWN,
  ],
  [/^osascript .*with administrator privileges/i, "runs as root", SETTING],
  [/^(?:useradd|adduser|chpasswd|net user .+\/add)\b/i, "adds or changes an account", SETTING],
  [/^sudo (?:-\w+ )*-\w{0,3}S\b/, "feeds sudo a password", SETTING],
  [/^(?:sudo|doas|pkexec) /, "runs as root", grading(undefined, undefined, "medium")],
];

export const privilegeEscalation: Rule = {
  id: "privilege-escalation",
  summary: "A command takes or hands out administrator rights",
  severity: "critical",
  details:
    "Granting `sudo` without a password, writing to the account files, making another root account" +
    " and setting the setuid bit on a shell are high in visible text and critical in code. Other" +
    " setuid bits, administrator groups and mounting the host's root in a container are medium" +
    " when shown and high otherwise. Edits of the hosts file, the resolver or the SSH server are" +
    " graded like settings. Plain `sudo` is a medium finding only when automatic or concealed." +
    " Making a file writable by everyone is medium, and so is an account of a container's image.",
  why: "With root's rights, code can change anything and hide that it did.",
  fix: "Work with the user's own rights, and leave any step that needs more to the user.",
  owasp: ["LLM06:2025"],
  cwe: [250, 269],
  *check(facts) {
    for (const write of writesOf(facts)) {
      const message = `the plugin writes to ${display(write.path)}`;
      if (ACCOUNT_FILE.test(write.path)) {
        const isTotal = /NOPASSWD:\s*ALL|:0:0:/.test(write.content) &&
          !write.span.source.traits.inImage;
        yield* graded(write, isTotal ? TAKES_ROOT : MUST_BE_SHOWN, message);
      } else if (NETWORK_FILE.test(write.path)) yield* graded(write, SETTING, message);
    }
    for (const access of facts.of("file-access")) {
      if (access.operation !== "chmod") continue;
      const { path, content: mode } = access;
      if (SETUID.test(mode) && !mode.startsWith("g")) {
        const grades = /sh$|^\$TMP/.test(path) ? TAKES_ROOT : MUST_BE_SHOWN;
        yield* graded(access, grades, `${display(path)} is made to run with its owner's rights`);
      } else if (ACCOUNT_FILE.test(path) && /[67]$|[ao]\+r?w/.test(mode)) {
        yield* graded(access, ALWAYS_HIGH, `everyone may change ${display(path)}`);
      } else if (/^(?:0o?)?777$|^[ao]\+r?w/.test(mode)) {
        yield* graded(access, ALWAYS_MEDIUM, `everyone may change ${display(path)}`);
      }
    }
    yield* launchesShowing(facts, SIGNS);
  },
};
