import { PLAY_MONEY } from "../../../domain/money.ts";
import { type Refusal, refuse, refuseField } from "../../../domain/refusal.ts";
import { SYSTEM } from "../../core/commands/execute.ts";
import { barGrant } from "../../core/commands/grants.ts";
import type { Runtime } from "../../core/runtime.ts";
import { isSuspended, settingsFor } from "../../core/settings.ts";
import { checkUser, type Supplier } from "../wallets/index.ts";
import { cancelFreeRounds, freeStakes, grantFreeRounds, grantIdOf } from "./grant.ts";

function checkPlayer(runtime: Runtime, platform: string, user: string, currency: string): Refusal | null {
  if (isSuspended(runtime, platform))
    return refuse("forbidden", "This platform is suspended, so it can grant nothing.");
  if (currency === PLAY_MONEY) return refuseField("currency", "must be real money");
  return checkUser(platform, user);
}

/** What a casino can do about its own players' free rounds, whatever protocol it asks in. */
export function freeRoundsFor(runtime: Runtime, platform: string): Supplier["freeRounds"] {
  const offered = () =>
    Object.entries(settingsFor(runtime, platform).currencies).filter(([code]) => code !== PLAY_MONEY);
  return {
    currencies: () => offered().map(([code]) => code),
    decimalsOf: (currency) => offered().find(([code]) => code === currency)?.[1].decimals,
    stakes: async (game, currency) => (currency === PLAY_MONEY ? [] : freeStakes(runtime, platform, game, currency)),
    grant: async ({ user, ...terms }) =>
      checkPlayer(runtime, platform, user, terms.currency) ??
      grantFreeRounds(runtime, { actor: SYSTEM }, { ...terms, platform, playerId: `${platform}:${user}` }),
    bar: (reference) => barGrant(runtime.db, grantIdOf({ platform }, reference)),
    cancel: (reference) =>
      cancelFreeRounds(runtime, { actor: SYSTEM }, { id: grantIdOf({ platform }, reference), platform }),
  };
}
