import { type Refusal, refuse, refuseField } from "./refusal.ts";

export const MAX_PLAYER_ID = 128;
export const UNPRINTABLE = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}]/u;

export const isPlayerId = (text: string): boolean =>
  [...text].length <= MAX_PLAYER_ID && !UNPRINTABLE.test(text) && !text.includes("/");

const codeOf = (mark: string): string => `U+${mark.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}`;

/** Any space but the plain one, and whatever has no shape. */
const UNSEEN = /(?! )[\p{White_Space}\p{Default_Ignorable_Code_Point}\p{Cf}\u2800]/u;

function flawIn(playerId: string): string | null {
  const unseen = UNSEEN.exec(playerId)?.[0];
  if (unseen) return `holds an invisible character or an unusual space (${codeOf(unseen)})`;
  if (playerId !== playerId.trim()) return "starts or ends with a space";
  return playerId === playerId.normalize("NFC") ? null : "is not in Unicode's composed form (NFC)";
}

/** For an id that has never been seen. One that only looks like another player's was most likely meant for them. */
export function checkNewPlayerId(playerId: string): Refusal | null {
  const flaw = flawIn(playerId);
  return flaw === null ? null : refuseField("playerId", `${flaw}, and no player has this id. Type it again`);
}

/** Unicode does not take these apart into a letter and a mark. */
const STROKED: Readonly<Record<string, string>> = { ø: "o", ł: "l", đ: "d", ħ: "h", ŧ: "t" };

/** An id without its case, its accents and what cannot be seen. Stored keys depend on it. */
export function plainSpelling(playerId: string): string {
  // By way of capitals, "ß" meets "ss" and "ı" meets "i".
  const small = playerId.normalize("NFKD").toLowerCase().toUpperCase().toLowerCase();
  const unmarked = small.replace(/[\p{Mn}\p{Default_Ignorable_Code_Point}]/gu, "");
  return [...unmarked.trim()].map((letter) => STROKED[letter] ?? letter).join("");
}

export function checkSimilarIds(similarIds: readonly string[]): Refusal | null {
  if (similarIds.length === 0) return null;
  const names = similarIds.map((id) => JSON.stringify(id)).join(" and ");
  const message = `has no wallet, and is easily mistaken for ${names}`;
  return refuse("invalid-request", `playerId: ${message}. If you do mean a new player, send "newPlayer": true.`, {
    errors: [{ path: "playerId", message }],
    similarIds,
  });
}
