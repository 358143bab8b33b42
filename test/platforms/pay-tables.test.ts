import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { deucesWildFigures } from "../../domain/games/deuces-wild/odds/figures.ts";
import { verifyEvidence } from "../../domain/index.ts";
import { parseConfig } from "../../functions/setup.ts";
import { drawWinningHand, startCasino } from "./casino.ts";

const FULL_PAY = {
  "natural-royal-flush": 250,
  "four-deuces": 200,
  "wild-royal-flush": 25,
  "five-of-a-kind": 15,
  "straight-flush": 9,
  "four-of-a-kind": 5,
  "full-house": 3,
  flush: 2,
  straight: 2,
  "three-of-a-kind": 1,
  royalAtMaxCoins: 800,
};
/** Every line differs from the standard table's. */
const DOUBLE = Object.fromEntries(Object.entries(FULL_PAY).map(([line, pay]) => [line, 2 * pay]));
const VERSION = "house:1600-500-400-50-30-18-10-6-4-4-2";

let casino;
beforeAll(async () => {
  casino = await startCasino({ acme: { payTables: { house: DOUBLE }, payTable: "house", allowUnusualReturn: true } });
});
afterAll(() => casino.stop());

describe("a pay table in the config", () => {
  it("has its exact return worked out: twice the pays of a known table return twice as much", async () => {
    const [, offer] = (await (await casino.launch()).get("/games")).games;
    expect(offer.rulesVersion).toBe(VERSION);
    for (const { coins, return: found } of offer.returns)
      expect(found).toBeCloseTo(2 * deucesWildFigures("full-pay-v1", coins).return, 12);
  });

  it("pays one casino's players, and is verified and reported with no config", async () => {
    const player = await casino.launch();
    const { round } = await drawWinningHand(casino, player);
    expect([round.rulesVersion, round.paid]).toEqual([VERSION, 25 * DOUBLE[round.category]]);
    expect(verifyEvidence(await player.get(`/rounds/${round.id}/evidence`)).ok).toBe(true);

    const linesOf = async (server, query = "") =>
      (await server.staff.get(`/admin/reports/games?currency=EUR&from=2027-03-10&to=2027-03-10${query}`)).lines
        .filter(({ game }) => game === "deuces-wild")
        .map(({ rulesVersion, status }) => [rulesVersion, status]);
    expect(await linesOf(casino)).toEqual([
      [VERSION, "offered"],
      ["standard-v1", "offered"],
    ]);
    expect(await linesOf(casino, "&platform=other")).toEqual([["standard-v1", "offered"]]);

    // The same name with other pays is another version, and leaves the first as it was.
    const acme = { ...casino.settings.platforms.acme, payTables: { house: { ...DOUBLE, royalAtMaxCoins: 500 } } };
    const later = await casino.another({ ...casino.settings, platforms: { ...casino.settings.platforms, acme } });
    expect((await linesOf(later, "&platform=acme")).slice(0, 2)).toEqual([
      [VERSION, "retired"],
      [VERSION.replace("1600", "500"), "offered"],
    ]);
  });

  it.each([
    [{ payTables: { house: DOUBLE }, payTable: "house" }, /payTable: house returns 199\.\d\d%.*allowUnusualReturn/],
    [{ payTables: { house: DOUBLE }, payTable: "hose" }, /payTable: must be one of standard-v1, .*house/],
    [{ payTable: "constructor" }, "payTable: must be one of"],
    [{ payTables: { "standard-v1": DOUBLE } }, "payTables.standard-v1: is a built-in"],
    [{ payTables: { house: { ...DOUBLE, flush: undefined } } }, "payTables.house.flush: "],
    [{ payTables: { house: { ...DOUBLE, flush: 2.5 } } }, "payTables.house.flush: "],
    [{ payTables: { house: { ...DOUBLE, flush: 7 } } }, "payTables.house.flush: must not pay more"],
    [{ payTables: { house: { ...DOUBLE, royalAtMaxCoins: 2001 } } }, "payTables.house.royalAtMaxCoins: "],
  ])("is refused with the field's name (%#)", (config, message) => {
    expect(() => parseConfig(config)).toThrow(message);
  });
});
