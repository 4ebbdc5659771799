import { runCommandLine } from "./src/cli/program.ts";

Deno.exit(await runCommandLine(Deno.args));
