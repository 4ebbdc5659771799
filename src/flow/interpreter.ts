import { callSetters, mayHaveAccessors, readComputed } from "./accessors.ts";
import { callNode } from "./calls.ts";
import { stemsOf } from "./crowding.ts";
import type { Assign, Block, Combination, Member, Name, Node } from "./form.ts";
import { type Frame, Scope } from "./frame.ts";
import { Cell, itemsOf, list } from "./heap.ts";
import { loopClock } from "./loop_clock.ts";
import type { Machine } from "./machine.ts";
import { makeClass, makeFunction, makeRecord } from "./making.ts";
import { writeMember } from "./member_writes.ts";
import { readElement, readField, readMember, resolveName } from "./members.ts";
import { importModule } from "./modules.ts";
import { THROWN } from "./names.ts";
import { lastName } from "./shape.ts";
import { Site } from "./site.ts";
import { isKnown } from "./text.ts";
import {
  concat,
  derive,
  join,
  NOTHING,
  text,
  textOf,
  UNKNOWN,
  type Value,
  withTaints,
} from "./value.ts";

/** Runs one node on abstract values. Every branch is taken. */
export function run(machine: Machine, node: Node, scope: Scope): Value {
  switch (node.kind) {
    case "name":
      return readVariable(machine, node, scope);
    case "literal": {
      const { holeTaints } = machine.frame.unit;
      const value = text(node.text);
      return holeTaints.length === 0 || isKnown(node.text) ? value : withTaints(value, holeTaints);
    }
    case "member":
      return memberOf(machine, run(machine, node.object, scope), node, scope);
    case "call":
      return callNode(machine, node, scope);
    case "assign":
      return node.isLive ? bindLive(machine, node, scope) : assign(machine, node, scope);
    case "nothing":
      return NOTHING;
    case "api":
      return resolveName(machine, node.name, node);
    case "block":
      if (node.isLoop || (node.endsLoop && machine.repeats.isInLoop)) {
        runInLoop(machine, node, scope);
      } else runBlock(machine, node, scope);
      machine.frame.scope = scope;
      return NOTHING;
    case "return": {
      const value = runHanded(machine, node.value, scope);
      const { frame } = machine;
      frame.result = join(frame.result, pass(machine, value, node, "returned"));
      return NOTHING;
    }
    case "function":
      return makeFunction(machine, node, scope);
    case "class":
      return makeClass(machine, node, scope);
    case "record":
      return makeRecord(machine, node, scope);
    case "element":
      return readElement(machine, run(machine, node.of, scope), node, node.keys);
    case "spread":
      return readElement(machine, run(machine, node.value, scope), node);
    case "import": {
      const specifier = run(machine, node.specifier, scope);
      return importModule(machine, specifier, node.style, machine.spanOf(node), scope);
    }
    default:
      return combine(machine, node, scope);
  }
}

/** Runs a node whose value goes somewhere other than a variable. */
export function runHanded(machine: Machine, node: Node, scope: Scope): Value {
  const value = run(machine, node, scope);
  machine.handedApis.noteHanded(value, node);
  return value;
}

/** Runs nodes in order, and gives the value of the last. */
export function runAll(machine: Machine, nodes: readonly Node[], scope: Scope): Value {
  let last = NOTHING;
  for (const node of nodes) last = run(machine, node, scope);
  return last;
}

/** Runs the statements of a function or a block, whose values nothing receives. */
export function runStatements(machine: Machine, nodes: readonly Node[], scope: Scope): void {
  for (const node of nodes) {
    const { taints } = run(machine, node, scope);
    if (taints.length === 0 || node.kind !== "call") continue;
    const { callee } = node;
    const made = callee.kind === "member" && lastName(callee) === "catch" ? callee.object : node;
    for (const { origin, step: { span } } of taints) {
      if (span.start === made.start && span.end === made.end) origin.isDropped = true;
    }
  }
}

/** Runs arguments or list items, with spreads put in place. */
export function runItems(machine: Machine, nodes: readonly Node[], scope: Scope): Value[] {
  const values = new Array<Value>(nodes.length);
  let count = 0;
  for (const node of nodes) {
    if (node.kind !== "spread") {
      values[count++] = runHanded(machine, node, scope);
      continue;
    }
    const spread = run(machine, node.value, scope);
    const items = spread.texts.length + spread.taints.length === 0 ? itemsOf(spread) : undefined;
    for (const item of items ?? [readElement(machine, spread, node)]) values[count++] = item;
  }
  return count < values.length ? values.slice(0, count) : values;
}

export function memberOf(machine: Machine, owner: Value, node: Member, scope: Scope): Value {
  const { property } = node;
  if (mayHaveAccessors(owner)) {
    const key = run(machine, property, scope);
    return readComputed(machine, owner, key, readMember(machine, owner, key, node), node);
  }
  return property.kind === "literal" && isKnown(property.text)
    ? readField(machine, owner, property.text, node)
    : readMember(machine, owner, run(machine, property, scope), node);
}

function combine(machine: Machine, { kind, parts }: Combination, scope: Scope): Value {
  switch (kind) {
    case "sequence":
      return runAll(machine, parts, scope);
    case "test":
      runAll(machine, parts, scope);
      return UNKNOWN;
    case "either":
      return parts.reduce((value, part) => join(value, run(machine, part, scope)), NOTHING);
    case "list": {
      const made = list(runItems(machine, parts, scope));
      made.objects[0].isSpelledOut = !parts.some((part) => part.kind === "spread");
      return made;
    }
    case "concat": {
      const values = runItems(machine, parts, scope);
      machine.noteUses(values);
      return concat(values);
    }
    case "derive":
      return runItems(machine, parts, scope).reduce((all, part) => derive(all, part), UNKNOWN);
  }
}

function readVariable(machine: Machine, node: Name, scope: Scope): Value {
  for (let holder: Scope | undefined = scope; holder; holder = holder.parent) {
    const cell = holder.cells.get(node.name);
    if (!cell) continue;
    const { frame } = machine;
    if (holder.owner === frame) {
      cell.readAt = loopClock.now;
      return cell.read();
    }
    machine.noteRead(cell);
    // Evaluated code may not see its caller's variable after all, so that cannot hide an API.
    const mayBeFree = holder.owner.unit !== frame.unit &&
      stemsOf(frame.unit.dialect).has(node.name);
    return mayBeFree ? join(cell.read(), readFreeName(machine, node)) : cell.read();
  }
  return readFreeName(machine, node);
}

function readFreeName(machine: Machine, node: Name): Value {
  const value = machine.frame.unit.dialect.freeName(
    node.name,
    new Site(machine, machine.spanOf(node)),
  );
  const isBareName = value.names.length === 1 && value.taints.length + value.objects.length === 0;
  return isBareName ? resolveName(machine, value.names[0], node) : value;
}

function assign(machine: Machine, node: Assign, scope: Scope): Value {
  const { target } = node;
  const value = run(machine, node.value, scope);
  if (target.kind === "member" || target.name === THROWN) {
    machine.handedApis.noteHanded(value, node);
  }
  if (target.kind === "member") {
    const owner = run(machine, target.object, scope);
    const key = run(machine, target.property, scope);
    const stored = pass(machine, value, node, "stored in an object");
    writeMember(machine, owner, key, stored, node);
    if (mayHaveAccessors(owner)) callSetters(machine, owner, key, stored, target);
    return value;
  }
  const kept = value.taints.length === 0 || target.name.startsWith("%")
    ? value
    : pass(machine, value, node, `assigned to ${target.name}`);
  const holder = scope.holderOf(target.name);
  let cell = holder.cells.get(target.name);
  if (!cell) holder.cells.set(target.name, cell = new Cell());
  const before = cell.value;
  const { frame } = machine;
  if (holder.owner !== frame) cell.value = join(before, kept);
  else {
    if (before !== NOTHING) noteEarlier(frame, cell, before);
    cell.value = kept;
  }
  machine.noteWrite(cell, before, cell.value);
  if (machine.repeats.isInLoop) {
    machine.repeats.noteWrite(
      { cell, madeAt: holder.madeAt, readAt: cell.readAt },
      before,
      kept,
      node,
    );
  }
  return value;
}

function bindLive(machine: Machine, { target, value }: Assign, scope: Scope): Value {
  const { unit } = machine.frame;
  const cell = target.kind === "name"
    ? scope.holderOf(target.name).cells.get(target.name)
    : run(machine, target.object, scope).objects[0]?.cell(
      textOf(run(machine, target.property, scope)),
    );
  if (!cell) return NOTHING;
  cell.getter = () => {
    return machine.enter(unit, undefined, (frame) => frame.result = run(machine, value, scope));
  };
  return NOTHING;
}

function pass(machine: Machine, value: Value, node: Node, note: string): Value {
  if (value.taints.length === 0) return value;
  return machine.tracker.pass(value, machine.frame, machine.spanOf(node), note);
}

function runInLoop(machine: Machine, node: Block, outer: Scope): void {
  const body = (): void => runBlock(machine, node, outer);
  if (node.isLoop) machine.repeats.runLoop(node, body);
  else machine.repeats.runEnding(body);
}

function runBlock(machine: Machine, node: Block, outer: Scope): void {
  const { frame } = machine;
  const scope = node.locals?.length ? new Scope(frame, outer, node.locals) : outer;
  frame.scope = scope;
  if (!node.conditional) return runStatements(machine, node.body, scope);
  const { inBranch, journal: outerJournal } = frame;
  setBranch(frame, true, undefined);
  if (node.isAttempt) machine.attempts++;
  const { current } = machine.folder;
  runStatements(machine, node.body, scope);
  machine.folder.forgetIfMoved(current);
  if (node.isAttempt) machine.attempts--;
  const { journal } = frame;
  setBranch(frame, inBranch, outerJournal);
  if (!journal) return;
  for (const [cell, before] of journal) {
    cell.value = join(before, cell.value);
    noteEarlier(frame, cell, before);
  }
}

function setBranch(frame: Frame, inBranch: boolean, journal: Frame["journal"]): void {
  frame.inBranch = inBranch;
  frame.journal = journal;
}

/** Keeps what a variable held before a branch, since the branch may not run. */
function noteEarlier(frame: Frame, cell: Cell, before: Value): void {
  if (frame.inBranch && !frame.journal?.has(cell)) (frame.journal ??= new Map()).set(cell, before);
}
