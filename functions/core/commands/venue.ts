import { type Account, account, playsUnder } from "../../../domain/account/account.ts";
import type { Context, PlayableGame } from "../../../domain/games/game.ts";
import type { WalletId } from "../../../domain/money.ts";
import type { Refusal } from "../../../domain/refusal.ts";
import { type Round, roundIdAt } from "../../../domain/round.ts";
import type { Event } from "../../../domain/stream.ts";
import { shardOf } from "../../store/tables.ts";
import type { Keyring } from "../keys/keyring.ts";
import { drawSeed, unseal } from "../keys/sealing.ts";
import { refreshRegistry } from "../registry.ts";
import { settingsFor } from "../settings.ts";
import { putTask } from "./agenda.ts";
import type { Stream, UnitOfWork } from "./unit-of-work.ts";

export type RoundStream = Stream<Round | null, Event>;

/** A table or machine with the rounds that a command concerns. */
export interface LoadedVenue {
  game: PlayableGame;
  venue: Stream;
  /** The unfinished round, if the game needs it to tell the time. */
  open: RoundStream | null;
  /** The round that the command names, else the unfinished one. */
  round: RoundStream | null;
  keys: Keyring;
  /** Set while the game is switched off, or the player's casino suspended. */
  closedToBets?: Refusal | null;
}

/** A command that reaches the gateway this long after its deadline still counts. */
export const GRACE_MS = 1000;

export async function loadVenue(
  unit: UnitOfWork,
  game: PlayableGame,
  venueId: string,
  roundId: string | undefined,
  at: number,
): Promise<LoadedVenue> {
  unit.venue = { game, id: venueId };
  const [venue, named, keys] = await Promise.all([
    unit.load(game.venue, venueId),
    roundId === undefined ? null : unit.load(game.round, roundId),
    unit.runtime.sealingKeys(),
  ]);
  const openId = game.roundToLoad(venue.state, at);
  const [open] = await Promise.all([
    openId === null ? null : unit.load(game.round, openId),
    // Whoever sent the command, a shared table can seat any casino's players.
    venue.head.version > 0 && game.owner(venue.state) === null && refreshRegistry(unit.runtime),
  ]);
  return { game, venue, open, round: named ?? open, keys };
}

/** The wallet behind a private table or machine, and the platform whose settings hold there. */
export type Owner = WalletId & Pick<Account, "platform">;

/** Reads the wallet behind a private table or machine, for a command that its player did not send. */
export async function readOwner(unit: UnitOfWork, { game, venue }: LoadedVenue): Promise<Owner | null> {
  const owner = game.owner(venue.state);
  if (!owner) return null;
  const platform = playsUnder((await unit.read(account, owner.playerId)).state);
  return { ...owner, ...(platform && { platform }) };
}

export function deadlineOf({ game, venue, open }: LoadedVenue): number | null {
  const stillOpen = open?.id === game.roundsAt(venue.state).open;
  return game.deadline({ venue: venue.state, round: open && stillOpen ? open.state : null });
}

export const isOverdue = (deadline: number | null, at: number): boolean =>
  deadline !== null && at > deadline + GRACE_MS;

const HOUR_MS = 3_600_000;

/**
 * A venue with a deadline always has a wakeup at or before it, and the timekeeper renews one that is early. So only
 * a deadline that comes nearer costs a write. Far ones are rounded down, so that an hour's rounds share one item.
 */
export function setWakeup(
  unit: UnitOfWork,
  venueId: string,
  before: number | null,
  after: number | null,
  owner?: string,
): void {
  if (after === null || (before !== null && before <= after)) return;
  const setAt = unit.stamp().at;
  const at = after - setAt > 2 * HOUR_MS ? after - ((after + shardOf(venueId, HOUR_MS)) % HOUR_MS) : after;
  unit.also(putTask(unit.runtime.db, { kind: "alarm", at, venueId, setAt, ...(owner && { owner }) }));
}

/**
 * What a game decides with. A shared table has no `owner`, and plays by the deployment's settings. This fixes the
 * command's time, so every stream that it may write must have been loaded.
 */
export function contextOf(
  unit: UnitOfWork,
  venueId: string,
  keys: Keyring,
  owner: Pick<Owner, "platform"> | null,
): Context {
  const { randomBytes } = unit.runtime;
  const stamp = unit.stamp();
  return {
    ...stamp,
    house: settingsFor(unit.runtime, owner?.platform),
    // A venue's first round has no commitment to be named after, so its id is drawn at random.
    newRoundId: (commitment) =>
      commitment
        ? roundIdAt(venueId, commitment.slice(0, 16))
        : (unit.promisedRoundId ?? roundIdAt(venueId, randomBytes(8).toString("hex"))),
    newSeed: () => drawSeed(keys, stamp.at, randomBytes),
    unseal: (seed) => unseal(keys, seed),
  };
}
