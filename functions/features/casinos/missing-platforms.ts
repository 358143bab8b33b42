import { account } from "../../../domain/account/account.ts";
import type { House } from "../../../domain/books/house.ts";
import { CURRENCIES } from "../../../domain/money.ts";
import { registeredWallets } from "../../core/commands/wallet-register.ts";
import { BadConfig } from "../../core/config/config.ts";
import type { Runtime } from "../../core/runtime.ts";
import { platformsOf } from "../../core/settings.ts";
import type { Database } from "../../store/database.ts";
import { loadStream } from "../../store/streams.ts";
import { everyShard, SHARDS } from "../../store/tables.ts";

async function hasPlayers(db: Database, { decimals }: House, platform: string): Promise<boolean> {
  for (const currency of [...CURRENCIES, ...Object.keys(decimals)]) {
    const prefix = `${currency}/${platform}:`;
    for (const shard of everyShard(SHARDS.wallets)) {
      for await (const { sk, playerId } of registeredWallets(db, shard, prefix)) {
        if (!sk.startsWith(prefix)) break;
        // A transfer wallet can have an id of the same form.
        if ((await loadStream(db, account, playerId)).state.platform === platform) return true;
      }
    }
  }
  return false;
}

/** A platform's name is part of its players' ids, so under another name they would be new players with a clean record. */
export async function refuseMissingPlatforms(runtime: Runtime, house: House): Promise<void> {
  const recorded = Object.keys(house.settings).flatMap(
    (path) => /^platforms\.([^.]+)\.protocol$/.exec(path)?.[1] ?? [],
  );
  for (const name of recorded) {
    if (platformsOf(runtime).has(name) || !(await hasPlayers(runtime.db, house, name))) continue;
    throw new BadConfig(
      `The platform "${name}" has players, and the config lacks it. Put it back under that name: its players' exclusions ` +
        `and limits, and what it is owed, do not follow it to another. If the casino has left for good, retire it ` +
        `with "retiredPlatforms": ["${name}"].`,
    );
  }
}
