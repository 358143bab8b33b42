import { HOUSE_ID, type House, houseAggregate } from "../../domain/books/house.ts";
import type { Currency } from "../../domain/money.ts";
import type { Database } from "../store/database.ts";
import { loadStream } from "../store/streams.ts";

/*
 * The house records each currency's default scale when it is first offered, and never changes it. So a process reads
 * the house only when it meets a currency that is new to it.
 */

type Scales = Readonly<Record<Currency, number>>;

/** A currency from before scales were recorded has had its defaults unscaled. */
export const scalesOn = ({ decimals, scales }: House): Scales => ({
  ...Object.fromEntries(Object.keys(decimals).map((code) => [code, 1])),
  ...scales,
});

const NONE = { recorded: {}, scales: {} };
const memories = new WeakMap<Database, { recorded: Scales; scales: Scales }>();

/** As of the last `learnScale`. It is the same object until the house is read again. */
export const keptScales = (db: Database): Scales => (memories.get(db) ?? NONE).scales;

export async function learnScale(db: Database, currency: Currency): Promise<void> {
  const { recorded } = memories.get(db) ?? NONE;
  if (Object.hasOwn(recorded, currency)) return;
  const { state } = await loadStream(db, houseAggregate, HOUSE_ID);
  memories.set(db, { recorded: state.scales, scales: scalesOn(state) });
}
