import { appendTo } from "../multimap.ts";
import type { Steps } from "../steps.ts";
import { runBlindly } from "./closures.ts";
import { doorkeeperOf } from "./crowding.ts";
import type { Entry } from "./fact_log.ts";
import type { Closure } from "./frame.ts";
import type { Code, Host } from "./host.ts";
import { Machine } from "./machine.ts";
import { loadModule, runCode } from "./modules.ts";
import { namesCalledBy } from "./shape.ts";
import { withDoorkeeper } from "./value.ts";

const MAX_CALLER_NESTING = 50;

/**
 * Runs a plugin's code on abstract values and gives the facts that it saw.
 *
 * Modules run from the top, with calls followed. Then every function that nothing called is run
 * with unknown arguments: first the plugin's own, and last those of its dependencies, whose facts
 * are marked as not called. `nextCode` gives what there is to run, and may give more as the run
 * finds scripts that are started.
 */
export function* followFlows(host: Host, nextCode: () => Steps<Code[]>): Steps<Entry[]> {
  const machine = new Machine(host);
  const doorkeeper = doorkeeperOf(machine);
  const libraryFunctions: Closure[] = [];
  for (let hasWork = true; hasWork;) {
    const batch = yield* nextCode();
    hasWork = withDoorkeeper(doorkeeper, () => runBatch(machine, batch, libraryFunctions));
  }
  machine.handedApis.reportUnseen();
  return machine.log.distinct();
}

/** Tells whether there may be more to run. */
function runBatch(machine: Machine, batch: Code[], libraryFunctions: Closure[]): boolean {
  machine.packages.survey(batch);
  for (const code of batch) {
    if (code.source.host) runCode(machine, code);
    else loadModule(machine, code);
  }
  settle(machine);
  const made = machine.unswept.splice(0);
  for (const closure of made) if (closure.unit.dependency) libraryFunctions.push(closure);
  sweepCallersFirst(machine, made.filter((closure) => !closure.unit.dependency));
  settle(machine);
  if (batch.length + made.length + machine.unswept.length > 0) return true;
  if (libraryFunctions.length === 0) return false;
  machine.called = false;
  machine.requests.isWaiting = true;
  for (const closure of libraryFunctions.splice(0)) sweep(machine, closure);
  return true;
}

function settle(machine: Machine): void {
  do {
    for (let work = machine.deferred.pop(); work; work = machine.deferred.pop()) work();
  } while (machine.rerunStaleTask());
}

function sweep(machine: Machine, closure: Closure): void {
  if (closure.usage.isCovered) return;
  machine.runAsTask(() => runBlindly(machine, closure));
}

/** A helper that is run blindly before its caller would report a host that is known as unknown. */
function sweepCallersFirst(machine: Machine, closures: Closure[]): void {
  const callers = new Map<string, Closure[]>();
  for (const closure of closures) {
    if (closure.usage.isCovered) continue;
    for (const name of namesCalledBy(closure.node)) {
      appendTo(callers, name, closure);
    }
  }
  const visit = (closure: Closure, nesting: number): void => {
    const { name } = closure.node;
    const earlier = name && nesting < MAX_CALLER_NESTING ? callers.get(name) ?? [] : [];
    callers.delete(name);
    for (const caller of earlier) if (caller !== closure) visit(caller, nesting + 1);
    sweep(machine, closure);
  };
  for (const closure of closures) visit(closure, 0);
}
