// The common form has no conditions, so `url.endsWith("/") ? url.slice(0, -1) : url` would also
// give a host without its last letter. A cut that such a test guards is told what the test asks for.
import { GUARDED_CUT } from "../catalog/shared/cuts.ts";
import type { Node, Range } from "../flow/form.ts";
import { lastName } from "../flow/shape.ts";
import { literal, nothing, operation } from "./nodes.ts";

/** So many characters are taken off each end of `subject`. */
interface Cut {
  subject: Node;
  front: number;
  back: number;
}

/** A test of whether `subject` has some marks at one end. */
interface Test {
  subject: string | undefined;
  isOfEnd: boolean;
  marks: string;
}

const LONGEST_CONDITION = 200;
const CUTS = new Set(["slice", "substring", "substr", "%python.slice"]);
const AND = /&&| and /;
const SUBJECT = String.raw`(?<subject>[\w$.]+)`;
const MARKS = String.raw`(?<quote>["'\x60])(?<marks>[^\w\s\\]{1,3})\k<quote>`;
const PLACE = String.raw`(?:0|(?<end>-1|\k<subject>\.length ?- ?1))`;
const TESTS = [
  String.raw`${SUBJECT}\??\.(?:starts|(?<end>ends))[Ww]ith\(${MARKS}\)`,
  String.raw`${SUBJECT}(?:\[|\.(?:charAt|at|slice(?=\(-))\()${PLACE}[\])] ?===? ?${MARKS}`,
  // A helper's test. It names no subject, since we do not know what the helper does.
  String.raw`[\w$.]+\.(?:starts|(?<end>ends))With\([\w$.]+, ?${MARKS}\)`,
].map((source) => new RegExp(`^${source}$`));
/** A clause that changes nothing, such as `url` or `url.length > 1`. */
const IDLE =
  /^(?:!|not |typeof )?(?:[\w$.]+|len\([\w.]+\))(?: ?(?:[<>]=?|[=!]==?) ?(?:[\w$.]+|"[^"\\]*"|'[^'\\]*'))?$/;

/** Marks the cut that a branch is, or that its first step stores or returns. */
export function guardCut(code: string, condition: Range, step: Node): Node {
  if (step.kind === "block" && step.body.length > 0) {
    step.body[0] = guardCut(code, condition, step.body[0]);
  } else if (step.kind === "assign" || step.kind === "return") {
    step.value = guardCut(code, condition, step.value);
  }
  const cut = cutIn(step);
  if (!cut || condition.end - condition.start > LONGEST_CONDITION) return step;
  const clauses = code.slice(condition.start, condition.end).split(AND).map((one) => one.trim());
  const found = clauses.map(testIn);
  // Anything else in the condition could let another text through, or change this one.
  if (!clauses.every((clause, at) => found[at] ?? IDLE.test(clause))) return step;
  const tests = found.filter((test) => test !== undefined);
  const spelt = code.slice(cut.subject.start, cut.subject.end);
  const own = tests.filter(({ subject }) => subject === spelt);
  const isCertain = own.length > 0;
  const [prefix, suffix] = [false, true].map((side) =>
    (isCertain ? own : tests).find(({ isOfEnd }) => isOfEnd === side)?.marks ?? ""
  );
  if (Math.max(cut.front, cut.back) > Math.max(prefix.length, suffix.length)) return step;
  const terms = [prefix, suffix, `${cut.front}`, `${cut.back}`].map((one) => literal(step, one));
  const certainty = isCertain ? literal(step, "1") : nothing(step);
  return operation(step, GUARDED_CUT, [step, cut.subject, ...terms, certainty]);
}

function testIn(clause: string): Test | undefined {
  const found = TESTS.map((test) => test.exec(clause)?.groups).find(Boolean);
  return found && { subject: found.subject, isOfEnd: found.end !== undefined, marks: found.marks };
}

function cutIn(node: Node): Cut | undefined {
  if (node.kind !== "call" || !CUTS.has(lastName(node.callee))) return undefined;
  const { callee, args } = node;
  const [subject, ...bounds] = callee.kind === "member" ? [callee.object, ...args] : args;
  if (bounds.length > 2 || !subject || !isVariableOrField(subject)) return undefined;
  const [front = 0, end] = bounds.map((bound) => {
    // Python may leave a bound out. JavaScript would read `null` there as 0.
    if (bound.kind === "nothing" && callee.kind === "api") return undefined;
    return bound.kind === "literal" && /^-?\d$/.test(bound.text) ? Number(bound.text) : NaN;
  });
  if (end === undefined) return front > 0 ? { subject, front, back: 0 } : undefined;
  const cutsEnd = front >= 0 && end < 0 && lastName(callee).endsWith("slice");
  return cutsEnd ? { subject, front, back: -end } : undefined;
}

/** The subject is run a second time, so it must not be a call. */
function isVariableOrField(node: Node): boolean {
  if (node.kind !== "member") return node.kind === "name";
  return node.property.kind === "literal" && isVariableOrField(node.object);
}
