import type { Round } from "../../../client/index.ts";
import { commitmentOf, shuffle } from "../../../domain/fairness/shuffle.ts";
import { GAMES } from "../../games/registry.ts";
import type { SeedRecord } from "../../play/seeds.ts";
import type { NameIn } from "../../words/catalogue.ts";

/** A claim is left out where the round gives nothing to check it by. */
type Findings = Partial<Record<NameIn<"claim">, boolean>>;

/** Shuffles, deals and pays a finished round again, taking nothing from the server but its seeds and the choices made. */
export function checkRound(round: Round, records: readonly SeedRecord[]): Findings {
  const { commitment, clientSeeds, serverSeed } = round.fairness;
  if (!serverSeed || !/^[0-9a-f]{64}$/.test(serverSeed)) return { commitment: false };
  const game = GAMES[round.game];
  const ownSeed = clientSeeds[game.seatsOf(round).findIndex(({ you }) => you)];
  // Either half finds the record, so that a server which changed the other half is caught.
  const record =
    ownSeed === undefined
      ? undefined
      : (records.find(({ seed }) => seed === ownSeed) ?? records.find((each) => each.commitment === commitment));
  return {
    commitment: commitmentOf(serverSeed) === commitment,
    ...(record && { seed: record.seed === ownSeed && record.commitment === commitment }),
    ...game.check(round, shuffle(serverSeed, clientSeeds)),
  };
}
