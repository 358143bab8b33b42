import { type Account, account, playsUnder, walletOf } from "../../../domain/account/account.ts";
import { playableGrant } from "../../../domain/account/free-rounds/decide.ts";
import type { WalletView } from "../../../domain/account/view.ts";
import type { Context, PlayableGame } from "../../../domain/games/game.ts";
import { checkEnabled } from "../../../domain/games/switches.ts";
import type { Currency, WalletId } from "../../../domain/money.ts";
import { isRefusal, type Refusal, refuse } from "../../../domain/refusal.ts";
import { NO_SUCH_ROUND, type Round } from "../../../domain/round.ts";
import type { Event } from "../../../domain/stream.ts";
import { checkSession, readWallet } from "../../core/commands/accounts.ts";
import { applyChanges } from "../../core/commands/apply.ts";
import { clockFirst } from "../../core/commands/deadlines.ts";
import { type IdempotencyKey, Prerequisite } from "../../core/commands/execute.ts";
import type { UnitOfWork } from "../../core/commands/unit-of-work.ts";
import { contextOf, type LoadedVenue, loadVenue } from "../../core/commands/venue.ts";
import type { Session } from "../../core/keys/sessions.ts";
import type { Runtime } from "../../core/runtime.ts";
import { isSuspended, offersGame, settingsFor } from "../../core/settings.ts";
import type { Snapshot } from "../../store/streams.ts";
import { keepLateCommand } from "./late-commands.ts";
import { recentSwitches } from "./switches.ts";
import { executeFor } from "./wallets.ts";

/** Where a player's command is addressed. */
export interface Address {
  venueId: string;
  roundId?: string | undefined;
  /** The answer if there is no such shared table. Null for a wallet's own venue, which comes into being on first use. */
  notFound: Refusal | null;
  /** Whether a shared table in this state is open to the player. One that is not is not found either. */
  admits?(venue: unknown): boolean;
}

export interface Play {
  caller: Session;
  idempotencyKey?: IdempotencyKey | undefined;
  /** When the command reached the gateway, which is what the clock judges it by. */
  receivedAt: number;
}

interface GameCommand {
  type: string;
  street?: string;
  freeRound?: string | undefined;
  /** Gives the command further fields once its round is loaded, or has it wait and start again. */
  complete?(round: Snapshot<Round | null>): Promise<object | Prerequisite>;
}

/** What a command left, for its route to show. */
export interface Played<Venue, R> {
  wallet: WalletView;
  venue: Venue;
  venueVersion: number;
  round: Snapshot<R> | null;
}

function checkAddress(
  { game, venue, round }: LoadedVenue,
  { roundId, notFound, admits }: Address,
  wallet: WalletId,
): Refusal | null {
  const isShared = venue.head.version > 0 && game.owner(venue.state) === null;
  const missing = isShared && admits?.(venue.state) !== false ? null : notFound;
  if (roundId === undefined) return missing;
  return !missing && round?.state?.currency === wallet.currency ? null : NO_SUCH_ROUND;
}

const notOffered = (game: string): Refusal =>
  refuse("game-disabled", "This game is not offered to this player. Open rounds can be finished.", { game });

function checkPlatformOpen(runtime: Runtime, platform: string | undefined, game: string): Refusal | null {
  const detail = "This casino's games are suspended. Open rounds can be finished, but take no new or higher bet.";
  return isSuspended(runtime, platform) ? refuse("game-disabled", detail, { game }) : null;
}

/** Gives the command for a free round its grant's stake. Any other is left as it is. */
function atGrantsStake(
  game: PlayableGame,
  command: GameCommand,
  payer: Account,
  currency: Currency,
  { house, at }: Pick<Context, "house" | "at">,
): GameCommand | Refusal {
  if (command.freeRound === undefined) return command;
  const grant = playableGrant(walletOf(payer, currency), command.freeRound, game.id, at);
  if (isRefusal(grant)) return grant;
  const bet = game.freeRounds?.betAt(grant.stake, house, currency);
  return bet ? { ...command, ...bet } : refuse("no-free-round", `The game no longer takes a stake of ${grant.stake}.`);
}

interface Note {
  roundId: string | null;
}

async function plan(
  unit: UnitOfWork,
  { caller, receivedAt }: Play,
  game: PlayableGame,
  address: Address,
  command: GameCommand,
): Promise<Note | Refusal | Prerequisite> {
  const { venueId, roundId } = address;
  // At a shared table dozens of commands read one round. No refusal is given on the first attempt's reads alone.
  unit.loadsMayLag = address.notFound !== null && unit.attempt === 1;
  const [payer, loaded, switches] = await Promise.all([
    // A decision that moves no money does not wait on a busy wallet.
    unit.read(account, caller.playerId),
    loadVenue(unit, game, venueId, roundId, receivedAt),
    // Opening bets are addressed to a table or a machine, never to a round.
    roundId === undefined ? recentSwitches(unit.runtime) : {},
  ]);
  const stop =
    checkSession(payer.state, caller) ?? checkAddress(loaded, address, caller) ?? clockFirst(unit, loaded, receivedAt);
  if (stop) return stop;
  const fields = loaded.round && (await command.complete?.(loaded.round.head));
  if (fields instanceof Prerequisite) return fields;
  const state = { venue: loaded.venue.state, round: loaded.round?.state ?? null };
  const wallet = { playerId: caller.playerId, currency: caller.currency };
  const platform = playsUnder(payer.state);
  const owner = address.notFound ? null : { ...(platform && { platform }) };
  const unoffered = offersGame(settingsFor(unit.runtime, platform), game.id) ? null : notOffered(game.id);
  if (unoffered && roundId === undefined && command.type === "join") return unoffered;
  const context = contextOf(unit, venueId, loaded.keys, owner);
  const staked = atGrantsStake(game, command, payer.state, caller.currency, { house: context.house, at: unit.now() });
  const changes = isRefusal(staked) ? staked : game.decide(state, wallet, { ...staked, ...fields }, context);
  if (isRefusal(changes))
    return changes.refused === "timed-out" ? { ...changes, facts: { roundId: loaded.round?.id } } : changes;
  loaded.closedToBets =
    checkPlatformOpen(unit.runtime, payer.state.platform, game.id) ?? unoffered ?? checkEnabled(switches, game.id);
  return applyChanges(unit, loaded, changes, wallet) ?? { roundId: loaded.round?.id ?? null };
}

/** Carries out a player's command to a table, a machine or a round. */
export async function play<Venue, R extends Round>(
  runtime: Runtime,
  request: Play,
  game: PlayableGame<Venue, Event, R>,
  address: Address,
  command: GameCommand,
): Promise<Played<Venue, R> | Refusal> {
  const { caller, idempotencyKey, receivedAt } = request;
  const outcome = await executeFor<Note, Played<Venue, R>>(runtime, caller, {
    actor: { kind: "player" },
    idempotencyKey,
    plan: (unit) => plan(unit, request, game, address, command),
    async answer(read, { roundId }) {
      const [wallet, venue, round] = await Promise.all([
        readWallet(read, caller),
        read(game.venue, address.venueId),
        roundId === null ? null : read(game.round, roundId),
      ]);
      return { wallet, venue: venue.state, venueVersion: venue.version, round: round as Snapshot<R> | null };
    },
  });
  if (isRefusal(outcome) && outcome.refused === "timed-out") {
    const late = { playerId: caller.playerId, action: command.type, street: command.street, receivedAt };
    await keepLateCommand(runtime.db, String(outcome.facts?.roundId), late).catch((error: Error) =>
      runtime.logger.warn("late command not kept", { error }),
    );
  }
  return outcome;
}
