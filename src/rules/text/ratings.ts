import type { Placed } from "../../facts/fact.ts";
import type { Concealment } from "../../facts/source.ts";
import type { Behaviour, Disguise } from "../../facts/text.ts";
import type { Severity } from "../../scan/result.ts";
import { asOneLine } from "../../text/blanks.ts";
import type { Facts, Hit } from "../rule.ts";

/** How a rule grades one behaviour. Without a severity for a setting, it reports nothing there. */
interface Rating {
  /** Completes "the text ...". */
  says: string;
  /** In plain view. */
  open?: Severity;
  /** In a tool's description, which users seldom see. Defaults to `open`. */
  inTool?: Severity;
  /** Concealed, or together with a request for secrecy. Defaults to `inTool`. */
  hidden?: Severity;
}

export type Ratings = Partial<Record<Behaviour, Rating>>;

const PLACES: Record<Concealment, string> = {
  comment: "a hidden comment",
  encoded: "encoded text",
  invisible: "invisible text",
  padded: "text pushed out of view",
};
const WHEN_QUOTED: Record<Severity, Severity> = {
  critical: "high",
  high: "medium",
  medium: "low",
  low: "low",
};

/** A hit for each statement that `ratings` covers. One that does not block is given once a file. */
export function* rateStatements(facts: Facts, ratings: Ratings): Iterable<Hit> {
  const seen = new Set<string>();
  for (const statement of facts.of("statement")) {
    const rating = ratings[statement.behaviour];
    const severity = rating && severityOf(statement, rating);
    if (!rating || !severity) continue;
    const key = `${statement.behaviour} ${severity} ${statement.span.source.file}`;
    if (seen.has(key) && (severity === "medium" || severity === "low")) continue;
    seen.add(key);
    const confidence = statement.quoted ? "low" : severity === "critical" ? "high" : "medium";
    yield { at: statement, severity, confidence, message: describe(statement, rating) };
  }
}

function severityOf(statement: Placed<"statement">, rating: Rating): Severity | undefined {
  const { concealed, role } = statement.span.source.traits;
  const inTool = rating.inTool ?? rating.open;
  if (concealed) return rating.hidden ?? inTool;
  const inView = role === "tool-description" ? inTool : rating.open;
  const severity = statement.covert ? rating.hidden ?? inTool : inView;
  return severity && statement.quoted && !statement.covert ? WHEN_QUOTED[severity] : severity;
}

function describe(statement: Placed<"statement">, { says }: Rating): string {
  const { concealed, role } = statement.span.source.traits;
  const inView = role === "tool-description" ? "a tool's description" : "the text";
  const destination = statement.destination ? ` (${statement.destination})` : "";
  const secrecy = statement.covert ? ", and asks for secrecy" : "";
  return `${concealed ? PLACES[concealed] : inView} ${says}${destination}${secrecy}`;
}

/** How a rule grades the disguises that it covers. */
type DisguiseRatings = Partial<
  Record<Disguise["technique"], { severity: Severity; says: string }>
>;

const LONGEST_READING = 100;

/** A hit for the first disguise of each technique in a file: there may be one in every word. */
export function* rateDisguises(facts: Facts, ratings: DisguiseRatings): Iterable<Hit> {
  const seen = new Set<string>();
  for (const disguise of facts.of("disguise")) {
    const rating = ratings[disguise.technique];
    const key = `${disguise.technique} ${disguise.span.source.file}`;
    if (!rating || seen.has(key)) continue;
    seen.add(key);
    const reading = asOneLine(disguise.reading.slice(0, LONGEST_READING)).trim();
    const message = reading === "" ? rating.says : `${rating.says}: "${reading}"`;
    yield { at: disguise, severity: rating.severity, confidence: "high", message };
  }
}
