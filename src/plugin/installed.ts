import { join } from "node:path";
import { attempt } from "../attempt.ts";
import { lookAt } from "../file_system.ts";
import { compareText } from "../text/order.ts";
import { isGarbled, listFolder } from "./listing.ts";

/** Something that an agent would load, as a target to scan. */
interface Installed {
  path: string;
  agent: string;
  scope: "user" | "project" | "system";
}

/** Where to look. */
export interface Places {
  home: string;
  project: string;
  /** The top of the file system, for what an administrator installs. */
  system?: string;
}

/** Paths, divided by spaces. `*` is any one name, and `**` any folders down to a skill. */
interface Layout {
  agent: string;
  user?: string;
  project?: string;
  system?: string;
}

const LAYOUTS: readonly Layout[] = [
  {
    agent: "Claude Code",
    user: `.claude/skills/** .claude/commands .claude/agents .claude/plugins/cache/*/*/*
      .claude/settings.json .claude/settings.local.json .claude/CLAUDE.md .claude.json`,
    project: `.claude/skills/** */.claude/skills/** */*/.claude/skills/** .claude/commands
      .claude/agents .claude/settings.json .claude/settings.local.json .mcp.json CLAUDE.md`,
    system: "etc/claude-code/managed-settings.json etc/claude-code/managed-mcp.json",
  },
  {
    agent: "Claude Desktop",
    user: `Library/Application%20Support/Claude/claude_desktop_config.json
      Library/Application%20Support/Claude/Claude%20Extensions/*
      AppData/Roaming/Claude/claude_desktop_config.json .config/Claude/claude_desktop_config.json`,
  },
  {
    agent: "Codex",
    user: ".codex/skills/** .codex/plugins/cache/*/*/* .codex/config.toml .codex/hooks.json",
    project: ".codex/skills/** .codex/config.toml .codex/hooks.json",
    system: "etc/codex/skills/** etc/codex/config.toml",
  },
  {
    agent: "Cursor",
    user: `.cursor/skills/** .cursor/plugins/cache/*/*/* .cursor/plugins/local/* .cursor/mcp.json
      .cursor/hooks.json`,
    project: ".cursor/skills/** .cursor/rules .cursor/mcp.json .cursor/hooks.json",
  },
  {
    agent: "Gemini CLI",
    user: ".gemini/skills/** .gemini/extensions/* .gemini/commands .gemini/settings.json",
    project: ".gemini/skills/** .gemini/extensions/* .gemini/commands .gemini/settings.json",
  },
  {
    agent: "OpenClaw",
    user: `.openclaw/skills/** .openclaw/workspace/skills/** .openclaw/extensions/*
      .openclaw/hooks/* .openclaw/openclaw.json`,
    project: "skills/** .openclaw/skills/** .openclaw/extensions/*",
  },
  {
    agent: "Copilot",
    user: ".copilot/skills/** .copilot/mcp-config.json",
    project: ".github/skills/** .github/hooks/* .vscode/mcp.json",
  },
  { agent: "Ruflo", user: ".claude-flow/plugins", project: ".claude-flow/plugins" },
  { agent: "any agent", user: ".agents/skills/**", project: ".agents/skills/**" },
];

/** As deep as any agent looks for a skill. */
const SKILL_DEPTH = 6;

/**
 * The skills, plugins, hooks and servers of every agent that we know. Each is a target of its own,
 * so that one which is a link to a folder elsewhere is scanned there, and only once.
 */
export function findInstalled({ home, project, system = "/" }: Places): Installed[] {
  const found = new Map<string, Installed>();
  const tops = [["user", home], ["project", project], ["system", system]] as const;
  for (const [scope, top] of tops) {
    for (const layout of LAYOUTS) {
      for (const path of layout[scope]?.split(/\s+/).flatMap((glob) => expand(top, glob)) ?? []) {
        const real = Deno.realPathSync(path);
        if (!found.has(real)) found.set(real, { path, agent: layout.agent, scope });
      }
    }
  }
  return [...found.values()];
}

function expand(top: string, glob: string): string[] {
  const steps = glob.split("/").map(decodeURIComponent);
  const takenWhole: string[] = [];
  const paths = steps.reduce((folders, step, index) => {
    if (step === "**") return folders.flatMap((folder) => skillsIn(folder, SKILL_DEPTH));
    if (step !== "*") return folders.map((folder) => join(folder, step));
    takenWhole.push(...folders.filter(holdsUnopenableName));
    // A plugin that is met above its usual depth is taken whole.
    const isPlugin = (folder: string) =>
      steps[index - 1] === "*" && index > 1 && hasManifest(folder);
    return folders.flatMap((folder) => isPlugin(folder) ? [folder] : childrenOf(folder));
  }, [top]);
  return [...paths, ...takenWhole].filter(holdsSomething).filter((path) =>
    !path.endsWith("extension-enablement.json")
  );
}

function skillsIn(folder: string, depth: number): string[] {
  const names = namesIn(folder);
  if (names === undefined) return statOf(folder)?.isDirectory ? [folder] : [];
  if (names.some((name) => name.toLowerCase() === "skill.md") || hasManifest(folder)) {
    return [folder];
  }
  if (depth === 0) return [];
  const skills = childrenOf(folder).flatMap((child) => skillsIn(child, depth - 1));
  return holdsUnopenableName(folder) ? [...skills, folder] : skills;
}

/** No path names such an entry, so its folder becomes a target, whose scan will report it. */
function holdsUnopenableName(folder: string): boolean {
  return namesIn(folder)?.some((name) => isGarbled(name) && !lookAt(join(folder, name))) ?? false;
}

function hasManifest(folder: string): boolean {
  return namesIn(folder)?.some((name) => /^\.\w+-plugin$|^\.mcp\.json$/.test(name)) ?? false;
}

function childrenOf(folder: string): string[] {
  return (namesIn(folder) ?? [])
    .filter((name) => !/^(?:\.git|\.DS_Store|node_modules)$/.test(name))
    .map((name) => join(folder, name));
}

/** A folder that cannot be read counts: its scan will say so. */
function holdsSomething(path: string): boolean {
  const info = statOf(path);
  return info !== undefined && (info.isDirectory ? namesIn(path)?.length !== 0 : info.size > 0);
}

function namesIn(folder: string): string[] | undefined {
  return attempt(() => listFolder(folder).map(({ name }) => name).sort(compareText));
}

function statOf(path: string): Deno.FileInfo | undefined {
  return attempt(() => Deno.statSync(path));
}
