import { HOUSE_ID, type House, type HouseEvent, houseAggregate } from "../../domain/books/house.ts";
import { type Currency, isStandard } from "../../domain/money.ts";
import { type Refusal, refuseField } from "../../domain/refusal.ts";
import { loadStream } from "../store/streams.ts";
import { decimalsOf } from "./config/overlay.ts";
import { usualScale } from "./config/scales.ts";
import { learnScale } from "./kept-scales.ts";
import type { Runtime } from "./runtime.ts";
import { platformsOf } from "./settings.ts";

const offered = new WeakMap<object, Readonly<Record<Currency, number>>>();

/** The decimals of each currency that the deployment or one of its platforms offers. */
export function offeredDecimals(runtime: Runtime): Readonly<Record<Currency, number>> {
  const platforms = platformsOf(runtime);
  const decimals =
    offered.get(platforms) ??
    Object.assign({}, ...[runtime.config, ...platforms.values()].map((each) => decimalsOf(each?.currencies)));
  offered.set(platforms, decimals);
  return decimals;
}

/** Call it before a currency's stakes are looked up. It reads only when the currency is new to this process. */
export async function prepareStakes(runtime: Runtime, currency: Currency | undefined): Promise<void> {
  if (currency === undefined || isStandard(currency) || !Object.hasOwn(offeredDecimals(runtime), currency)) return;
  await learnScale(runtime.db, currency);
}

/** Fixes the default scale of each of these currencies that has none yet. One that is in use keeps its defaults. */
export async function newScales(
  house: House,
  codes: readonly Currency[],
  isUsed: (code: Currency) => Promise<boolean>,
): Promise<Extract<HouseEvent, { type: "currency-scaled" }>[]> {
  const unscaled = codes.filter((code) => !isStandard(code) && !Object.hasOwn(house.scales, code));
  return Promise.all(
    unscaled.map(async (currency) => {
      const isInUse = Object.hasOwn(house.decimals, currency) && (await isUsed(currency));
      return { type: "currency-scaled", currency, scale: isInUse ? 1 : usualScale(currency) } as const;
    }),
  );
}

/** The decimals of every currency that there can be money in: those on offer, and those that once were. */
export async function knownDecimals(runtime: Runtime): Promise<Record<Currency, number>> {
  return { ...offeredDecimals(runtime), ...(await loadStream(runtime.db, houseAggregate, HOUSE_ID)).state.decimals };
}

export async function checkCurrencyKnown(runtime: Runtime, currency: Currency): Promise<Refusal | null> {
  if (Object.hasOwn(offeredDecimals(runtime), currency)) return null;
  const known = Object.keys(await knownDecimals(runtime));
  return known.includes(currency) ? null : refuseField("currency", `must be one of ${known.join(", ")}`);
}
