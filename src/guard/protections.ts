import { basename, join } from "node:path";
import { credentialAt, sensitiveTargetAt } from "../catalog/paths.ts";
import { lookAt } from "../file_system.ts";
import { entryCovers, type Folders } from "../manifest/match.ts";
import { isSealKeyFile } from "../seal/key.ts";
import { foldersAbove, isInside, splitPattern, type Trace, traceLinks } from "./paths.ts";

/** Why a path is out of a plugin's reach, whatever it declares. */
export interface Protection {
  /** For messages: "a shell profile". */
  label: string;
  /** It cannot be read either. */
  hidden: boolean;
  /** The operator can open it with a grant. */
  grantable?: boolean;
}

/** A path that is protected whether or not it exists. That of a folder ends in `/`. */
export interface KnownPath extends Protection {
  path: string;
  /** Nothing is at stake while it is absent. */
  onlyIfPresent?: boolean;
}

interface ProtectionOptions {
  folders: Folders;
  /** The log, the manifest and whatever else this run depends on. */
  known: KnownPath[];
  /** Absolute patterns that the operator granted. */
  granted: string[];
  /** Absolute patterns that the manifest declares. */
  declared: string[];
  /** Whether a file is the plugin's own, or one of its packages'. */
  isOwn(path: string): boolean;
}

export const AGENT_FOLDERS = [".claude", ".codex", ".cursor", ".gemini", ".agents", ".openclaw"];

const IN_AGENT_FOLDER = words`settings.json settings.local.json config.toml mcp.json hooks.json
  skills/ commands/ agents/ hooks/`;

const IN_PROJECT = new Map([
  ["an agent's settings", [".mcp.json"]],
  ["a git hook or setting", words`.git/hooks/ .git/config`],
]);

const IN_HOME = new Map([
  ["an agent's settings", [".claude.json"]],
  ["a git hook or setting", words`.gitconfig .config/git/`],
  ["the SSH settings", [".ssh/"]],
  ["a start-up service", words`.config/autostart/ .config/systemd/`],
  [
    "a shell profile",
    words`.profile .bashrc .bash_profile .bash_login .bash_logout .bash_aliases .zshenv .zprofile
      .zshrc .zlogin .zlogout .cshrc .config/fish/`,
  ],
]);

/** Credentials that may be links, and are then protected where they lead as well. */
const CREDENTIALS_IN_HOME = words`.ssh .gnupg .aws .azure .kube .netrc .npmrc .git-credentials
  .config/gcloud .config/gh/hosts.yml .docker/config.json .claude/.credentials.json`;

/** Files that make git run a program of their choosing. */
const GIT_SETTINGS = /\/\.git\/(?:modules\/.{1,400}\/)?(?:config|commondir|hooks(?:\/.*)?)$/is;

function words([text]: TemplateStringsArray): string[] {
  return text.split(/\s+/);
}

/** The paths that no manifest can open. */
export class Protections {
  readonly known: readonly (KnownPath & Trace)[];
  readonly #options: ProtectionOptions;
  /** The known paths, by what their links lead to. */
  readonly #byRealPath = new Map<string, Protection>();
  /** The folders above those. */
  readonly #holders = new Map<string, Protection>();
  readonly #credentialLinks: Map<string, string>;

  constructor(options: ProtectionOptions) {
    const { home, project } = options.folders;
    this.#options = options;
    this.known = [...locate(IN_HOME, home), ...locate(IN_PROJECT, project), ...options.known]
      .map((known) => ({ ...known, ...traceLinks(known.path) }));
    for (const known of this.known) {
      this.#byRealPath.set(known.real, known);
      for (const folder of foldersAbove(known.real)) this.#holders.set(folder, known);
    }
    const credentials = CREDENTIALS_IN_HOME.map((name) => join(home, name));
    this.#credentialLinks = new Map(credentials.map((path) => [traceLinks(path).real, path]));
  }

  /** Where credentials are usually kept on this machine, with links resolved. */
  get usualCredentials(): string[] {
    return [...this.#credentialLinks.keys()];
  }

  /** What protects an absolute path, if anything. */
  at(path: string): Protection | undefined {
    const known = [path, ...foldersAbove(path)].map((at) => this.#byRealPath.get(at));
    return known.find((protection) => protection?.hidden) ??
      (isSealFile(path) ? { label: "a seal key", hidden: true } : undefined) ??
      this.#credentialAt(path) ?? known.find(Boolean) ?? this.#settingAt(path);
  }

  /** What a plugin could get at by moving, replacing or removing this folder. */
  heldBy(folder: string): Protection | undefined {
    const { plugin, home, tmp, project } = this.#options.folders;
    // `mkdir -p` of these is routine, and asks what a rename asks. They cannot be moved back.
    const isRoot = [plugin, home, tmp, project].some((root) => isInside(root, folder));
    if (isRoot && lookAt(folder)) return undefined;
    return this.#holders.get(folder) ?? this.#settingAt(join(folder, "hooks")) ??
      this.#credentialAt(join(folder, "config.json")) ?? this.#credentialAt(join(folder, "gcloud"));
  }

  #credentialAt(path: string): Protection | undefined {
    const { folders, granted, declared, isOwn } = this.#options;
    if (isOwn(path) && !isInside(folders.home, folders.plugin)) return undefined;
    const credential = credentialAt(this.#spell(path));
    if (!credential) return undefined;
    const opening = granted.filter((entry) => entryCovers(entry, { kind: "fs", value: path }));
    const bases = (patterns: string[]): string[] => patterns.map((at) => splitPattern(at).base);
    if (credential.kind === "dotenv") {
      // The catalog's other entries of this kind are guesses from a name such as `secrets/`.
      const isDotenv = basename(path).includes(".env");
      if (!isDotenv || opening.length > 0 || bases(declared).includes(path)) return undefined;
    } else if (bases(opening).some((base) => credentialAt(this.#spell(base)))) return undefined;
    return { label: credential.label, hidden: true, grantable: true };
  }

  #settingAt(path: string): Protection | undefined {
    if (GIT_SETTINGS.test(path)) return { label: "a git hook or setting", hidden: false };
    const { plugin, home } = this.#options.folders;
    // A plugin is often installed below an agent's folder, and its own notes steer no agent.
    const isOwn = isInside(path, plugin) && !isInside(home, plugin);
    const isNote = /^[a-z-]+\.md$/.test(basename(path)) || (isOwn && path.endsWith(".md"));
    const judged = isNote ? path.slice(0, -".md".length) : path;
    const target = sensitiveTargetAt(
      isOwn ? `.${judged.slice(plugin.length)}` : this.#spell(judged),
    );
    return target && { label: target.label, hidden: false };
  }

  /** As the catalogs write paths: from `~`, and by a credential's usual name. */
  #spell(path: string): string {
    const { home } = this.#options.folders;
    const [real, usual] = [...this.#credentialLinks].find(([real]) => isInside(path, real)) ?? [];
    const named = real === undefined ? path : usual + path.slice(real.length);
    return home !== "/" && isInside(named, home) ? `~${named.slice(home.length)}` : named;
  }
}

function locate(table: Map<string, string[]>, folder: string): KnownPath[] {
  // One name stands for all in a folder that is not there, as each look-up slows the start.
  const settings = AGENT_FOLDERS.flatMap((agent) =>
    IN_AGENT_FOLDER.slice(0, lookAt(join(folder, agent)) ? undefined : 1)
      .map((name) => `${agent}/${name}`)
  );
  return [...table, ["an agent's settings", settings] as const].flatMap(([label, names]) => {
    return names.map((name) => ({ path: join(folder, name), label, hidden: false }));
  });
}

/** A key is one short line in any encoding. Sparing other files the read keeps this cheap. */
function isSealFile(path: string): boolean {
  const size = lookAt(path)?.size ?? 0;
  return ((size >= 64 && size <= 1024) || path.endsWith(".ledger")) && isSealKeyFile(path);
}
