// A free round stakes nothing, so its only ledger entry is its win, which no limit and no revenue counts.

import { present } from "../../invariant.ts";
import type { Currency } from "../../money.ts";
import { isRefusal, type Refusal, refuse, refuseField } from "../../refusal.ts";
import { isoTime } from "../../round.ts";
import { type Account, evolveWallet, type Wallet, walletOf } from "../account.ts";
import { type AccountContext, checkCurrency, checkRoundStake } from "../admission.ts";
import { book, type Move } from "../book.ts";
import type { FreeRoundCommand, GrantCommand, OpeningBet } from "../commands.ts";
import type { AccountEvent } from "../events.ts";
import { checkNewBet, playingSince } from "../pace.ts";
import { checkExclusion } from "../protection/exclusion.ts";
import { type Grant, type GrantEvent, type GrantTerms, hasExpired } from "./grant.ts";

/** They are part of the state that each of the account's commits carries. */
const MAX_GRANTS = 20;

const noFreeRound = (detail: string): Refusal => refuse("no-free-round", detail);

export const isHolding = ({ holdsWinnings, released }: Grant): boolean => holdsWinnings === true && !released;

export const hasRoundInPlay = ({ open }: Wallet, grantId: string): boolean =>
  Object.values(open).some(({ freeRound }) => freeRound === grantId);

/** The grant, if it has a round of this game to play now. */
export function playableGrant(wallet: Wallet, grantId: string, game: string, at: number): Grant | Refusal {
  const grant = Object.values(wallet.grants ?? {}).find(({ id }) => id === grantId);
  if (!grant || grant.left === 0 || hasExpired(grant, at))
    return noFreeRound("You have no such free round. They may be used up, expired or cancelled. Nothing was staked.");
  if (grant.game !== game) return noFreeRound(`These free rounds are for ${grant.game}.`);
  const { startsAt = at } = grant;
  return startsAt > at ? noFreeRound(`These free rounds start at ${isoTime(startsAt)}.`) : grant;
}

/** Ends a grant that has nothing more to play. A hand in play finishes first. */
function ending(wallet: Wallet, currency: Currency, grantId: string, at: number): GrantEvent[] {
  const grant = wallet.grants?.[grantId];
  if (!grant || hasRoundInPlay(wallet, grantId) || (grant.left > 0 && !hasExpired(grant, at))) return [];
  const releases = isHolding(grant) && !grant.cancelled;
  return [{ type: "free-rounds-ended", currency, grant: { ...grant, ...(releases && { released: true }) } }];
}

function open(
  state: Account,
  currency: Currency,
  { roundId, game, most, freeRound }: OpeningBet & FreeRoundCommand,
  context: AccountContext,
): AccountEvent[] | Refusal {
  const grant = playableGrant(walletOf(state, currency), freeRound, game, context.at);
  if (isRefusal(grant)) return grant;
  if (most !== grant.stake) return noFreeRound(`These free rounds stake ${grant.stake} in all, not ${most}.`);
  const afterBreak = playingSince(state, context.at) === null && { afterBreak: true as const };
  return (
    checkExclusion(state, currency, context.at) ??
    checkCurrency(state, currency, context) ??
    checkNewBet(state, context) ?? [
      { type: "admitted", currency, roundId, game, most, first: true, freeRound, ...afterBreak },
    ]
  );
}

function movesOf(wallet: Wallet, { type, roundId, game, pocket, paid }: RoundEnd): Move[] {
  const amount = paid ?? 0;
  if (type === "settle") return [{ entry: "free-win", amount, from: "house", to: pocket, roundId, game }];
  const undo = { entry: "free-void", to: "house", roundId, game } as const;
  const offMeter = pocket === "meter" ? Math.min(amount, wallet.meter) : 0;
  return [
    { ...undo, amount: offMeter, from: "meter" },
    { ...undo, amount: amount - offMeter, from: "balance" },
  ];
}

type RoundEnd = Extract<FreeRoundCommand, { type: "settle" | "void" }>;

function finish(wallet: Wallet, currency: Currency, command: RoundEnd, at: number): AccountEvent[] {
  const { freeRound: grantId, roundId, game } = command;
  const held = isHolding(present(wallet.grants?.[grantId], `the grant ${grantId}`));
  const round = { currency, grantId, roundId, game, ...(held && { held }) };
  const end: GrantEvent =
    command.type === "settle"
      ? { type: "free-round-settled", ...round, paid: command.paid }
      : { type: "free-round-voided", ...round, paid: command.paid };
  const entries = held ? [] : book(wallet, currency, movesOf(wallet, command));
  return [...entries, end, ...ending(evolveWallet(wallet, end), currency, grantId, at)];
}

export function decideFreeRound(
  state: Account,
  currency: Currency,
  command: FreeRoundCommand,
  context: AccountContext,
): AccountEvent[] | Refusal {
  if (command.type === "open") return open(state, currency, command, context);
  if (command.type === "settle" || command.type === "void")
    return finish(walletOf(state, currency), currency, command, context.at);
  return noFreeRound("A free round takes no further stake, and returns none.");
}

function checkTerms(wallet: Wallet, { startsAt = 0, expiresAt }: GrantTerms, at: number): Refusal | null {
  if (expiresAt !== null && expiresAt <= Math.max(at, startsAt))
    return refuseField("expiresAt", `must be ${startsAt > at ? "after the start" : "in the future"}`);
  if (Object.keys(wallet.grants ?? {}).length < MAX_GRANTS) return null;
  return refuse("above-maximum", `A wallet holds at most ${MAX_GRANTS} unfinished grants. Cancel one first.`);
}

export function decideGrant(
  state: Account,
  currency: Currency,
  command: GrantCommand,
  context: AccountContext,
): AccountEvent[] | Refusal {
  const wallet = walletOf(state, currency);
  if (command.type === "expireFreeRounds") return ending(wallet, currency, command.grantId, context.at);
  const why = command.reason !== undefined && { private: { reason: command.reason } };
  if (command.type === "grantFreeRounds") {
    const { terms } = command;
    return (
      checkExclusion(state, currency, context.at) ??
      checkCurrency(state, currency, context) ??
      checkRoundStake(terms.stake, context.currencies?.[currency]?.maxRoundStake) ??
      checkTerms(wallet, terms, context.at) ?? [
        { type: "free-rounds-granted", currency, grant: { ...terms, left: terms.count, won: 0 }, ...why },
      ]
    );
  }
  const { grantId } = command;
  const grant = wallet.grants?.[grantId];
  if (!grant || grant.cancelled) return [];
  // What has expired is owed its held winnings, whether or not the job has come to it yet.
  if (hasExpired(grant, context.at)) return ending(wallet, currency, grantId, context.at);
  const cancelled: GrantEvent = { type: "free-rounds-cancelled", currency, grantId, ...why };
  return [cancelled, ...ending(evolveWallet(wallet, cancelled), currency, grantId, context.at)];
}
