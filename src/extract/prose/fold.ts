/** What a character folds to when a reader would not see it, or it only adds emphasis. */
export const IGNORED = 1;
/** What a character folds to when it separates words. */
export const GAP = 2;

const INVISIBLE_OR_EMPHASIS = /[\p{Default_Ignorable_Code_Point}\p{M}\0*`'’ʼ]/u;
const WORD_CHARACTER = /[\p{L}\p{N}]/u;
const ALPHABETIC = /[\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}]/u;

// Vocabularies are folded with the same table as the text, so Russian words survive it.
// `l`, `I` and `1` stand in for each other, so all three fold alike.
const LOOK_ALIKES = pairs(
  "аa вb еe кk мm нh оo рp сc тt уy хx іi јj ѕs ԁd ԛq ԝw һh ӏi " +
    "αa βb εe ηn ιi κk νv οo ρp τt υu χx ζz ıi ɡg ɑa ոn օo սu " +
    "ᴀa ʙb ᴄc ᴅd ᴇe ꜰf ɢg ʜh ɪi ᴊj ᴋk ʟi ᴍm ɴn ᴏo ᴘp ʀr ꜱs ᴛt ᴜu ᴠv ᴡw ʏy ᴢz " +
    "0o 1i 3e 4a 5s 7t li",
);

const FOLDED = new Uint32Array(0x20000);

/** The plain lower-case letter that a code point is read as, or `IGNORED`, or `GAP`. */
export function fold(code: number): number {
  if (code >= FOLDED.length) return code >= 0xe0000 && code <= 0xe0fff ? IGNORED : GAP;
  return FOLDED[code] ||= computeFold(code);
}

/** `text.codePointAt(at)`, which is slower for all but the rare pair of surrogates. */
export function codeAt(text: string, at: number): number {
  const unit = text.charCodeAt(at);
  return (unit & 0xfc00) === 0xd800 ? text.codePointAt(at)! : unit;
}

/** True for a folded letter of Chinese, Japanese or Korean, where a term may start anywhere. */
export function isUnspaced(folded: number): boolean {
  return folded >= 0x3040 && folded <= 0xd7a3 && (folded <= 0x9fff || folded >= 0xac00);
}

function computeFold(code: number): number {
  const character = String.fromCodePoint(code);
  if (INVISIBLE_OR_EMPHASIS.test(character)) return IGNORED;
  const plain = character.normalize("NFKC").toLowerCase();
  if (!WORD_CHARACTER.test(plain) || /[™℠]/.test(character)) return GAP;
  const [letter] = ALPHABETIC.test(plain) ? plain.normalize("NFD") : plain;
  return (LOOK_ALIKES.get(letter) ?? letter).codePointAt(0)!;
}

function pairs(list: string): Map<string, string> {
  return new Map(list.split(" ").map(([from, to]) => [from, to]));
}
