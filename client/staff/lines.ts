import type { Check } from "../../domain/audit/verify.ts";
import type { Owed } from "../../domain/owed.ts";

/** Text from a file, a table or a user can neither steer the terminal nor pose as a line of ours. */
export const escapeControls = (line: string): string =>
  line.replace(
    /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu,
    (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

/** Puts a blank line between those that are not empty. */
export const paragraphs = (...all: (string | string[])[]): string[] =>
  all.flatMap((lines) => (lines.length > 0 ? ["", lines].flat() : [])).slice(1);

/** Says what waits on a casino's wallet. `amount` is the sum as it should be written. */
export function owedSentence({ type, platform, playerId }: Owed, amount: string): string {
  return {
    win: `A win of ${amount} is still owed to ${playerId}: ${platform} has not confirmed it.`,
    refund: `A returned stake of ${amount} is still owed to ${playerId}: ${platform} has not confirmed it.`,
    "voided-win": `A voided win of ${amount} is still to be taken back from ${playerId} at ${platform}.`,
    "unplayed-bet": `A bet of ${amount} was never played. If ${platform} took it, it is still owed to ${playerId}.`,
  }[type];
}

type Money = (amount: number, currency: string) => string;

export const owedLines = (owed: readonly Owed[] = [], money: Money): string[] =>
  owed.flatMap((each) => [
    owedSentence(each, `${money(each.amount, each.currency)} ${each.currency}`),
    `  Transaction ${each.transactionId} is ${each.status}.`,
  ]);

/** What follows a table of rounds, whose "Paid" is what has been booked. */
export const roundsOwedLines = (rounds: readonly { id: string; owed?: Owed[] | undefined }[], money: Money): string[] =>
  rounds.flatMap(({ id, owed }) => (owed ? [`Round ${id}:`, ...owedLines(owed, money)] : []));

export function checkLines(checks: readonly Check[]): string[] {
  const width = Math.max(...checks.map(({ name }) => name.length));
  return checks.map(({ name, ok, detail }) => `  ${ok ? "ok    " : "FAILED"}  ${name.padEnd(width)}  ${detail}`);
}
