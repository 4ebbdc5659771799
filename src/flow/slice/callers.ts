import type { FunctionNode } from "../form.ts";
import type { Closure, Scope } from "../frame.ts";
import { isSetterName } from "../names.ts";
import { namesCalledBy } from "../shape.ts";
import type { Value } from "../value.ts";

// A function may be given arguments by calls that the engine does not run.

const MAX_SEARCHED = 200;

export function closuresIn({ objects }: Value): Closure[] {
  return objects.flatMap(({ callable }) => callable?.kind === "closure" ? [callable] : []);
}

/** Whether a function may call itself, going by names. */
export function mayRecurse(code: FunctionNode, scope: Scope): boolean {
  const names = new Set(namesCalledBy(code));
  for (const name of names) {
    if ((name !== "" && name === code.name) || names.size > MAX_SEARCHED) return true;
    const cell = scope.holderOf(name).cells.get(name);
    for (const { node } of cell ? closuresIn(cell.read()) : []) {
      if (node === code) return true;
      for (const called of namesCalledBy(node)) names.add(called);
    }
  }
  return false;
}

/** Whether a module offers a function to others. If not, only the module itself can call it. */
export function isExported(code: FunctionNode, exports: Value): boolean {
  const offered = [exports];
  for (const value of offered) {
    if (closuresIn(value).some(({ node }) => node === code)) return true;
    for (const { fields } of value.objects) {
      for (const [key, cell] of fields ?? []) {
        if (offered.length === MAX_SEARCHED) break;
        if (!isSetterName(key)) offered.push(cell.read());
      }
    }
  }
  return false;
}
