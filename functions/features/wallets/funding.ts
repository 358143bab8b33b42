import { type Account, walletOf } from "../../../domain/account/account.ts";
import { STUCK } from "../../../domain/account/delivery.ts";
import type { PlatformTransaction, StandingBet } from "../../../domain/account/events.ts";
import { decideOnPlatform, type PlatformContext, winIdOf } from "../../../domain/account/platform.ts";
import { present } from "../../../domain/invariant.ts";
import type { Currency } from "../../../domain/money.ts";
import { isRefusal, type Refusal } from "../../../domain/refusal.ts";
import { type Funded, type Funding, type FundingRequest, TRANSFER_FUNDING } from "../../core/funding.ts";
import type { Runtime } from "../../core/runtime.ts";
import { platformsOf } from "../../core/settings.ts";
import { putTransaction, readTransaction, type StoredDelivery } from "./outbox.ts";
import { leftUnanswered } from "./unanswered.ts";

/** How long the worker leaves a transaction to the request that made it, on top of the platform's own time to answer. */
const REQUEST_MARGIN_MS = 3000;

/** The record of a transaction that the account's commit of this `version` will name. */
export function newDelivery(
  { holdOutbox }: Runtime,
  { type: _type, ...transaction }: PlatformTransaction,
  about: Pick<StoredDelivery, "playerId" | "decimals" | "version" | "createdAt" | "nextAt">,
): StoredDelivery {
  const isUnsendable = transaction.kind === "rollback" && transaction.freeRounds?.held;
  const cause = isUnsendable ? ("winnings-sent" as const) : holdOutbox && ("restore" as const);
  const progress = cause ? { ...STUCK, cause } : ({ status: "pending", isNew: true } as const);
  const untried = { updatedAt: about.createdAt, attempts: 0, lastAnswer: null, revision: 0 };
  return { ...transaction, ...about, ...untried, ...progress };
}

/** What the player's own request brings: the id for its bet, and the balance if it has asked the casino. */
export type Betting = Pick<PlatformContext, "nextBet" | "subPartner" | "balance">;

/**
 * A casino keeps the money. Wins and rollbacks enter the outbox in the transaction that owes them. A bet has to be
 * debited before that transaction, so only a player's own request can make one: see `executeWithCasino`.
 */
export class CasinoFunding implements Funding {
  /** What the attempt asks of the casino's wallet. */
  readonly outgoing: StoredDelivery[] = [];
  /** Set when a bet needs more in the casino's wallet than it takes, so that the casino must be asked how much there is. */
  needsBalance = false;
  /** The bets that the void of a settled round rolls back. */
  settledBets: StandingBet[] | undefined;

  constructor(
    private readonly runtime: Runtime,
    private readonly playerId: string,
    private readonly betting?: Betting,
  ) {}

  decide(request: FundingRequest): Funded | Refusal {
    const { runtime, playerId, betting, settledBets } = this;
    const { state, version, currency, command, context } = request;
    // A restore can have lost the account that a session was launched for.
    if (!state.platform) return TRANSFER_FUNDING.decide(request);
    this.needsBalance ||= command.type === "open" && command.cover > command.total;
    const events = decideOnPlatform(state, currency, command, { ...context, ...betting, playerId, settledBets });
    if (isRefusal(events)) return events;

    const timeoutMs = 1000 * (platformsOf(runtime).get(state.platform)?.timeoutSeconds ?? 0);
    const nextAt = betting ? context.at + timeoutMs + REQUEST_MARGIN_MS : context.at;
    const deliveries = events
      .filter((event) => event.type === "platform-transaction")
      .map((transaction) => {
        const decimals = present(walletOf(state, currency).decimals, "the wallet's decimals");
        return newDelivery(runtime, transaction, { playerId, decimals, version, createdAt: context.at, nextAt });
      });
    this.outgoing.push(...deliveries);
    const owed = deliveries.filter(({ kind }) => kind !== "bet");
    return { events, records: owed.flatMap((delivery) => putTransaction(runtime.db, delivery)) };
  }

  async leftUnanswered({ platform }: Account, roundId: string, since: number): Promise<boolean> {
    return !!platform && leftUnanswered(this.runtime.db, { platform, playerId: this.playerId, roundId, since });
  }

  /** The account forgets a round's bets when it is settled, but the record of its win still lists them. */
  async prepareVoid(state: Account, currency: Currency, roundId: string): Promise<void> {
    const { runtime, playerId } = this;
    const win = { id: winIdOf(playerId, roundId), playerId, platform: state.platform ?? "" };
    this.settledBets = walletOf(state, currency).open[roundId]?.bets ?? (await readTransaction(runtime.db, win))?.bets;
  }
}
