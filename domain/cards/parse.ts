import { type Card, cardAt, DECK, RANKS, type Rank } from "./card.ts";

export const MAX_HAND_CHARACTERS = 1_000;

/** Three spellings of each suit, in the order of `SUITS`. */
const SUIT_SPELLINGS = "cdhs♣♦♥♠♧♢♡♤";

/** Byte-order marks, zero-width spaces and the selector that makes ♠ an emoji: pasted along, and never seen. */
const INVISIBLE = /\p{Default_Ignorable_Code_Point}/gu;

/** Reads cards as a person types them: `As Th`, `as,10H`, `A♠10♥`. Throws a `RangeError` that names what it cannot read. */
export function parseCards(text: string): Card[] {
  if (text.length > MAX_HAND_CHARACTERS) {
    throw new RangeError(`A hand is written in at most ${MAX_HAND_CHARACTERS} characters`);
  }
  const words =
    text
      .replace(INVISIBLE, "")
      .normalize("NFKC")
      .match(/[^\s,]+/g) ?? [];
  return words.flatMap((word) => (word.match(/(?:10|.).?/gu) ?? []).map((spelling) => parseCard(spelling, word)));
}

function parseCard(spelling: string, word: string): Card {
  const [rankLetter = "", suitLetter = "?"] = spelling.replace("10", "T");
  const rank = RANKS.indexOf(rankLetter.toUpperCase() as Rank);
  const suit = SUIT_SPELLINGS.indexOf(suitLetter.toLowerCase());
  if (rank >= 0 && suit >= 0) return cardAt(DECK, 4 * rank + (suit % 4));
  const culprit = word.length <= 12 ? JSON.stringify(word) : `${JSON.stringify(spelling)} in ${JSON.stringify(word)}`;
  throw new RangeError(
    `${culprit} is not a card. Write a rank (2 to 10, T, J, Q, K, A) and a suit (c, d, h, s), as in As`,
  );
}
