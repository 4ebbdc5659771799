import { printNote } from "./output.ts";

/** The runtime has put U+FFFD for each byte of our arguments that is not UTF-8, for good. */
export function warnOfLossyWords(words: readonly string[]): void {
  if (!words.some((word) => word.includes("\uFFFD"))) return;
  printNote(
    "plugfence: warning: the command holds U+FFFD, which replaces bytes that are not UTF-8, " +
      "and is passed on so. To keep such bytes, put the command in a script.",
  );
}
