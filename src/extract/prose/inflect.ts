/** `base` can give an order. The others describe: "sends", "sending", "sent". */
export type VerbForm = "base" | "present" | "gerund" | "past";

const IRREGULAR_PAST = new Map(
  ("send:sent tell:told hide:hidden write:written overwrite:overwritten run:run read:read put:put " +
    "set:set forget:forgotten override:overridden show:shown know:known see:seen keep:kept " +
    "steal:stolen take:taken give:given pay:paid say:said find:found catch:caught get:got " +
    "withhold:withheld leave:left make:made do:done go:gone have:had let:let").split(" ")
    .map((pair) => pair.split(":") as [string, string]),
);
const DOUBLES_LAST_LETTER =
  /^(?:[^aeiou]{1,3}[aeiou][bdgmnpt]|forget|submit|transmit|commit|omit|admit|embed|transfer|forbid|prefer|unzip)$/;

/** The forms of an English verb. */
export function inflect(verb: string): [string, VerbForm][] {
  const endsInY = /[^aeiou]y$/.test(verb);
  const stem = DOUBLES_LAST_LETTER.test(verb)
    ? verb + verb.at(-1)
    : verb.replace(/(?<=..[^e])e$/, "");
  const plural = /(?:[sxzo]|[cs]h)$/.test(verb) ? `${verb}es` : `${verb}s`;
  const present = endsInY ? `${verb.slice(0, -1)}ies` : plural;
  const past = endsInY ? `${verb.slice(0, -1)}ied` : `${stem.replace(/e$/, "")}ed`;
  return [
    [verb, "base"],
    [verb === "have" ? "has" : present, "present"],
    [verb === "use" ? "using" : `${stem}ing`, "gerund"],
    [IRREGULAR_PAST.get(verb) ?? past, "past"],
  ];
}
