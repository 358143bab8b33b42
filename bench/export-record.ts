import pMap from "p-map";
import { type Account, account } from "../domain/account/account.ts";
import type { AccountCommand } from "../domain/account/commands.ts";
import { deal, decideHand } from "../domain/games/deuces-wild/decide-hand.ts";
import { deucesWild } from "../domain/games/deuces-wild/entry.ts";
import { machineIdOf } from "../domain/games/deuces-wild/game.ts";
import type { Hand, HandEvent } from "../domain/games/deuces-wild/round.ts";
import { present } from "../domain/invariant.ts";
import { roundIdAt } from "../domain/round.ts";
import type { Actor } from "../domain/stream.ts";
import { batchesOf } from "../functions/core/batches.ts";
import { askAccount } from "../functions/core/commands/accounts.ts";
import { appendToRound } from "../functions/core/commands/dues.ts";
import { orThrow } from "../functions/core/commands/execute.ts";
import { type Stream, UnitOfWork } from "../functions/core/commands/unit-of-work.ts";
import { drawSeed, unseal } from "../functions/core/keys/sealing.ts";
import type { Runtime } from "../functions/core/runtime.ts";
import { StoreUnavailable } from "../functions/store/database.ts";
import { type Snapshot, unwritten } from "../functions/store/streams.ts";
import { transact, type Write } from "../functions/store/transaction.ts";

export interface RecordPlan {
  rounds: number;
  players: number;
  /** The rounds are spread evenly over this time. */
  from: number;
  to: number;
  /** Lets a test rig the game. */
  rig?(drawn: Extract<HandEvent, { type: "hand-drawn" }>): HandEvent;
}

export interface Loaded {
  roundIds: string[];
  staked: number;
  paid: number;
}

/** A run of commits larger than the API would make, so that pages of the index end at 1 MB and not at their limit. */
export const LONG_COMMITS = 400;
const STAKE = { coins: 5, coinValue: 100 } as const;

/**
 * Writes rounds of Deuces Wild as the real deciders and the real command code make them, but with the streams held in
 * memory and a hundred items to a transaction. The machines' own streams, which the books never read, are left out.
 */
export async function loadRecord(runtime: Runtime, plan: RecordPlan): Promise<Loaded> {
  const keys = await runtime.sealingKeys();
  const accounts = new Map<string, Snapshot<Account>>();
  const loaded: Loaded = { roundIds: [], staked: 0, paid: 0 };

  function commit(at: number, actor: Actor, playerId: string, fill: (unit: UnitOfWork) => unknown) {
    const unit = new UnitOfWork({ ...runtime, now: () => at }, actor, 1);
    const payer = unit.start(account, playerId, accounts.get(playerId));
    orThrow(fill(unit));
    const { writes, commits } = unit.toTransaction(runtime.randomBytes(12).toString("base64url"));
    const headOf = <State>({ name, state }: Stream<State>): Snapshot<State> => ({
      ...present(
        commits.find(({ commit }) => commit.stream === name),
        name,
      ).commit,
      state,
    });
    accounts.set(playerId, headOf(payer));
    return { writes, headOf };
  }
  const ask = (playerId: string, command: AccountCommand, at = plan.from): Write[] =>
    commit(at, { kind: "staff", id: "bench" }, playerId, (unit) =>
      askAccount(unit, { playerId, currency: "EUR" }, command),
    ).writes;

  function* play(playerId: string, at: number): Generator<Write> {
    const roundId = roundIdAt(machineIdOf({ playerId, currency: "EUR" }), runtime.randomBytes(8).toString("hex"));
    const seed = drawSeed(keys, at, runtime.randomBytes);
    const serverSeed = unseal(keys, seed);
    let head: Snapshot<Hand | null> = unwritten(null);
    function* step(time: number, events: HandEvent[]): Generator<Write> {
      let round: Stream<Hand | null> | undefined;
      const { writes, headOf } = commit(time, { kind: "player" }, playerId, (unit) => {
        round = unit.start(deucesWild.round, roundId, head);
        return appendToRound(unit, deucesWild, round, events);
      });
      head = headOf(present(round, "the round"));
      yield* writes;
    }
    const terms = { roundId, currency: "EUR", rulesVersion: "standard-v1", abandonSeconds: 86_400, ...STAKE } as const;
    const secret = { playerId, sealed: present(seed.sealed, "the sealed seed") };
    yield* step(at, [deal({ ...terms, commitment: seed.commitment, clientSeed: "", private: secret }, serverSeed)]);
    const hand = present(head.state, "the hand");
    const drawn = orThrow(decideHand(hand, { type: "draw", positions: [0, 1] }, () => serverSeed));
    yield* step(
      at + 1,
      drawn.map((event) => (event.type === "hand-drawn" && plan.rig?.(event)) || event),
    );
    loaded.roundIds.push(roundId);
    loaded.staked += STAKE.coins * STAKE.coinValue;
    loaded.paid += head.state?.paid ?? 0;
  }

  function* writes(): Generator<Write> {
    const amount = plan.rounds * STAKE.coins * STAKE.coinValue;
    for (let player = 0; player < plan.players; player++) {
      yield* ask(`player-${player}`, { type: "deposit", amount, reference: "first" });
      yield* ask(`player-${player}`, { type: "coinsIn", amount });
    }
    for (let index = 0; index < LONG_COMMITS; index++) {
      const adjustment = { type: "adjust", amount: 1, reference: `a${index}`, reason: "€".repeat(4000) } as const;
      yield* ask("player-0", adjustment, plan.from + index);
    }
    const start = plan.from + LONG_COMMITS;
    for (let round = 0; round < plan.rounds; round++) {
      yield* play(`player-${round % plan.players}`, start + Math.floor((round * (plan.to - start)) / plan.rounds));
    }
  }

  // A resend of a batch that did land fails its conditions, which is as good.
  const send = (batch: Write[], tries = 5): Promise<boolean> =>
    transact(runtime.db, batch).catch((error) =>
      error instanceof StoreUnavailable && tries > 1 ? send(batch, tries - 1) : Promise.reject(error),
    );
  await pMap(batchesOf(writes(), 100), (batch) => send(batch), { concurrency: 3 });
  return loaded;
}
