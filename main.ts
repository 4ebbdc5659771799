// The worker of a scan loads on another core while this thread reads the command line.
if (Deno.args[0] === "scan") (await import("./src/scan/pool_worker.ts")).PoolWorker.startSpare();
const { runCommandLine } = await import("./src/cli/program.ts");

Deno.exit(await runCommandLine(Deno.args));
