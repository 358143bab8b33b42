/*
 * A wallet whose money a casino keeps. Each command takes from outside exactly what it needs, is decided as for any
 * other wallet, and sends back all that is left. So the balance and the meter are 0 between commands, and limits,
 * evidence and the books need no second set of rules.
 */

import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { invariant, present } from "../invariant.ts";
import type { Currency } from "../money.ts";
import { isRefusal, type Refusal, refuse } from "../refusal.ts";
import { type Account, fundsAfter, hasWallet, type Wallet, walletOf } from "./account.ts";
import { type AccountContext, checkCurrency } from "./admission.ts";
import { book } from "./book.ts";
import { type AccountCommand, isFree, type MoneyCommand } from "./commands.ts";
import { decideAccount } from "./decide.ts";
import type { AccountEvent, PlatformTransaction, StandingBet } from "./events.ts";
import { isHolding } from "./free-rounds/decide.ts";
import { endsFreeRound, type Grant } from "./free-rounds/grant.ts";

export interface PlatformContext extends AccountContext {
  playerId: string;
  /** What a bet would go by. Only a player whom the casino has launched can make one. */
  nextBet?: Pick<StandingBet, "id" | "launch"> | undefined;
  /** That of the session which makes the bet. */
  subPartner?: string | undefined;
  /** The balance that the casino gave in this very request. Without it, the cover for bets to come is not checked. */
  balance?: number | undefined;
  /** For the void of a round that has been settled. */
  settledBets?: StandingBet[] | undefined;
}

type RoundCommand = Extract<MoneyCommand, { roundId: string }>;

/** A round's rollbacks must fit into one transaction of ours, so beyond this a raise replaces the bets before it. */
const MAX_OPENING_BETS = 20;

export const PLATFORM_WALLET = refuse(
  "platform-wallet",
  "A casino's platform keeps this player's money, and opens their sessions. Do this there.",
);

/** A random UUID's form, for any 16 bytes. */
export function uuidOf(bytes: Uint8Array): string {
  return bytesToHex(bytes).replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, "$1-$2-4$3-8$4-$5");
}

/** There is one win for a seat, and one rollback of anything, so their ids can be worked out and never differ. */
const derivedId = (...parts: string[]): string => uuidOf(sha256(utf8ToBytes(JSON.stringify(parts))));
export const winIdOf = (playerId: string, roundId: string): string => derivedId("win", playerId, roundId);
export const rollbackIdOf = (id: string): string => derivedId("rollback", id);

/** What a command takes from the casino, and whether that replaces the round's earlier bets. A rollback is whole. */
function takingOf(command: RoundCommand, held: number, standing: number): { amount: number; replaces: boolean } {
  if (command.type === "raise") return { amount: command.amount, replaces: false };
  if (command.type === "void") return { amount: command.paid ?? 0, replaces: false };
  if (command.type !== "open" || command.total === held || isFree(command)) return { amount: 0, replaces: false };
  const replaces = command.total < held || standing >= MAX_OPENING_BETS;
  return { amount: replaces ? command.total : command.total - held, replaces };
}

type Terms = Pick<
  PlatformTransaction,
  "type" | "platform" | "currency" | "roundId" | "game" | "subPartner" | "freeRounds"
>;

/** Each waits for the one before it. */
function rollbacks(
  terms: Terms,
  undone: (StandingBet & { undoes?: "win" })[],
  closesRound: boolean,
): PlatformTransaction[] {
  return undone.map(({ id, undoes = "bet" as const, ...bet }, place) => {
    const before = undone[place - 1];
    const after = before ? rollbackIdOf(before.id) : undoes === "win" && id;
    const last = closesRound && place === undone.length - 1;
    return {
      ...terms,
      ...bet,
      kind: "rollback",
      id: rollbackIdOf(id),
      refersTo: id,
      undoes,
      closesRound: last,
      ...(after && { after }),
    };
  });
}

/** What gives money back to the casino. */
function returnsOf(terms: Terms, command: RoundCommand, bets: StandingBet[], playerId: string): PlatformTransaction[] {
  if (command.type === "open" || command.type === "raise") return [];
  const { id: refersTo, launch } = present(bets[0], `a standing bet of round ${command.roundId}`);
  const id = winIdOf(playerId, command.roundId);
  if (command.type === "settle")
    return [{ ...terms, kind: "win", id, amount: command.paid, launch, refersTo, closesRound: true, bets }];
  const paid = command.type === "void" ? command.paid : null;
  return rollbacks(terms, paid === null ? bets : [{ id, amount: paid, launch, undoes: "win" }, ...bets], true);
}

function checkCover(command: RoundCommand, held: number, balance: number | undefined): Refusal | null {
  if (command.type !== "open" || isFree(command) || balance === undefined || balance + held >= command.cover)
    return null;
  const [needed, available] = [command.cover, balance + held];
  return refuse(
    "insufficient-funds",
    `This needs ${needed} to cover the bets to come, and the balance has ${available}. Deposit more or ask for less.`,
    { needed, available },
  );
}

const grantOf = ({ grants }: Wallet, command: AccountCommand): Grant | undefined =>
  isFree(command) ? grants?.[command.freeRound] : undefined;

const releaseIdOf = (playerId: string, { id }: Grant): string => derivedId("free-rounds", playerId, id);

/** The void of a round whose win went to the casino within its grant's sum. A person has to settle that. */
function claimBack(terms: Terms, grant: Grant, amount: number, playerId: string): PlatformTransaction[] {
  const id = rollbackIdOf(winIdOf(playerId, terms.roundId));
  const undone = { refersTo: releaseIdOf(playerId, grant), undoes: "win", amount } as const;
  const freeRounds = { reference: grant.reference, held: true } as const;
  return [{ ...terms, ...undone, kind: "rollback", id, launch: "", closesRound: true, freeRounds }];
}

const withOrigin = (events: AccountEvent[], origin: Pick<Terms, "platform" | "subPartner">): AccountEvent[] =>
  events.map((event) => (event.type === "booked" || endsFreeRound(event) ? { ...event, ...origin } : event));

function decideInRound(
  state: Account,
  currency: Currency,
  command: RoundCommand,
  context: PlatformContext,
): AccountEvent[] | Refusal {
  const { roundId, game, pocket } = command;
  const [wallet, platform] = [walletOf(state, currency), present(state.platform, "the platform")];
  const { staked: held = 0, bets = context.settledBets ?? [] } = wallet.open[roundId] ?? {};
  const { amount, replaces } = takingOf(command, held, bets.length);
  const grant = grantOf(wallet, command);
  const isBet = grant ? command.type === "open" : amount > 0 && command.type !== "void";
  if (isBet && !context.nextBet) return PLATFORM_WALLET;

  const taken = book(wallet, currency, [{ entry: "platform-in", amount, from: "outside", to: pocket, roundId }]);
  const funded = { ...state, wallets: { ...state.wallets, [currency]: { ...wallet, ...taken.map(fundsAfter)[0] } } };
  const decided = decideAccount(
    funded,
    currency,
    command.type === "open" ? { ...command, cover: command.total } : command,
    context,
  );
  if (isRefusal(decided)) return decided;
  const short = checkCover(command, held, context.balance);
  if (short) return short;
  const events = [...taken, ...decided];
  const funds =
    events
      .filter((event) => event.type === "booked")
      .map(fundsAfter)
      .at(-1) ?? wallet;
  events.push(
    ...book(funds, currency, [{ entry: "platform-out", amount: funds[pocket], from: pocket, to: "outside", roundId }]),
  );

  // A round stays with the casino that it began at, even if its player comes back through another.
  const { subPartner } = bets[0] ?? context;
  const origin = { platform, ...(subPartner && { subPartner }) };
  const free = grant && { freeRounds: { reference: grant.reference } };
  const terms = { type: "platform-transaction", ...origin, ...free, currency, roundId, game } as const;
  const back = replaces
    ? rollbacks(terms, bets, false)
    : grant?.released
      ? claimBack(terms, grant, amount, context.playerId)
      : returnsOf(terms, command, bets, context.playerId);
  const sent = back.reduce((sum, each) => sum + (each.undoes === "win" ? 0 : each.amount), 0);
  invariant(sent === funds[pocket], `Round ${roundId} leaves ${funds[pocket]} for the casino, and would send ${sent}`);
  const bet =
    isBet && context.nextBet
      ? [{ ...terms, ...context.nextBet, kind: "bet" as const, amount, closesRound: false }]
      : [];
  return [...withOrigin(events, origin), ...bet, ...back];
}

/** Books the held winnings of a grant that has just ended, and sends them, even if they are nothing. */
function release(state: Account, event: AccountEvent, playerId: string): AccountEvent[] {
  if (event.type !== "free-rounds-ended" || !event.grant.released) return [];
  const { currency, grant } = event;
  const wallet = walletOf(state, currency);
  if (wallet.grants?.[grant.id]?.released) return [];
  const [platform, { game, reference, won: amount }] = [present(state.platform, "the platform"), grant];
  const entries = book(wallet, currency, [
    { entry: "free-win", amount, from: "house", to: "balance", game, platform },
    { entry: "platform-out", amount, from: "balance", to: "outside", platform },
  ]);
  const whole = { id: releaseIdOf(playerId, grant), roundId: "", launch: "", closesRound: true };
  const freeRounds = { reference, held: true } as const;
  return [
    ...entries,
    { type: "platform-transaction", kind: "win", ...whole, platform, currency, game, amount, freeRounds },
  ];
}

export function decideOnPlatform(
  state: Account,
  currency: Currency,
  command: AccountCommand,
  context: PlatformContext,
): AccountEvent[] | Refusal {
  const events = decide(state, currency, command, context);
  return isRefusal(events)
    ? events
    : [...events, ...events.flatMap((event) => release(state, event, context.playerId))];
}

function decide(
  state: Account,
  currency: Currency,
  command: AccountCommand,
  context: PlatformContext,
): AccountEvent[] | Refusal {
  const grant = grantOf(walletOf(state, currency), command);
  if (grant && isHolding(grant)) {
    const events = decideAccount(state, currency, command, context);
    return isRefusal(events) ? events : withOrigin(events, { platform: present(state.platform, "the platform") });
  }
  if ("pocket" in command) return decideInRound(state, currency, command, context);
  if ("reference" in command) return PLATFORM_WALLET;
  return command.type === "coinsIn" || command.type === "coinsOut"
    ? []
    : decideAccount(state, currency, command, context);
}

/** Makes the wallet for a casino's player, unless it is there. */
export function openOnPlatform(
  state: Account,
  currency: Currency,
  platform: string,
  context: AccountContext,
): AccountEvent[] | Refusal {
  if (state.platform !== platform && hasWallet(state)) {
    return refuse(
      "platform-wallet",
      "A transfer wallet already has this player's id, and stays one. Launch them under another `user`.",
    );
  }
  if (walletOf(state, currency).decimals !== undefined) return [];
  const refusal = checkCurrency(state, currency, context);
  if (refusal) return refusal;
  const { decimals } = present(context.currencies?.[currency], `the decimals of ${currency}`);
  return [{ type: "wallet-opened", currency, decimals, platform }];
}
