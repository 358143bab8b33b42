import * as z from "zod";
import { type Account, account, walletOf } from "../../../domain/account/account.ts";
import { playerProtectionView, protectionView, viewPlayerProtection } from "../../../domain/account/protection-view.ts";
import { viewWallet, walletView } from "../../../domain/account/view.ts";
import { between, statementView } from "../../../domain/books/statement.ts";
import { gameId } from "../../../domain/games/schemas.ts";
import { STANDARD_DECIMALS, type WalletId } from "../../../domain/money.ts";
import { isoTimeOrNull } from "../../../domain/round.ts";
import { streamName } from "../../../domain/stream.ts";
import { accountContext } from "../../core/commands/accounts.ts";
import { accountNow } from "../../core/commands/wrong-clock.ts";
import { offeredDecimals } from "../../core/currencies.ts";
import type { Runtime } from "../../core/runtime.ts";
import { collect } from "../../store/database.ts";
import { readCommit, readCommits } from "../../store/streams.ts";
import { withCasinoFunds } from "../wallets/index.ts";
import { similarIds } from "./similar-ids.ts";

const time = z.iso.datetime().nullable();
const lifetime = statementView.omit({
  playerId: true,
  currency: true,
  platform: true,
  from: true,
  to: true,
  timeZone: true,
  opening: true,
  closing: true,
  games: true,
});

const walletOverview = z.object({
  ...walletView().shape,
  decimals: z.int(),
  ...protectionView.pick({ limits: true, closures: true, exclusion: true }).shape,
  openRounds: z.array(z.object({ id: z.string(), game: gameId, staked: z.int() })),
  lifetime,
});

export const playerOverview = z
  .object({
    ...playerProtectionView.omit({ wallets: true }).shape,
    similarIds: z
      .array(z.string())
      .meta({ description: "If this id is not `known`: the known ones that it is easily mistaken for" }),
    firstSeenAt: time,
    lastSeenAt: time.meta({ description: "When the account last changed" }),
    lastRoundAt: time,
    wallets: z.array(walletOverview),
  })
  .meta({ id: "Player" });
export type PlayerOverview = z.infer<typeof playerOverview>;

async function overviewOf(
  { db, games }: Runtime,
  state: Account,
  id: WalletId,
): Promise<Omit<z.infer<typeof walletOverview>, "limits" | "closures" | "exclusion">> {
  const wallet = walletOf(state, id.currency);
  return {
    ...(await withCasinoFunds(db, viewWallet(state, id))),
    decimals: wallet.decimals ?? STANDARD_DECIMALS,
    openRounds: Object.entries(wallet.open).map(([id, { staked }]) => ({ id, game: games.of(id).id, staked })),
    lifetime: lifetime.parse(between(games, walletOf(account.initialState, id.currency), wallet)),
  };
}

export async function viewPlayer(
  runtime: Runtime,
  playerId: string,
  state: Account,
): Promise<Omit<PlayerOverview, "similarIds">> {
  const { db } = runtime;
  const stream = streamName(account, playerId);

  const [first, [last]] = await Promise.all([
    readCommit(db, stream, 1),
    collect(readCommits(db, stream, { newestFirst: true, pageSize: 1 }), 1),
  ]);
  const { wallets, ...standing } = viewPlayerProtection(state, playerId, accountContext(runtime, state, runtime.now()));
  return {
    ...standing,
    firstSeenAt: isoTimeOrNull(first?.at ?? null),
    lastSeenAt: isoTimeOrNull(last?.at ?? null),
    lastRoundAt: isoTimeOrNull(state.lastRoundAt ?? null),
    wallets: await Promise.all(
      wallets.map(async ({ currency, limits, closures, exclusion }) => {
        const wallet = await overviewOf(runtime, state, { playerId, currency });
        // A wallet that has only a limit has no decimals of its own yet.
        return {
          ...wallet,
          decimals: offeredDecimals(runtime)[currency] ?? wallet.decimals,
          limits,
          closures,
          exclusion,
        };
      }),
    ),
  };
}

export async function readPlayer(runtime: Runtime, playerId: string): Promise<PlayerOverview> {
  const state = await accountNow(runtime, playerId);
  return { ...(await viewPlayer(runtime, playerId, state)), similarIds: await similarIds(runtime, playerId, state) };
}
