import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { rtpReport } from "../../domain/books/monitor.ts";
import { mergeTallies, talliesOf } from "../../domain/books/tally.ts";
import { BUILT_IN_GAMES } from "../../domain/games/built-in.ts";
import { deucesWildFigures } from "../../domain/games/deuces-wild/odds/figures.ts";
import { paysPerCoin } from "../../domain/games/deuces-wild/odds/holds.ts";
import { deucesWildRules } from "../../domain/games/deuces-wild/rules.ts";
import { simulateDeucesWild } from "../../domain/games/deuces-wild/self-play.ts";
import { holdemFigures } from "../../domain/games/holdem-bonus/odds/figures.ts";
import { holdemRules } from "../../domain/games/holdem-bonus/rules.ts";

const MACHINE = { game: "deuces-wild", bet: "main", rulesVersion: "standard-v1", shared: false, coins: 5 };
const BONUS = { game: "holdem-bonus", bet: "bonus", rulesVersion: "multiplayer-v1", shared: true, coins: null };
const MAIN = { game: "holdem-bonus", bet: "main", rulesVersion: "heads-up-v1", shared: false, coins: null };

/** `rounds` at one stake, which brought the players `net` in all. */
function tally(key, rounds, unit, net, stakedPerUnit = 1) {
  const [units, staked] = [rounds * unit, rounds * unit * stakedPerUnit];
  const unitsSquared = String(BigInt(rounds) * BigInt(unit) ** 2n);
  return { ...key, rounds, staked, paid: staked + Math.round(net), units, unitsSquared, mostUnits: unit };
}

const returning = (key, rounds, unit, actual, stakedPerUnit) =>
  tally(key, rounds, unit, (actual - 1) * rounds * unit, stakedPerUnit);
const lineOf = (...tallies) => rtpReport(BUILT_IN_GAMES, tallies)[0];

function randomFrom(seed) {
  let state = seed;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

/** Draws each round's prize by the game's exact frequencies, far faster than dealing it. */
function play(key, prizes, rounds, unit, random) {
  let paid = 0;
  for (let round = 0; round < rounds; round++) {
    let [luck, prize] = [random(), prizes.length - 1];
    for (; prize > 0 && luck >= prizes[prize].chance; prize--) luck -= prizes[prize].chance;
    paid += prizes[prize].pay * unit;
  }
  return tally(key, rounds, unit, paid - rounds * unit);
}

function machinePrizes(changes = {}) {
  const pays = paysPerCoin(deucesWildRules("standard-v1"), 5);
  const frequencies = Object.entries(deucesWildFigures("standard-v1", 5).frequencies);
  return frequencies.map(([category, chance], line) => ({ chance, pay: changes[category] ?? pays[line] }));
}

function bonusPrizes(changes = {}) {
  const odds = { ...holdemRules("multiplayer-v1").bonusOdds, nothing: -1, ...changes };
  const frequencies = Object.entries(holdemFigures("multiplayer-v1").bonus.frequencies);
  return frequencies.map(([line, chance]) => ({ chance, pay: odds[line] + 1 }));
}

describe("an honest game", () => {
  it.each([
    ["Deuces Wild", MACHINE, machinePrizes()],
    ["the bonus", BONUS, bonusPrizes()],
  ])("of %s raises no alarm at any size or mix of stakes", (_, key, prizes) => {
    const random = randomFrom(20_240_229);
    const statuses = new Set();
    for (const [reports, rounds] of [
      [2_000, 10],
      [1_000, 1_000],
      [40, 30_000],
      [2, 1_000_000],
    ]) {
      for (let report = 0; report < reports; report++) {
        statuses.add(
          lineOf(play(key, prizes, rounds, 125, random), play(key, prizes, rounds / 10, 2_500, random)).status,
        );
      }
    }
    expect([...statuses].sort()).toEqual(["ok", "too-few-rounds"]);
  });

  it.each([1, 100, 10_000, 1_000_000])("may pay its top prize at the top stake, after %i small rounds", (rounds) => {
    const royal = lineOf(returning(MACHINE, rounds, 125, 0.989), returning(MACHINE, 1, 2_500, 800));
    const aces = lineOf(returning(BONUS, rounds, 100, 0.915), returning(BONUS, 1, 2_500, 1_001));
    expect([royal.breach, aces.breach]).toEqual([false, false]);
  });
});

describe("a faulty game", () => {
  it("is flagged when four of a kind pays 5 where the table says 4", () => {
    const line = lineOf(play(MACHINE, machinePrizes({ "four-of-a-kind": 5 }), 1_000_000, 125, randomFrom(7)));
    expect(line).toMatchObject({ status: "overpaying", breach: true });
  });

  it.each([
    ["overpaying", 5],
    ["underpaying", 2],
  ])("is flagged as %s when the bonus pays a low pair %i to 1", (status, odds) => {
    const line = lineOf(play(BONUS, bonusPrizes({ "low-pair": odds }), 1_000_000, 100, randomFrom(7)));
    expect(line).toMatchObject({ status, breach: true });
  });

  it("is flagged however small the sample, when no luck could explain it", () => {
    expect(lineOf(returning(MACHINE, 5, 125, 800)).status).toBe("overpaying");
  });

  it("is flagged on dealt hands that were paid twice, and not on the same hands paid once", () => {
    const playRound = simulateDeucesWild(deucesWildRules("standard-v1"), 1, "monitor");
    const tallies = Array.from({ length: 3_000 }, playRound).flatMap((outcome) =>
      talliesOf({ game: "deuces-wild", rulesVersion: "standard-v1" }, outcome),
    );
    expect(lineOf(...tallies)).toMatchObject({ rounds: 3_000, staked: 75_000, breach: false });
    expect(lineOf(...tallies.map((each) => ({ ...each, paid: 2 * each.paid }))).status).toBe("overpaying");
  });
});

describe("a line of the report", () => {
  it("takes a shortfall in a game of choice for poor play", () => {
    expect(lineOf(returning(MACHINE, 1e6, 125, 0.9))).toMatchObject({ status: "below-best-play", breach: false });
    expect(lineOf(returning(MAIN, 1e6, 200, 0.9, 4))).toMatchObject({ status: "below-best-play", breach: false });
  });

  it("measures the Hold'em main game against the ante", () => {
    expect(lineOf(returning(MAIN, 1e6, 200, 0.98, 4))).toMatchObject({ actual: 0.98, staked: 8e8, status: "ok" });
    expect(lineOf(returning(MAIN, 1e6, 200, 1, 4)).status).toBe("overpaying");
  });

  it("says when there are too few rounds", () => {
    const { status, detail } = lineOf(returning(MAIN, 50, 200, 0.5, 4));
    expect([status, detail]).toEqual(["too-few-rounds", expect.stringContaining("50 rounds are too few")]);
    expect(rtpReport(BUILT_IN_GAMES, [])).toEqual([]);
  });

  it("has a tolerance that nears 4.8 standard errors", () => {
    const standardError = Math.sqrt(holdemFigures("heads-up-v1").variance / 1e8);
    expect(lineOf(returning(MAIN, 1e8, 200, 0.98, 4)).tolerance / standardError).toBeCloseTo(4.8, 2);
  });

  it("allows more when a few large stakes carry the turnover", () => {
    const even = lineOf(returning(MAIN, 100_000, 400, 1, 4));
    const uneven = lineOf(returning(MAIN, 100_000, 200, 1, 4), returning(MAIN, 200, 100_000, 1, 4));
    expect(uneven.units).toBe(even.units);
    expect(uneven.tolerance).toBeGreaterThan(10 * even.tolerance);
  });

  it("weighs the theoretical return by what was staked on each pay table and number of coins", () => {
    const lines = rtpReport(BUILT_IN_GAMES, [
      returning(MACHINE, 10, 300, 1),
      returning({ ...MACHINE, coins: 1 }, 10, 100, 1),
    ]);
    expect(lines.map(({ theoretical }) => theoretical)).toEqual([
      expect.closeTo(0.75 * 0.98913088 + 0.25 * 0.97686359, 7),
    ]);
  });
});

describe("a shared table", () => {
  const SHARED = { ...MAIN, rulesVersion: "multiplayer-v1", shared: true };
  const seat = (...bets) => ({ bets: bets.map(([type, unit, staked, paid]) => ({ type, unit, staked, paid })) });
  const round = { game: "holdem-bonus", rulesVersion: "multiplayer-v1" };

  it("counts a round once, with all its seats' stakes", () => {
    const seats = [seat(["main", 200, 600, 1_000], ["bonus", 100, 100, 0]), seat(["main", 500, 500, 0])];
    expect(talliesOf(round, { shared: true, seats })).toEqual([
      { ...SHARED, rounds: 1, staked: 1_100, paid: 1_000, units: 700, unitsSquared: "490000", mostUnits: 700 },
      { ...BONUS, rounds: 1, staked: 100, paid: 0, units: 100, unitsSquared: "10000", mostUnits: 100 },
    ]);
    expect(talliesOf(round, { shared: true, seats: [seat(["main", 200, 600, null])] })).toEqual([]);
  });

  it("is judged apart, with room for seats that win together and see more cards", () => {
    const lines = rtpReport(BUILT_IN_GAMES, [
      returning(MAIN, 6e6, 200, 1.01, 4),
      returning(SHARED, 1e6, 1_200, 1.01, 4),
    ]);
    expect(lines.map(({ shared, status }) => [shared, status])).toEqual([
      [false, "overpaying"],
      [true, "ok"],
    ]);
    expect(lineOf(returning(SHARED, 1e6, 1_200, 1.06, 4)).status).toBe("overpaying");
  });
});

describe("tallies", () => {
  const anyTally = fc
    .tuple(fc.constantFrom(MACHINE, BONUS, MAIN), fc.integer({ min: 1, max: 1e12 }), fc.nat())
    .map(([key, unit, net]) => tally(key, 1, unit, net));

  it("merge to the same result in any order and grouping, also through JSON", () => {
    const property = fc.property(fc.array(anyTally), fc.array(anyTally), (some, others) => {
      const stored = JSON.parse(JSON.stringify(mergeTallies(others.toReversed())));
      expect(mergeTallies([...stored, ...mergeTallies(some)])).toEqual(mergeTallies([...some, ...others]));
    });
    fc.assert(property, { seed: 5 });
  });

  it("refuse a sum that would be rounded", () => {
    const huge = tally(MAIN, 5_000, 1e12, 0);
    expect(() => mergeTallies([huge, huge])).toThrow("cannot be tallied exactly");
  });
});
