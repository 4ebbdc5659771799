/**
 * Counts the loops that have begun on this thread. What is made or read notes the count, which tells
 * whether that was before a loop or in it. Objects are made in too many places to hand it to each.
 */
export const loopClock = { now: 0 };
