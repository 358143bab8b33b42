import * as z from "zod";
import { fundsOf, type Wallet } from "../account/account.ts";
import { gamesPlayed, NO_CASH, NO_PLAY, plus } from "../account/totals.ts";
import type { Games } from "../games/games.ts";
import { gameId } from "../games/schemas.ts";
import { currencySchema, fundsFields } from "../money.ts";
import { isoTime } from "../round.ts";

const funds = z.object(fundsFields);

const play = {
  rounds: z.int(),
  staked: z.int(),
  paid: z.int(),
  voids: z.int(),
  voidedStakes: z.int(),
  voidedPayouts: z.int(),
  net: z.int().meta({ description: "paid − staked + voidedStakes − voidedPayouts: above zero, the player won" }),
};

export const statementView = z
  .object({
    playerId: z.string(),
    currency: currencySchema,
    from: z.iso.datetime().nullable(),
    to: z.iso.datetime().nullable(),
    timeZone: z.string(),
    platform: z.string().optional().meta({
      description: "The casino that keeps the balance. `opening` and `closing` are then only what Croupier holds",
    }),
    opening: funds,
    deposits: z.int(),
    withdrawals: z.int(),
    adjustments: z.int(),
    platformIn: z.int(),
    platformOut: z.int(),
    freePaid: z.int().meta({ description: "What free rounds paid. They are in no other figure" }),
    games: z.array(z.object({ game: gameId, ...play })),
    ...play,
    closing: funds,
  })
  .meta({ id: "Statement" });
export type StatementView = z.infer<typeof statementView>;

type Play = Pick<StatementView, keyof typeof play>;
type Figures = Omit<StatementView, "playerId" | "currency" | "platform" | "from" | "to" | "timeZone">;

function playOf([rounds, staked, paid, voids, voidedStakes, voidedPayouts]: typeof NO_PLAY): Play {
  const net = paid - staked + voidedStakes - voidedPayouts;
  return { rounds, staked, paid, voids, voidedStakes, voidedPayouts, net };
}

/** What was booked between two states of a wallet. */
export function between(games: Games, opening: Wallet, closing: Wallet): Figures {
  const [start, end] = [opening.totals, closing.totals];
  const [deposits, withdrawals, adjustments] = plus(end.cashier ?? NO_CASH, start.cashier, -1);
  const [platformIn, platformOut] = plus<[number, number]>(end.platform ?? [0, 0], start.platform, -1);
  const played = games
    .idsWith(gamesPlayed(end))
    .map((game) => ({ game, sums: plus(plus(NO_PLAY, end[game]), start[game], -1) }));
  return {
    opening: fundsOf(opening),
    deposits,
    withdrawals,
    adjustments,
    platformIn,
    platformOut,
    freePaid: (end.freePaid?.[0] ?? 0) - (start.freePaid?.[0] ?? 0),
    games: played.map(({ game, sums }) => ({ game, ...playOf(sums) })),
    ...playOf(played.reduce((all, { sums }) => plus(all, sums), NO_PLAY)),
    closing: fundsOf(closing),
  };
}

export const realityCheckView = z
  .object({
    startedAt: z.iso.datetime(),
    seconds: z.int(),
    rounds: z.int(),
    staked: z.int(),
    paid: z.int(),
    net: play.net,
  })
  .meta({ id: "RealityCheck" });
export type RealityCheckView = z.infer<typeof realityCheckView>;

export function viewRealityCheck(
  games: Games,
  then: Wallet,
  now: Wallet,
  startedAt: number,
  at: number,
): RealityCheckView {
  const { rounds, staked, paid, net } = between(games, then, now);
  const seconds = Math.max(0, Math.floor((at - startedAt) / 1000));
  return { startedAt: isoTime(startedAt), seconds, rounds, staked, paid, net };
}
