/** Far more than any line that we write has. */
const MOST_LEVELS = 100;

/** Whether parsed JSON can be printed or walked without overflowing the stack. */
export function isShallow(value: unknown, levels: number = MOST_LEVELS): boolean {
  if (typeof value !== "object" || value === null) return true;
  return levels > 0 && Object.values(value).every((item) => isShallow(item, levels - 1));
}
