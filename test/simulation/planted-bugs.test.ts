import { afterAll, afterEach, beforeAll, expect, it, onTestFinished, vi } from "vitest";
import { deucesWildRules } from "../../domain/games/deuces-wild/rules.ts";
import { holdem } from "../../domain/games/holdem-bonus/entry.ts";
import { packagesOf } from "../../functions/setup.ts";
import { cardsFor } from "../support/oracle.ts";
import { gamePackages } from "./games.ts";
import { PLANTED_BUGS } from "./planted-bugs.ts";
import { playBlackjack, playDeucesWild, playHeadsUp, playShared } from "./players.ts";
import { simulate } from "./simulate.ts";
import { openStage } from "./stage.ts";

const MAX_SEEDS = 12;
let stage;

beforeAll(async () => {
  stage = await openStage();
});
afterEach(() => vi.restoreAllMocks());
afterAll(() => stage.close());

/** Any change to the product changes what a seed does, so no test counts on one seed to meet its bug. */
async function invariantsBroken(wanted, bug) {
  const broken = [];
  for (let seed = 1; seed <= MAX_SEEDS && !broken.includes(wanted); seed++) {
    const { violations } = await simulate(stage, { seed, commands: 100, bug, withCasinos: bug.withCasinos ?? false });
    broken.push(...violations.map(({ invariant }) => invariant));
  }
  return broken;
}

it.each(Object.entries(PLANTED_BUGS))("notices when %s", async (_, bug) => {
  expect(await invariantsBroken(bug.caughtBy, bug)).toContain(bug.caughtBy);
});

it("notices when the dealer's cards are stored before the end", async () => {
  const { decide } = holdem;
  const dealt = ({ type }) => type === "cards-dealt";
  vi.spyOn(holdem, "decide").mockImplementation((scene, wallet, command, context) => {
    const step = decide(scene, wallet, command, context);
    if (!scene.round || !step.round?.some(dealt)) return step;
    const clientSeeds = [step.round[0].clientSeed];
    const { dealer } = cardsFor({ serverSeed: context.unseal(scene.round.seed), clientSeeds });
    return { ...step, round: step.round.map((event) => (dealt(event) ? { ...event, private: { dealer } } : event)) };
  });
  expect(await invariantsBroken("secrecy", { plays: playHeadsUp })).toContain("secrecy");
});

it("notices when a win is paid too high, though every record agrees with it", async () => {
  const { pays } = deucesWildRules("standard-v1");
  const fair = [...pays];
  Object.assign(
    pays,
    fair.map((coins) => coins + 1),
  );
  onTestFinished(() => void Object.assign(pays, fair));
  expect(await invariantsBroken("money", { plays: playDeucesWild })).toContain("money");
});

it("notices when a player is shown the cards of the next seat", async () => {
  const { evolve } = holdem.round;
  const passedOn = ({ seats }) => seats.map((seat, place) => ({ ...seat, cards: seats.at(place - 1).cards }));
  vi.spyOn(holdem.round, "evolve").mockImplementation((state, event, stamp) => {
    const round = evolve(state, event, stamp);
    return event.type === "cards-dealt" ? { ...round, seats: passedOn(round) } : round;
  });
  expect(await invariantsBroken("secrecy", { plays: playShared })).toContain("secrecy");
});

it("notices when a packaged game pays a cent too much", async () => {
  const [{ rules }] = packagesOf({ gamePackages }).map(({ definition }) => definition);
  const { payout } = rules;
  vi.spyOn(rules, "payout").mockImplementation((table) => payout(table) && payout(table) + 1);
  expect(await invariantsBroken("money", { plays: playBlackjack })).toContain("money");
});

it("notices when a shared table deals without a withheld seed", async () => {
  const { onDeadline } = holdem;
  vi.spyOn(holdem, "onDeadline").mockImplementation(({ round, ...scene }, context) => {
    const seats = round?.seats.map((seat) => ({ ...seat, seedHash: null }));
    return onDeadline({ ...scene, round: round && { ...round, seats } }, context);
  });
  expect(await invariantsBroken("seeds", { plays: playShared, weather: { withhold: 1 } })).toContain("seeds");
});
