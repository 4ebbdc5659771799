import type { Task } from "./frame.ts";
import type { HeapObject } from "./heap.ts";
import { isSecret, type Taint } from "./taint.ts";
import type { Value } from "./value.ts";

/** How many objects inside those of one task are searched, nearest first. */
const MOST_INNER = 48;

interface Use {
  objects: Set<HeapObject>;
  /** How many secrets they held when the task ended. */
  secrets: number;
}

/**
 * The records and lists that tasks hand on whole, as to a serialiser. That reads no field, so no
 * write wakes the task, and a secret may arrive at any depth. So the objects are looked at again.
 */
export class WholeUses {
  readonly #uses = new Map<Task, Use>();

  add(task: Task, { objects }: Value): void {
    for (const object of objects) {
      if (object.callable) continue;
      let use = this.#uses.get(task);
      if (!use) this.#uses.set(task, use = { objects: new Set(), secrets: 0 });
      use.objects.add(object);
    }
  }

  /** Takes stock when a task ends, so that what it put in itself is no news. */
  close(task: Task): void {
    const use = this.#uses.get(task);
    if (use) use.secrets = countSecrets(use.objects);
  }

  /** Gives up the tasks whose objects have gained a secret since. */
  takeOutdated(): Task[] {
    const outdated: Task[] = [];
    for (const [task, { objects, secrets }] of this.#uses) {
      if (countSecrets(objects) <= secrets) continue;
      this.#uses.delete(task);
      outdated.push(task);
    }
    return outdated;
  }
}

/** Honest code puts single tokens in headers and settings, which we often take for one another. */
function isWorthAnotherRun(taint: Taint): boolean {
  return isSecret(taint) && taint.origin.kind !== "variable";
}

/** Unlike `carriedBy` it merges no taints, which would be the dearest part of looking so often. */
function countSecrets(objects: ReadonlySet<HeapObject>): number {
  const searched = new Set(objects);
  let count = 0;
  for (const object of searched) {
    for (const held of object.carriers()) {
      for (const taint of held.taints) if (isWorthAnotherRun(taint)) count++;
      for (const inner of held.objects) {
        if (inner.mayCarry && searched.size < objects.size + MOST_INNER) searched.add(inner);
      }
    }
  }
  return count;
}
