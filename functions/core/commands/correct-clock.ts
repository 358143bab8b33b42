import { account } from "../../../domain/account/account.ts";
import { restoreTime } from "../../../domain/account/restore-time.ts";
import { isAhead } from "../../../domain/clock.ts";
import { present } from "../../../domain/invariant.ts";
import { isLive, isoTime, type Round } from "../../../domain/round.ts";
import { loadStream, versionAt } from "../../store/streams.ts";
import { raiseAlarm } from "../alarms.ts";
import { commit } from "./append.ts";
import { type Stream, UnitOfWork } from "./unit-of-work.ts";
import { setWakeup } from "./venue.ts";

/** Adds the correction to streams whose clocks belong together. False if another command has been quicker. */
function correct(unit: UnitOfWork, streams: Stream[]): boolean {
  const from = Math.max(...streams.map(({ head }) => head.at));
  if (!isAhead(from, unit.now())) return false;
  for (const stream of streams) stream.correct(from);
  raiseAlarm(unit.runtime, "ClockWrong", { streams: streams.map(({ name }) => name), datedAt: isoTime(from) });
  return true;
}

/** A venue and its open round are corrected as one, so that they go on agreeing about the deadline. */
async function correctVenue(unit: UnitOfWork, { game, id }: NonNullable<UnitOfWork["venue"]>): Promise<void> {
  const venue = await unit.load(game.venue, id);
  const { open } = game.roundsAt(venue.state);
  const round = open === null ? null : await unit.load(game.round, open);
  if (!correct(unit, round ? [venue, round] : [venue])) return;
  setWakeup(unit, id, null, game.deadline({ venue: venue.state, round: round?.state ?? null }));
}

async function correctAccount(unit: UnitOfWork, playerId: string): Promise<void> {
  const { db, config } = unit.runtime;
  const stream = await unit.load(account, playerId);
  const before = await loadStream(db, account, playerId, await versionAt(db, stream.name, unit.now()));
  const moment = { at: unit.now(), reportTimeZone: config.reportTimeZone };
  if (correct(unit, [stream])) stream.append(restoreTime(stream.state, before.state, stream.head.version + 1, moment));
}

/** Brings a stream that a command found dated in the future back to the present, so that its time spreads no further. */
export async function correctClock({ runtime, misdated, venue }: UnitOfWork): Promise<void> {
  const { aggregate, id, state } = present(misdated, "the misdated stream");
  const unit = new UnitOfWork(runtime, { kind: "system" }, 1);
  unit.dateNow();
  const hasClock = aggregate.role === "venue" || (aggregate.role === "round" && isLive(state as Round));
  if (venue && hasClock) await correctVenue(unit, venue);
  else if (aggregate === account) await correctAccount(unit, id);
  else correct(unit, [await unit.load(aggregate, id)]);
  await commit(unit);
}
