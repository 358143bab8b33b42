import { account } from "../../../domain/account/account.ts";
import { aggregatesOf } from "../../../domain/audit/aggregates.ts";
import { type AnyAggregate, splitStreamName } from "../../../domain/stream.ts";
import { collect, StoreUnavailable } from "../../store/database.ts";
import { checkAccount } from "./check-account.ts";
import { checkRound } from "./check-round.ts";
import { checkVenue, type Wakeups } from "./check-venue.ts";
import type { Integrity } from "./integrity.ts";
import type { StreamCheck } from "./stream-check.ts";

async function checkOtherStream(
  check: StreamCheck,
  aggregate: AnyAggregate,
  features: readonly Integrity[],
): Promise<void> {
  await collect(check.replay(aggregate));
  for (const feature of features) await feature.checkOtherStream?.(check);
}

/** Checks one stream of any kind, and leaves what it finds in `check`. */
export async function checkStream(check: StreamCheck, features: readonly Integrity[], wakeups: Wakeups): Promise<void> {
  const { stream, games } = check;
  const { kind, id } = splitStreamName(stream);
  const aggregate = aggregatesOf(games).find((each) => each.kind === kind);
  const game = aggregate?.role && games.ofStream(stream, aggregate.role);
  try {
    if (!aggregate) check.report(`${stream} is of no kind that this release knows`);
    else if (aggregate === account) await checkAccount(check, id, features);
    else if (!game) await checkOtherStream(check, aggregate, features);
    else if (aggregate === game.round) await checkRound(check, game, id);
    else await checkVenue(check, game, id, features, wakeups);
  } catch (error) {
    if (error instanceof StoreUnavailable) throw error;
    check.report(`${stream} cannot be checked to its end: ${(error as Error).message}`);
  }
}
