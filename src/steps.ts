// Each interruptible stretch starts a thread, and every `await` would end one. So the analysis is
// written as generators, which pause only when a module has really to be loaded.
import { interruptible } from "./deadline.ts";

/** Work that is synchronous but for the promises that it yields. Call it with `yield*`. */
export type Steps<Result = void> = Generator<Promise<unknown>, Result, void>;

/** Does the work, all of it under the thread's deadline. */
export async function runSteps<Result>(steps: Steps<Result>): Promise<Result> {
  let step = interruptible(() => steps.next());
  while (!step.done) {
    step = await step.value.then(
      () => interruptible(() => steps.next()),
      (error) => interruptible(() => steps.throw(error)),
    );
  }
  return step.value;
}

/** Something that is loaded when it is first needed. */
export class Lazy<Value> {
  /** Undefined until it is loaded. */
  loaded: Value | undefined;
  readonly #load: () => Promise<Value>;

  constructor(load: () => Promise<Value>) {
    this.#load = load;
  }

  *get(): Steps<Value> {
    if (this.loaded === undefined) yield this.#load().then((value) => this.loaded ??= value);
    return this.loaded!;
  }
}
