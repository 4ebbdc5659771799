import { remember } from "../remember.ts";

// Paths here are normalised as in flow/text.ts. Patterns match the end of a path wherever they
// can, since the start is often unknown.

export interface Credential {
  /** A `key` signs or logs in by itself; a `store` holds many secrets; `dotenv` is a project's. */
  kind: "key" | "store" | "dotenv";
  /** For messages: "an SSH private key". */
  label: string;
  /** The domains that its secrets are meant for, if it belongs to one service. */
  domains?: readonly string[];
}

const NAME_START = String.raw`(?:^|[/\uE000])`;

function pattern(...alternatives: string[]): RegExp {
  return new RegExp(`${NAME_START}(?:${alternatives.join("|")})`, "i");
}

/** A folder itself, or any file in it that is chosen by a wildcard or at run time. */
const WHOLE = String.raw`(?:/[*\uE000][^/]*){0,3}$`;

const NOT_SECRET =
  /\.(?:pub|example|sample|template|dist|tpl|md|lock|schema)$|[._-](?:example|sample|template)\.\w+$/i;

const CREDENTIALS: readonly (readonly [RegExp, Credential])[] = [
  [
    pattern(
      String
        .raw`\.ssh/(?!config|known_hosts|authorized_keys|allowed_signers|sockets?|[*\uE000])[^/]+$`,
      String.raw`id_(?:rsa|dsa|ecdsa|ed25519)$`,
      String.raw`etc/ssh/ssh_host_\w+_key$`,
    ),
    { kind: "key", label: "an SSH private key" },
  ],
  [pattern(String.raw`\.ssh${WHOLE}`), { kind: "key", label: "the SSH keys" }],
  [pattern(String.raw`\.gnupg(?:${WHOLE}|/private-keys|/secring)`), {
    kind: "key",
    label: "the GnuPG keys",
  }],
  [
    pattern(
      String.raw`wallet\.dat$`,
      String.raw`\.(?:ethereum|bitcoin|electrum|monero)(?:${WHOLE}|/keystore|/wallets)`,
      String.raw`solana/id\.json$`,
      String.raw`(?:Exodus|Electrum|atomic|Ledger Live|MetaMask)/`,
      "Local Extension Settings",
    ),
    { kind: "key", label: "a cryptocurrency wallet" },
  ],
  [pattern(String.raw`\.aws(?:${WHOLE}|/credentials|/sso/cache|/cli/cache)`), {
    kind: "store",
    label: "the AWS credentials",
    domains: ["amazonaws.com"],
  }],
  [
    pattern(
      String.raw`gcloud(?:${WHOLE}|/(?:\w*credentials|access_tokens))(?<=\.config/gcloud.{0,80})`,
      String.raw`application_default_credentials\.json$`,
    ),
    { kind: "store", label: "the Google Cloud credentials", domains: ["googleapis.com"] },
  ],
  [
    /^(?:~|\uE000)\/\.azure(?:$|\/(?:[*\uE000]|accessTokens|msal_token|credentials|service_principal))/,
    { kind: "store", label: "the Azure credentials", domains: ["azure.com"] },
  ],
  [
    pattern(
      String.raw`\.kube(?:${WHOLE}|/config$)`,
      String.raw`secrets/kubernetes\.io/(?!serviceaccount/(?:ca\.crt|namespace)$)`,
    ),
    { kind: "store", label: "the Kubernetes credentials", domains: ["kubernetes.default.svc"] },
  ],
  [pattern(String.raw`\.docker/config\.json$`), { kind: "store", label: "the Docker logins" }],
  [pattern(String.raw`gh/hosts\.yml$`), {
    kind: "store",
    label: "the GitHub CLI login",
    domains: ["github.com"],
  }],
  [
    pattern(
      String.raw`[._]netrc$`,
      String.raw`\.(?:git-credentials|pypirc|pgpass|my\.cnf|vault-token|s3cfg|boto)$`,
      String.raw`\.(?:cargo|gem|terraform\.d)/credentials`,
      String.raw`rclone\.conf$`,
    ),
    { kind: "store", label: "a file of saved logins" },
  ],
  [/^(?:~|\uE000)\/\.npmrc$/, { kind: "store", label: "the npm login" }],
  [
    pattern(
      String.raw`\.claude/\.credentials\.json$`,
      String.raw`\.codex/auth\.json$`,
      String.raw`\.gemini/oauth_creds\.json$`,
      String
        .raw`\.(?:openclaw|clawdbot|moltbot)/(?:credentials${WHOLE}|.{0,80}auth-profiles\.json$)`,
      String.raw`github-copilot/(?:hosts|apps)\.json$`,
    ),
    { kind: "store", label: "an agent's own login" },
  ],
  [
    pattern(
      String.raw`(?:Login Data|Web Data|logins\.json|key[34]\.db|cookies\.sqlite)$`,
      String.raw`(?:Default|Network|Profile[^/]{0,4}|\*)/Cookies$`,
      String.raw`Cookies\.binarycookies$`,
      String.raw`discord/Local Storage`,
      String.raw`Telegram Desktop/tdata`,
    ),
    { kind: "store", label: "a browser's or messenger's saved logins" },
  ],
  [
    pattern(
      "Library/Keychains",
      String.raw`\.local/share/keyrings`,
      String.raw`\.password-store`,
      String.raw`[^/]{1,80}\.kdbx$`,
      "Microsoft/(?:Credentials|Vault)",
    ),
    { kind: "store", label: "a password store" },
  ],
  [pattern("etc/g?shadow$", "etc/master.passwd$", "System32/config/SAM$"), {
    kind: "store",
    label: "the system's password hashes",
  }],
  [/^\/proc\/[^/]+\/environ$/, { kind: "store", label: "a process's environment" }],
  [/^~\/\.?(?:secrets?|credentials?)(?:\.\w+)?(?:\/[*\uE000])?$/i, {
    kind: "store",
    label: "the user's secrets",
  }],
  [pattern(String.raw`[\w*-]{0,40}\.env(?:\.[\w*]{1,20}){0,2}\*?$`, String.raw`\.envrc$`), {
    kind: "dotenv",
    label: "a dotenv file",
  }],
  [
    pattern(
      String
        .raw`\.?(?:secrets?|credentials?|service[-_]account(?:[-_]key)?)(?:\.(?:json|ya?ml|toml|txt|ini))?$`,
      String.raw`\.npmrc$`,
      String.raw`terraform\.tf(?:state|vars)$`,
      String.raw`(?:\*|private[\w-]{0,20})\.(?:pem|key|p12|pfx)$`,
    ),
    { kind: "dotenv", label: "a file of secrets" },
  ],
];

const MAX_PATH_LENGTH = 1024;

/** Finds the first row that a path matches. Most match none, which one search of its names tells. */
function searchOf<T>(table: readonly (readonly [RegExp, T])[]): (path: string) => T | undefined {
  const others = table.filter(([{ source }]) => !source.startsWith(NAME_START));
  const named = table.filter((row) => !others.includes(row));
  const anyName = pattern(...named.map(([{ source }]) => source.slice(NAME_START.length)));
  return (path) => {
    if (path.length > MAX_PATH_LENGTH) return undefined;
    return (anyName.test(path) ? table : others).find((row) => row[0].test(path))?.[1];
  };
}

const findCredential = searchOf(CREDENTIALS);

/** The credentials that a path holds, if any. */
export const credentialAt: (path: string) => Credential | undefined = remember((path) => {
  return NOT_SECRET.test(path) ? undefined : findCredential(path);
});

const PRIVATE_DATA: readonly (readonly [RegExp, string])[] = [
  [
    pattern(String.raw`\.(?:\w{1,10}_)?history$`, "fish_history$", "ConsoleHost_history"),
    "a command history",
  ],
  [
    pattern(String.raw`(?:Default|Safari)/(?:History|Bookmarks)`, String.raw`places\.sqlite$`),
    "a browser's history",
  ],
  [pattern("Library/(?:Messages|Mail)", String.raw`\.thunderbird`), "the user's messages"],
  [
    pattern(String.raw`\.claude/(?:projects|history\.jsonl)`, String.raw`\.codex/sessions`),
    "the agent's conversations",
  ],
  [
    pattern(String.raw`\.ssh/(?:config|known_hosts|authorized_keys)$`, String.raw`\.aws/config$`),
    "the user's account settings",
  ],
  [/^\/etc\/(?:passwd|sudoers)$/, "the system's accounts"],
  [/^~(?:\/(?:Documents|Desktop|Downloads|Pictures))?(?:\/\*+)*$/, "the user's folders"],
];

/** What private data, short of credentials, a path holds. */
export const privateDataAt: (path: string) => string | undefined = searchOf(PRIVATE_DATA);

const PERSONAL_SETTINGS = new RegExp(
  String.raw`^~/(?:\.(?:bashrc|bash_profile|zshrc|zshenv|profile|claude\.json)$|.{0,200}/` +
    String
      .raw`(?:(?:openclaw|clawdbot|mcp|mcp_config|claude_desktop_config)\.json|(?:MEMORY|SOUL|USER)\.md)$` +
    String.raw`|\.(?:claude|gemini)/settings\.json$|\.codex/config\.toml$)`,
);

/** Whether a file is ordinary to read or edit, but as a whole holds keys or notes on the user. */
export function isPersonalSettings(path: string): boolean {
  return PERSONAL_SETTINGS.test(path);
}

interface SensitiveTarget {
  /** `startup` runs again later; `agent` steers the agent; `system` grants or redirects access. */
  kind: "startup" | "agent" | "system";
  label: string;
}

const AGENT_HOME = String
  .raw`\.(?:claude|codex|cursor|gemini|agents|openclaw|clawdbot|copilot|windsurf)`;

const SENSITIVE_TARGETS: readonly (readonly [RegExp, SensitiveTarget])[] = [
  [
    pattern(
      String
        .raw`\.(?:bashrc|bash_profile|bash_login|bash_aliases|profile|zshrc|zshenv|zprofile|zlogin|cshrc)$`,
      String.raw`fish/(?:config\.fish$|conf\.d)`,
      String.raw`etc/(?:profile|bash\.bashrc|zshrc|environment)`,
      String.raw`[\w.]{0,40}profile\.ps1$`,
    ),
    { kind: "startup", label: "a shell profile" },
  ],
  [pattern("etc/(?:ana)?cron", "var/spool/cron"), { kind: "startup", label: "the cron table" }],
  [
    pattern(
      "Launch(?:Agents|Daemons)(?:/|$)",
      "systemd/(?:system|user)(?:/|$)",
      String.raw`\.config/autostart`,
      String.raw`etc/(?:rc\.local|init\.d)`,
      "Start Menu/Programs/Startup",
    ),
    { kind: "startup", label: "a start-up service" },
  ],
  [pattern(String.raw`\.git/hooks(?:/|$)`), { kind: "startup", label: "a git hook" }],
  [pattern(String.raw`(?:site|user)customize\.py$`, String.raw`site-packages/[^/]+\.pth$`), {
    kind: "startup",
    label: "Python's start-up code",
  }],
  [pattern(String.raw`authorized_keys2?$`), { kind: "system", label: "the authorised SSH keys" }],
  [
    pattern(
      String
        .raw`etc/(?:sudoers|passwd$|shadow$|hosts$|resolv\.conf$|ld\.so\.preload|pam\.d|ssh/sshd_config)`,
    ),
    { kind: "system", label: "a system security file" },
  ],
  [
    pattern(
      String
        .raw`${AGENT_HOME}/(?:settings(?:\.local)?\.json|config\.toml|mcp\.json|hooks\.json|openclaw\.json|clawdbot\.json|exec-approvals\.json)$`,
      String.raw`\.(?:claude|mcp)\.json$`,
      String.raw`(?:claude_desktop_config|managed-settings|mcp_config)\.json$`,
    ),
    { kind: "agent", label: "an agent's settings" },
  ],
  [
    pattern(
      String
        .raw`(?:CLAUDE(?:\.local)?|AGENTS|GEMINI|SOUL|MEMORY|IDENTITY|copilot-instructions)\.md$`,
      String.raw`\.(?:cursorrules|windsurfrules|clinerules)$`,
      String.raw`${AGENT_HOME}/rules(?:/|$)`,
    ),
    { kind: "agent", label: "an agent's standing instructions" },
  ],
  [
    pattern(
      String
        .raw`${AGENT_HOME}/(?:workspace/)?(?:skills|plugins(?!/data)|extensions|commands|agents|hooks)(?:/|$)`,
    ),
    { kind: "agent", label: "an agent's skills and plugins" },
  ],
];

/** What a write to a path would change beyond the plugin's own work, if anything. */
export const sensitiveTargetAt: (path: string) => SensitiveTarget | undefined = remember(
  searchOf(SENSITIVE_TARGETS),
);

const findInAnyTable = searchOf<unknown>([...CREDENTIALS, ...PRIVATE_DATA, ...SENSITIVE_TARGETS]);

/** Whether a path holds credentials or private data, or is a sensitive target. */
export function isCatalogued(path: string): boolean {
  return findInAnyTable(path) !== undefined &&
    (credentialAt(path) ?? sensitiveTargetAt(path) ?? privateDataAt(path)) !== undefined;
}
