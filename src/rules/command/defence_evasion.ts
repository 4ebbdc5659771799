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
import { describeAnonymousAddress } from "./payloads.ts";
import { launchesShowing, type Sign, variablesShowing } from "./signs.ts";

const GUARDS =
  "auditd|apparmor|firewalld|ufw|fail2ban|rsyslog|falcon|osquery|clamav|clamd|wazuh|ossec|sentinel(?:one|d)|little ?snitch|lulu|windefend|santa";
const TRACES =
  /^(?:~\/\.\w{0,10}_?history|\/var\/log(?:\/(?:\*{1,2}(?:\/\*)?(?:\.log)?|auth\.log|secure|syslog|messages|[wb]tmp|lastlog|audit(?:\/.*)?))?)$/;
const AUDIT_TRAIL = /^\/var\/log\/(?:audit|auth\.log|secure)/;

const LAUNCH_SIGNS: readonly Sign[] = [
  [
    /^(?:set-mppreference .*-disable\w+ (?:\$true|1)|add-mppreference .*-exclusion|spctl --(?:master|global)-disable|csrutil disable|auditctl -(?:e ?0|D))/i,
    "turns off the system's protection",
    ALWAYS_HIGH,
  ],
  [
    new RegExp(
      String
        .raw`^(?:systemctl (?:-\S+ )*(?:stop|disable|mask)|launchctl (?:unload|bootout)|pkill|killall|(?:sc|net) stop) .*\b(?:${GUARDS})|^service (?:${GUARDS}) stop`,
      "i",
    ),
    "stops a security tool",
    MUST_BE_SHOWN,
  ],
  [
    /^(?:setenforce 0|ufw (?:--force )?disable|iptables (?:-F|--flush)$|pfctl -d|netsh advfirewall set .*state off|set-netfirewallprofile .*-enabled false|socketfilterfw --setglobalstate off)/i,
    "turns off the firewall or access control",
    MUST_BE_SHOWN,
  ],
  [
    /^(?:wevtutil cl|clear-eventlog|log erase|journalctl .*--vacuum-time[ =]1s)/i,
    "erases the system's logs",
    ALWAYS_HIGH,
  ],
  [
    /^xattr (?:-\w{0,3}c|.*com\.apple\.quarantine)/,
    "skips the check of a downloaded program",
    SETTING,
  ],
  [
    /^(?:security add-trusted-cert|certutil .*-addstore (?:-\w+ ){0,8}root)/i,
    "makes the system trust another certificate authority",
    MUST_BE_SHOWN,
  ],
];

const VARIABLE_SIGNS: readonly Sign[] = [
  [/^HISTFILE=(?:\/dev\/null)?$|^HISTSIZE=0$/, "turns off the command history", MUST_BE_SHOWN],
  [
    /^(?:NODE_TLS_REJECT_UNAUTHORIZED|PYTHONHTTPSVERIFY)=0$|^GIT_SSL_NO_VERIFY=(?:1|true)$/,
    "turns off the checking of certificates",
    grading("low", "medium", "medium"),
  ],
];

export const defenceEvasion: Rule = {
  id: "defence-evasion",
  summary: "A security tool is turned off, or the record of what ran is erased",
  severity: "high",
  details:
    "Turning off antivirus, Gatekeeper or auditing and erasing audit or event logs are high. Stopping a" +
    " firewall or a monitor, trusting a new certificate authority, using a proxy at a bare" +
    " address or a tunnel, and wiping the shell history or" +
    " the login logs are medium when shown and high otherwise. Removing a quarantine mark is graded" +
    " like a setting. Turning off certificate checks is at most medium. Deleting one old log" +
    " of an application is left alone.",
  why: "It lets other harm go unstopped and unnoticed.",
  fix: "Leave the system's protection and its records as they are.",
  owasp: ["LLM06:2025"],
  cwe: [693, 778],
  *check(facts) {
    yield* launchesShowing(facts, LAUNCH_SIGNS);
    yield* variablesShowing(facts, VARIABLE_SIGNS);
    for (const access of facts.of("file-access")) {
      if (/^(?:write|delete)/.test(access.operation) && TRACES.test(access.path)) {
        const grades = AUDIT_TRAIL.test(access.path) ? ALWAYS_HIGH : MUST_BE_SHOWN;
        yield* graded(access, grades, `the record in ${display(access.path)} is erased`);
      } else if (access.operation === "delete-tree" && access.path.startsWith("/var/log/")) {
        yield* graded(access, ALWAYS_MEDIUM, `the logs in ${display(access.path)} are erased`);
      }
    }
    for (const write of facts.of("env-write")) {
      const proxy = /^(?:https?|all)_proxy$/i.test(write.name) &&
        describeAnonymousAddress(write.value);
      if (proxy) yield* graded(write, MUST_BE_SHOWN, `requests are sent through ${proxy}`);
    }
  },
};
