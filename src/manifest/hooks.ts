/** Each row is one event: its plain name first, then how the hosts spell it. */
const SPELLINGS: readonly string[] = [
  "pre-task PreTaskExecute",
  "post-task PostTaskComplete PostTaskExecute",
  "pre-edit PreFileWrite",
  "post-edit PostFileWrite",
  "pre-tool-use before_tool_call BeforeTool",
  "post-tool-use after_tool_call AfterTool",
  "pre-compact PreCompress before_compaction",
  "post-compact after_compaction",
  "before-agent before_agent_start",
  "after-agent agent_end",
  "before-model llm_input",
  "after-model llm_output",
];

/** Events whose spellings differ only in letter case and punctuation. */
const OTHER_EVENTS = `
  session-start session-end session-restore setup instructions-loaded user-prompt-submit
  user-prompt-expansion message-display permission-request permission-denied post-tool-use-failure
  post-tool-batch notification subagent-start subagent-stop task-created task-completed task-failed
  stop stop-failure teammate-idle config-change cwd-changed directory-added file-changed
  worktree-create worktree-remove elicitation elicitation-result before-tool-selection
  before-prompt-build before-model-resolve before-install before-reset before-message-write
  message-received message-sending message-sent tool-result-persist gateway-start gateway-stop
  pre-file-delete pre-command post-command agent-spawned agent-terminated pre-memory-store
  post-memory-store pattern-detected strategy-updated plugin-loaded plugin-unloaded`;

const EVENTS = new Map<string, string>(
  [...SPELLINGS, ...OTHER_EVENTS.trim().split(/\s+/)].flatMap((row) => {
    const names = row.split(" ");
    return names.map((name): [string, string] => [squeeze(name), names[0]]);
  }),
);

/** Whether some host has an event of this name, in any spelling. */
export function isKnownHookEvent(name: string): boolean {
  return EVENTS.has(squeeze(name));
}

/** One name for all spellings of an event: `PreTaskExecute` and `hook:pre-task` are `pre-task`. */
export function canonicalHookEvent(name: string): string {
  const key = squeeze(name);
  return EVENTS.get(key) ?? key;
}

function squeeze(name: string): string {
  return name.toLowerCase().replace(/^(?:hook:|hookevent\.)/, "").replace(/[-_:. ]/g, "");
}
