import { HOUSE_ID, type House, type HouseEvent, houseAggregate } from "../../../domain/books/house.ts";
import { noteSettings } from "../../../domain/books/watched-settings.ts";
import { isStandard } from "../../../domain/money.ts";
import { isCurrencyUsed } from "../../adapters/dynamodb/registers.ts";
import { storeShards } from "../../adapters/dynamodb/shards.ts";
import { loadStream } from "../../adapters/dynamodb/streams.ts";
import { executeAs, SYSTEM } from "../commands/execute.ts";
import { BadConfig } from "../config/config.ts";
import { settingValues } from "../config/setting-values.ts";
import type { Runtime } from "../runtime.ts";
import { refuseMissingPlatforms } from "./missing-platforms.ts";

/** Amounts are stored in minor units, so other decimals would give every one of them another meaning. */
async function newCurrencies({ db, config }: Runtime, { decimals: recorded }: House): Promise<HouseEvent[]> {
  const added = Object.entries(config.currencies).filter(
    ([code, { decimals }]) => !isStandard(code) && recorded[code] !== decimals,
  );
  for (const [code, { decimals }] of added) {
    if (code in recorded && (await isCurrencyUsed(db, code))) {
      throw new BadConfig(
        `currencies.${code}.decimals is ${decimals}, and ${code} is in use with ${recorded[code]}. Set it back, or use another code.`,
      );
    }
  }
  return added.map(([currency, { decimals }]) => ({ type: "currency-added", currency, decimals }));
}

/** Throws `BadConfig` where `recordSettings` would, and writes nothing. */
export async function checkSettings(runtime: Runtime): Promise<void> {
  const { state } = await loadStream(runtime.db, houseAggregate, HOUSE_ID);
  await refuseMissingPlatforms(runtime, state);
  await newCurrencies(runtime, state);
}

/** Records each new currency, and each setting that differs from the last one recorded. Call it when a config comes into use. */
export async function recordSettings(runtime: Runtime): Promise<void> {
  await storeShards(runtime.db);
  await executeAs(runtime, SYSTEM, async (unit) => {
    const house = await unit.load(houseAggregate, HOUSE_ID);
    await refuseMissingPlatforms(runtime, house.state);
    const changes = noteSettings(house.state, runtime.config, settingValues(runtime.config));
    house.append([...changes, ...(await newCurrencies(runtime, house.state))]);
    return null;
  });
}
