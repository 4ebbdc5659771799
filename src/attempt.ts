/** What `action` gives, or undefined if it throws. Only for a failure that needs no report. */
export function attempt<Result>(action: () => Result): Exclude<Result, void> | undefined {
  try {
    return action() as Exclude<Result, void>;
  } catch {
    return undefined;
  }
}
