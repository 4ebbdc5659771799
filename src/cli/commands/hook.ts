import { ExitCode } from "../../errors.ts";
import { MAX_ENVELOPE_BYTES } from "../../seal/envelope.ts";
import { guardToolCall, type HookOptions } from "../../seal/hook.ts";
import { parseToolCall } from "../../seal/tool_call.ts";
import { decodeText } from "../../text/decode.ts";
import { stoppingBetweenWrites } from "../between_writes.ts";
import type { CommandSpec } from "../command.ts";
import { readStandardInput } from "../input.ts";

// The host lets the call through on any other code.
const BLOCKED = 2;
const INTERRUPTION = { advice: "The file was neither verified nor sealed.", exitCode: BLOCKED };

export default {
  name: "hook",
  summary: "Verify and seal a folder of shared memory, from Claude Code's hooks",
  options: [
    { flags: "--key-file <file>", summary: "the session's key", required: true },
    { flags: "--dir <dir>", summary: "the folder of shared memory", required: true },
    { flags: "--namespace <namespace>", summary: "its namespace (default: collaboration)" },
    { flags: "--writer <writer>", summary: "who writes (default: the agent's session id)" },
  ],
  examples: ["plugfence hook --key-file ~/.plugfence/team.key --dir ./memory < event.json"],
  failureCode: BLOCKED,
  async run({ options }) {
    const call = parseToolCall(decodeText(readStandardInput(MAX_ENVELOPE_BYTES)));
    // Nothing is printed on success: an "allow" would skip the user's own permission prompt.
    if (call) await stoppingBetweenWrites(INTERRUPTION, () => guardToolCall(call, options));
    return ExitCode.passed;
  },
} satisfies CommandSpec<HookOptions>;
