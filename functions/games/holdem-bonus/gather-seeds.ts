import { hashOfClientSeed } from "../../../domain/fairness/shuffle.ts";
import { reveal } from "../../../domain/games/holdem-bonus/client-seeds.ts";
import { type HoldemRound, owesSeed, seatOf } from "../../../domain/games/holdem-bonus/round.ts";
import { MAX_SEATS } from "../../../domain/games/holdem-bonus/rules.ts";
import { isRefusal } from "../../../domain/refusal.ts";
import { ONLY_WAITED, Prerequisite } from "../../core/commands/execute.ts";
import type { Runtime } from "../../core/runtime.ts";
import type { Snapshot } from "../../store/streams.ts";
import { addToSet } from "../../store/transaction.ts";

const WAIT_MS = 150;
const KEPT_SECONDS = 3600;

/**
 * All seats reveal at the same moment, and their commits would have to take turns on the round. So each puts its seed
 * into a set, where writes do not conflict, and whoever completes the set commits them all. The others wait a moment for
 * that, and then commit what there is. A seed counts only once it is in the round, which is before its request is answered.
 */
export function gatherSeeds(
  runtime: Runtime,
  playerId: string,
  clientSeed: string,
): (round: Snapshot<HoldemRound>) => Promise<{ gathered?: string[] } | Prerequisite> {
  let hasWaited = false;
  return async ({ state }) => {
    const [event, owing] = [reveal(state, seatOf(state, playerId), clientSeed), state.seats.filter(owesSeed)];
    if (!event || isRefusal(event) || owing.length === 1) return {};
    const expires = Math.ceil(runtime.now() / 1000) + KEPT_SECONDS;
    const terms = { attribute: "seeds", member: clientSeed, most: MAX_SEATS, expires };
    const gathered = [...((await addToSet(runtime.db, { pk: `seeds#${state.id}`, sk: "-" }, terms)) ?? [])].sort();
    const hashes = gathered.map(hashOfClientSeed);
    if (hasWaited || owing.every(({ seedHash }) => hashes.includes(seedHash ?? ""))) return { gathered };
    hasWaited = true;
    return new Prerequisite(() => runtime.sleep(WAIT_MS).then(() => ONLY_WAITED));
  };
}
