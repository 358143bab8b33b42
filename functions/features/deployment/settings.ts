import { HOUSE_ID, type House, type HouseEvent, houseAggregate } from "../../../domain/books/house.ts";
import { noteSettings } from "../../../domain/books/watched-settings.ts";
import { type Currency, isStandard } from "../../../domain/money.ts";
import { executeAs, SYSTEM } from "../../core/commands/execute.ts";
import { BadConfig } from "../../core/config/config.ts";
import { playerSettings } from "../../core/config/overlay.ts";
import { checkStakes } from "../../core/config/problems.ts";
import { settingValues } from "../../core/config/setting-values.ts";
import { newScales, offeredDecimals } from "../../core/currencies.ts";
import type { Runtime } from "../../core/runtime.ts";
import { platformsOf } from "../../core/settings.ts";
import { collect, type Database, partition } from "../../store/database.ts";
import { storeShards } from "../../store/shards.ts";
import { loadStream } from "../../store/streams.ts";
import { everyShard, SHARDS } from "../../store/tables.ts";
import { checkPlatformsFit } from "../casinos/index.ts";
import { registeredTables, TABLE_STATUSES } from "../play/index.ts";
import { noteGames } from "./game-versions.ts";

/** The config was checked at the usual scales, and a currency that is in use may have kept another. */
function checkStakesAt(runtime: Runtime, scales: Record<Currency, number>): void {
  for (const [name, own] of [["", null] as const, ...platformsOf(runtime)]) {
    const [problem] = checkStakes(playerSettings(runtime.config, own ?? undefined, scales));
    if (problem) throw new BadConfig(`${name && `platforms.${name}.`}${problem.path}: ${problem.message}`);
  }
}

/** Amounts are stored in minor units, so other decimals would give every one of them another meaning. */
async function newCurrencies(runtime: Runtime, house: House): Promise<HouseEvent[]> {
  const [{ db }, recorded] = [runtime, house.decimals];
  const added = Object.entries(offeredDecimals(runtime)).filter(
    ([code, decimals]) => !isStandard(code) && recorded[code] !== decimals,
  );
  for (const [code, decimals] of added) {
    if (code in recorded && (await isCurrencyUsed(db, code))) {
      throw new BadConfig(
        `currencies.${code}.decimals is ${decimals}, and ${code} is in use with ${recorded[code]}. Set it back, or use another code.`,
      );
    }
  }
  const scaled = await newScales(house, Object.keys(offeredDecimals(runtime)), (code) => isCurrencyUsed(db, code));
  checkStakesAt(runtime, {
    ...house.scales,
    ...Object.fromEntries(scaled.map(({ currency, scale }) => [currency, scale])),
  });
  return [...added.map(([currency, decimals]) => ({ type: "currency-added", currency, decimals }) as const), ...scaled];
}

/** Throws `BadConfig` where `recordSettings` would, and writes nothing. */
export async function checkSettings(runtime: Runtime): Promise<void> {
  const { state } = await loadStream(runtime.db, houseAggregate, HOUSE_ID);
  await checkPlatformsFit(runtime, state);
  await newCurrencies(runtime, state);
  await noteGames(runtime, state);
}

/** Records each new currency and version of a game, and each setting that differs from the last one recorded. Call it when a config comes into use. */
export async function recordSettings(runtime: Runtime): Promise<void> {
  await storeShards(runtime.db);
  await executeAs(runtime, SYSTEM, async (unit) => {
    const house = await unit.load(houseAggregate, HOUSE_ID);
    await checkPlatformsFit(runtime, house.state);
    const changes = noteSettings(runtime.games, house.state, runtime.config, settingValues(runtime.config));
    house.append([
      ...changes,
      ...(await newCurrencies(runtime, house.state)),
      ...(await noteGames(runtime, house.state)),
    ]);
    return null;
  });
}

/** Whether any wallet or shared table is in this currency. */
async function isCurrencyUsed(db: Database, currency: Currency): Promise<boolean> {
  const range = { from: `${currency}/`, to: `${currency}0`, pageSize: 1 };
  const firsts = await Promise.all([
    ...everyShard(SHARDS.wallets).map((shard) => collect(partition(db, `wallets#${shard}`, range), 1)),
    ...TABLE_STATUSES.map((status) => registeredTables(db, { currency, status }, 1)),
  ]);
  return firsts.flat().length > 0;
}
