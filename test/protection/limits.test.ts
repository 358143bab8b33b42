import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { desk, HOUR } from "./desk.ts";

const PERIODS = ["day", "week", "month"];
const left = (player) => player.limits().map(({ remaining }) => remaining);

describe("a limit", () => {
  it("counts what has already happened in its period, and can be met exactly", () => {
    const player = desk();
    player.deposit(600);
    player.limit("deposit", "day", 1000);
    expect(player.deposit(401).facts).toMatchObject({ remaining: 400, needed: 401 });
    expect(player.deposit(400)).toBeNull();
  });

  it("is not given back by a withdrawal, nor used by an adjustment", () => {
    const player = desk();
    player.limit("deposit", "day", 1000);
    player.limit("loss", "day", 500);
    player.deposit(1000);
    player.send({ type: "withdraw", amount: 1000, reference: "w" });
    expect(player.send({ type: "adjust", amount: 9000, reference: "a", reason: "goodwill" })).toBeNull();
    expect(left(player)).toEqual([0, 500]);
  });

  it("sets wins against losses, and not against wagers", () => {
    const player = desk();
    player.limit("loss", "day", 1000);
    player.limit("wager", "day", 5000);
    player.play(800, 0);
    player.play(200, 1500);
    expect(player.limits()).toMatchObject([
      { kind: "loss", used: -500, remaining: 1500 },
      { kind: "wager", used: 1000, remaining: 4000 },
    ]);
  });

  it("holds the most of every other open round, and not of the bet being changed", () => {
    const player = desk();
    player.limit("wager", "day", 1000);
    player.bet("a", 100, 500);
    expect(player.bet("b", 101, 505).facts).toMatchObject({ reserved: 500, remaining: 500 });
    expect(player.bet("a", 200, 1000)).toBeNull();
    player.refund("a", 200);
    expect(left(player)).toEqual([1000]);
  });

  it("names the one that leaves least, and of equals the one that resets last", () => {
    const player = desk();
    player.limit("wager", "day", 300);
    player.limit("loss", "week", 300);
    player.limit("wager", "month", 400);
    expect(player.bet("a", 500).facts).toMatchObject({ kind: "loss", resetsAt: "2027-03-15T00:00:00.000Z" });
  });

  it("is the stricter of the player's and the operator's, and neither can lift the other's", () => {
    const player = desk();
    player.limit("wager", "day", 500, "operator");
    player.limit("wager", "day", 900);
    player.limit("wager", "day", null);
    player.context.at += 25 * HOUR;
    expect(player.limits()).toMatchObject([{ amount: 500, setBy: "operator", player: { amount: null } }]);
    player.limit("wager", "day", 200);
    player.limit("wager", "day", null, "operator");
    player.context.at += 25 * HOUR;
    expect(player.limits()).toMatchObject([{ amount: 200, setBy: "player", operator: { amount: null } }]);
  });
});

describe("changing a limit of 500", () => {
  it.each([
    // changes as [hour, amount], then [hour, amount in force]
    ["tightens at once", [[0, 100]], [[0, 100]]],
    [
      "loosens after 24 hours",
      [[0, 900]],
      [
        [23.999, 500],
        [24, 900],
      ],
    ],
    [
      "lifts after 24 hours",
      [[0, null]],
      [
        [23.999, 500],
        [24, null],
      ],
    ],
    [
      "drops a waiting loosening when tightened",
      [
        [0, 900],
        [1, 400],
      ],
      [
        [1, 400],
        [48, 400],
      ],
    ],
    [
      "drops it when set as it stands",
      [
        [0, 900],
        [1, 500],
      ],
      [[48, 500]],
    ],
    [
      "starts the wait again for another amount",
      [
        [0, 900],
        [20, 2000],
      ],
      [
        [43, 500],
        [44, 2000],
      ],
    ],
    [
      "keeps the wait for the same amount",
      [
        [0, 900],
        [20, 900],
      ],
      [[24, 900]],
    ],
    [
      "judges a change by a loosening that has come due",
      [
        [0, 900],
        [30, 700],
      ],
      [[30, 700]],
    ],
    [
      "sets a lifted limit at once",
      [
        [0, null],
        [30, 5000],
      ],
      [[30, 5000]],
    ],
  ])("%s", (_name, changes, expected) => {
    const player = desk();
    const start = player.context.at;
    player.limit("deposit", "month", 500);
    for (const [hour, amount] of changes) {
      player.context.at = start + hour * HOUR;
      player.limit("deposit", "month", amount);
    }
    for (const [hour, amount] of expected) {
      player.context.at = start + hour * HOUR;
      expect(player.limits()[0]?.amount ?? null).toBe(amount);
    }
  });
});

describe("periods", () => {
  it.each([
    ["Europe/Malta", "day", "2027-03-28T10:00:00Z", "2027-03-28T22:00:00.000Z"],
    ["Europe/Malta", "day", "2027-10-30T22:00:00Z", "2027-10-31T23:00:00.000Z"],
    ["Europe/Malta", "week", "2027-03-21T23:00:00Z", "2027-03-28T22:00:00.000Z"],
    ["America/New_York", "week", "2027-03-15T03:00:00Z", "2027-03-15T04:00:00.000Z"],
    ["Pacific/Auckland", "month", "2027-12-15T00:00:00Z", "2027-12-31T11:00:00.000Z"],
    ["Asia/Kolkata", "month", "2028-01-31T18:30:00Z", "2028-02-29T18:30:00.000Z"],
    ["UTC", "week", "2027-12-29T00:00:00Z", "2028-01-03T00:00:00.000Z"],
  ])("in %s, the %s of %s ends at %s", (reportTimeZone, period, start, resetsAt) => {
    const player = desk({ start, reportTimeZone });
    player.limit("deposit", period, 100);
    player.deposit(100);
    player.context.at = Date.parse(resetsAt) - 1;
    expect(player.deposit(1).facts.resetsAt).toBe(resetsAt);
    player.goTo(resetsAt);
    expect(player.deposit(100)).toBeNull();
  });

  it("hold a round that is open at midnight in the new day", () => {
    const player = desk({ start: "2027-03-10T23:59:00Z" });
    player.limit("wager", "day", 1000);
    player.bet("a", 200, 1000);
    player.goTo("2027-03-11T00:01:00Z");
    expect(left(player)).toEqual([0]);
    player.settle("a", 200, 0);
    expect(left(player)).toEqual([800]);
  });

  it("count a seat that is paid after midnight on the day that its round was settled", () => {
    const player = desk({ start: "2027-03-10T23:59:00Z" });
    for (const period of PERIODS) player.limit("loss", period, 1000);
    player.bet("a", 200);
    const settledAt = player.context.at;
    player.goTo("2027-03-11T00:01:00Z");
    player.settle("a", 200, 0, { settledAt });
    expect(left(player)).toEqual([1000, 800, 800]);
    player.void({ roundId: "a", staked: 200, paid: 0, settledAt });
    expect(left(player)).toEqual([1000, 1000, 1000]);
  });

  it("give nothing back when the time zone is moved west", () => {
    const player = desk({ start: "2027-03-10T01:00:00Z" });
    player.limit("deposit", "day", 100);
    player.deposit(60);
    player.context.reportTimeZone = "America/New_York";
    player.deposit(40);
    expect(left(player)).toEqual([0]);
  });
});

it("counts any history of deposits, rounds and voids as adding up the rounds that stand does", () => {
  const zone = "Europe/Malta";
  const local = new Intl.DateTimeFormat("sv", { timeZone: zone });
  const names = {
    day: (at) => local.format(at),
    week: (at) => Math.floor((Date.parse(local.format(at)) / (24 * HOUR) + 3) / 7),
    month: (at) => local.format(at).slice(0, 7),
  };
  const step = fc.record({
    hours: fc.constantFrom(0, 1, 7, 23, 100, 400),
    act: fc.constantFrom("deposit", "play", "void"),
    amount: fc.integer({ min: 1, max: 999 }),
    paid: fc.nat(2000),
  });
  const history = fc.property(fc.array(step, { minLength: 10, maxLength: 25 }), (steps) => {
    const player = desk({ reportTimeZone: zone });
    const [deposits, rounds] = [[], []];
    for (const { hours, act, amount, paid } of steps) {
      player.context.at += hours * HOUR;
      if (act === "deposit") deposits.push({ amount, at: player.context.at, refusal: player.deposit(amount) });
      else if (act === "play") rounds.push(player.play(amount, paid));
      else if (rounds.length > 0) player.void(rounds.splice(amount % rounds.length, 1)[0]);
    }
    const counted = {
      deposit: deposits.map(({ at, amount }) => [at, amount]),
      loss: rounds.map(({ settledAt, staked, paid }) => [settledAt, staked - paid]),
      wager: rounds.map(({ settledAt, staked }) => [settledAt, staked]),
    };
    for (const kind of Object.keys(counted)) for (const period of PERIODS) player.limit(kind, period, 10 ** 6);
    expect(player.limits()).toHaveLength(9);
    for (const { kind, period, used } of player.limits()) {
      const within = counted[kind].filter(([at]) => names[period](at) === names[period](player.context.at));
      expect(used).toBe(within.reduce((sum, [, amount]) => sum + amount, 0));
    }
  });
  fc.assert(history, { numRuns: 100, seed: 1 });
});

it("stores no more after two years than after a week, but for the digits", () => {
  const player = desk();
  const shapeAfter = (days) => {
    for (let day = 0; day < days; day++) {
      player.context.at += 24 * HOUR;
      player.limit("wager", "day", 1000 + day);
      player.deposit(100);
      player.void(player.play(100, 50));
      player.play(100, 50);
    }
    return JSON.stringify(player.wallet()).replace(/\d+/g, "0");
  };
  const week = shapeAfter(7);
  expect(shapeAfter(2 * 365)).toBe(week);
});
