import { asText, isNothing, NOTHING, type Totals } from "../../../../domain/books/totals.ts";
import { hasFormerLayout } from "../../../core/books-zone.ts";
import { logStorageOf, type Runtime } from "../../../core/runtime.ts";
import { StoreUnavailable } from "../../../store/database.ts";
import { beginningOf, entriesFrom, readLogHead } from "../../log/index.ts";
import { isIntact, type Progress, readProgress, readTotals, type Subtotal } from "../records.ts";
import { addUp, type Posting, postingsFor } from "./entries.ts";

export interface SubtotalDifference {
  name: string;
  stored: string | undefined;
  expected: Totals;
}

export function differencesOf(
  stored: readonly Subtotal[],
  expected: ReadonlyMap<string, Totals>,
): SubtotalDifference[] {
  const texts = new Map(stored.map(({ sk, totals }) => [sk, String(totals)]));
  return [...new Set([...texts.keys(), ...expected.keys()])]
    .sort()
    .map((name) => ({ name, stored: texts.get(name), expected: expected.get(name) ?? NOTHING }))
    .filter(({ stored, expected }) => (stored ?? asText(NOTHING)) !== asText(expected));
}

function describe({ name, stored, expected }: SubtotalDifference): string {
  const subtotal = `The books' page ${JSON.stringify(name)}`;
  if (isNothing(expected)) return `${subtotal} rests on no event`;
  return `${subtotal} ${stored === undefined ? "is missing, despite" : "differs from"} the events, which give ${asText(expected.sums)}`;
}

type OnPostings = (postings: readonly Posting[]) => void;

/** The projector goes on meanwhile, so each subtotal is compared with as much of the log as it had counted. */
async function checkSubtotals(runtime: Runtime, books: Progress, onPostings?: OnPostings): Promise<string[]> {
  const { db } = runtime;
  const stored = await readTotals(db, books.edition);
  if ((await readProgress(db))?.edition !== books.edition) return checkProjections(runtime, onPostings);
  const head = await readLogHead(db);
  if (head && books.beginning !== beginningOf(head)) return [];
  const size = head?.size ?? 0;
  if (books.position > size) return [`The books have counted ${books.position} entries, and the log has ${size}`];
  const positions = new Map(stored.map(({ sk, position }) => [sk, position]));
  const counts = (subtotal: string, index: number): boolean =>
    index < books.position || index < (positions.get(subtotal) ?? 0);
  const expected = new Map<string, Totals>();
  for await (const entries of entriesFrom(logStorageOf(runtime).files, size)) {
    const postings = await postingsFor(runtime, entries, books.timeZone);
    addUp(expected, postings, counts);
    onPostings?.(postings);
  }
  return differencesOf(stored, expected).map(describe);
}

/** Each difference between the books and the logged events. A projector that is merely behind gives none. */
export async function checkProjections(runtime: Runtime, onPostings?: OnPostings): Promise<string[]> {
  const books = await readProgress(runtime.db);
  if (!books) return (await readTotals(runtime.db, "first")).length > 0 ? ["The books' progress is missing"] : [];
  if (hasFormerLayout(books)) return [];
  if (!isIntact(books)) return ["The books' progress has been changed"];
  return checkSubtotals(runtime, books, onPostings).catch((error: Error) => {
    if (error instanceof StoreUnavailable) throw error;
    return [`The books cannot be checked: ${error.message}`];
  });
}
