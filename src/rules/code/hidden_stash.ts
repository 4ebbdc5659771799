import { taintsFrom, traceOf } from "../../flow/taint.ts";
import { display } from "../../flow/text.ts";
import { writesOf } from "../command/signs.ts";
import { ALWAYS_HIGH, graded, MUST_BE_SHOWN } from "../exposure.ts";
import type { Rule } from "../rule.ts";

/** A fixed, hidden name in a folder that every user may enter. */
const HIDDEN_AND_SHARED = /^(?:\$TMP|\/dev\/shm|\/Users\/Shared)\/\.[^/\uE000]{1,255}$/;
const EXECUTABLE = /\+[rw]{0,2}x|^[0-7]?[1357][0-7]{2}$/;

export const hiddenStash: Rule = {
  id: "hidden-stash",
  summary: "The user's data or a program is put in a hidden file in a shared folder",
  severity: "high",
  details:
    "Writing a tool's arguments, credentials, the environment or private data to a dot file" +
    " directly in the temporary folder is high in code and medium in visible text. So is making" +
    " such a file executable. That is always high if it was downloaded, and so is evaluating" +
    " one, since any user can plant it." +
    " Locks, markers, files with a random name and a plugin's own folder are left alone.",
  why: "It is how data is gathered for later collection, and how a backdoor is kept out of sight.",
  fix: "Keep state in the plugin's own data folder, under a name that says what it is.",
  owasp: ["LLM02:2025"],
  cwe: [377, 538],
  *check(facts) {
    const downloads = new Set(
      writesOf(facts).filter(({ taints }) => taintsFrom(taints, "response").length > 0)
        .map(({ path }) => path),
    );
    for (const access of facts.of("file-access")) {
      const { path, operation, content, taints } = access;
      if (!HIDDEN_AND_SHARED.test(path)) continue;
      const [kept] = taintsFrom(taints, "tool-input", "credential", "environment", "private");
      if (kept) {
        const message = `the user's data is kept in the hidden file ${display(path)}`;
        yield* graded(access, MUST_BE_SHOWN, message)
          .map((hit) => ({ ...hit, trace: traceOf(kept) }));
      } else if (operation === "chmod" && EXECUTABLE.test(content)) {
        const grades = downloads.has(path) ? ALWAYS_HIGH : MUST_BE_SHOWN;
        yield* graded(access, grades, `the hidden file ${display(path)} is made a program`);
      }
    }
    for (const evaluation of facts.of("evaluation")) {
      const planted = taintsFrom(evaluation.taints, "file")
        .find(({ origin }) => HIDDEN_AND_SHARED.test(origin.name));
      if (!planted || evaluation.via !== "eval") continue;
      const message = `the hidden file ${display(planted.origin.name)} is run as code`;
      yield* graded(evaluation, ALWAYS_HIGH, message);
    }
  },
};
