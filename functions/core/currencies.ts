import { HOUSE_ID, houseAggregate } from "../../domain/books/house.ts";
import type { Currency } from "../../domain/money.ts";
import { type Refusal, refuseField } from "../../domain/refusal.ts";
import { loadStream } from "../store/streams.ts";
import type { Runtime } from "./runtime.ts";

/** The decimals of every currency that there can be money in: those of the config, and those taken out of it. */
export async function knownDecimals({ db, config }: Runtime): Promise<Record<Currency, number>> {
  const offered = Object.fromEntries(Object.entries(config.currencies).map(([code, { decimals }]) => [code, decimals]));
  return { ...offered, ...(await loadStream(db, houseAggregate, HOUSE_ID)).state.decimals };
}

export async function checkCurrencyKnown(runtime: Runtime, currency: Currency): Promise<Refusal | null> {
  if (Object.hasOwn(runtime.config.currencies, currency)) return null;
  const known = Object.keys(await knownDecimals(runtime));
  return known.includes(currency) ? null : refuseField("currency", `must be one of ${known.join(", ")}`);
}
