import { HOUSE_ID, houseAggregate } from "../../domain/books/house.ts";
import type { Currency } from "../../domain/money.ts";
import { type Refusal, refuseField } from "../../domain/refusal.ts";
import { loadStream } from "../store/streams.ts";
import { decimalsOf } from "./config/overlay.ts";
import type { Runtime } from "./runtime.ts";
import { platformsOf } from "./settings.ts";

/** The decimals of each currency that the deployment or one of its platforms offers. */
export const offeredDecimals = (runtime: Runtime): Record<Currency, number> =>
  Object.assign({}, ...[runtime.config, ...platformsOf(runtime).values()].map((each) => decimalsOf(each?.currencies)));

/** The decimals of every currency that there can be money in: those on offer, and those that once were. */
export async function knownDecimals(runtime: Runtime): Promise<Record<Currency, number>> {
  return { ...offeredDecimals(runtime), ...(await loadStream(runtime.db, houseAggregate, HOUSE_ID)).state.decimals };
}

export async function checkCurrencyKnown(runtime: Runtime, currency: Currency): Promise<Refusal | null> {
  if (Object.hasOwn(runtime.config.currencies, currency)) return null;
  if (Object.hasOwn(offeredDecimals(runtime), currency)) return null;
  const known = Object.keys(await knownDecimals(runtime));
  return known.includes(currency) ? null : refuseField("currency", `must be one of ${known.join(", ")}`);
}
