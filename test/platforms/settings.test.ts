import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { parseConfig } from "../../functions/setup.ts";
import { caller, verdict } from "../support/callers.ts";
import { startCasino } from "./casino.ts";

const ACME = {
  brand: { name: "Acme" },
  frameOrigins: ["https://*.acme.example"],
  games: ["deuces-wild"],
  payTable: "not-so-ugly-v1",
  currencies: {
    BRL: { coinValues: [50, 2500], maxRoundStake: 5000 },
    GOLD: { decimals: 0 },
    FUN: { maxRoundStake: 50 },
  },
  minRoundSeconds: 5,
  abandonSeconds: 60,
  realityCheckMinutes: 30,
  blockedCountries: ["us"],
};
const OTHER = { antePaysFrom: "flush", seatIdleSeconds: 5, currencies: { EUR: { maxRoundStake: 1100 } } };

let casino;
beforeAll(async () => {
  const config = { brand: { name: "Studio" }, frameOrigins: ["https://studio.example"] };
  casino = await startCasino({ config, acme: ACME, other: OTHER });
});
afterAll(() => casino.stop());

const ofAcme = (fields = {}) => casino.launch({ currency: "BRL", ...fields });
const ofOther = () => casino.launch({ platform: "other" });
const deal = (player, bet = {}) => player.tryPost("/deuces-wild/machine/deal", bet);
const draw = (player, { body }) => player.post(`/deuces-wild/rounds/${body.round.id}/draw`, {});
const LAUNCH = { game_code: "deuces-wild", currency: "BRL", user: "anna", token: "the casino's token" };

describe("a platform's own settings", () => {
  it("are in the catalogue for its players' tokens, and for nobody else", async () => {
    expect(await (await ofAcme()).get("/games")).toMatchObject({
      platform: "acme",
      brand: { name: "Acme" },
      games: [{ game: "deuces-wild", rulesVersion: "not-so-ugly-v1", coinValues: [50, 2500] }],
      currencies: ["BRL", "GOLD", "FUN"],
      decimals: { GOLD: 0 },
      maxRoundStake: 5000,
      clocks: { minRoundSeconds: 5 },
      realityCheckMinutes: 30,
      showSessionTime: true,
      showNetResult: true,
    });
    for (const asker of [casino.anyone, casino.staff, await ofOther()]) {
      expect(await asker.get("/games")).toMatchObject({
        brand: { name: "Studio" },
        games: [{ game: "holdem-bonus" }, { rulesVersion: "standard-v1" }],
        clocks: { minRoundSeconds: 0 },
        showNetResult: false,
      });
    }
  });

  it("give the decimals of a wallet that has only a limit so far", async () => {
    const at = `/admin/players/acme:${(await ofAcme()).user}`;
    const limit = { currency: "GOLD", kind: "loss", period: "day", amount: 500, reason: "A test" };
    await casino.staff.post(`${at}/setLimit`, limit);
    const { wallets } = await casino.staff.get(at);
    expect(wallets.find(({ currency }) => currency === "GOLD").decimals).toBe(0);
  });

  it("shape its own rounds, and slow nobody else", async () => {
    const outcomes = [];
    for (const player of [await ofAcme(), await ofOther()]) {
      const { round } = await draw(player, await deal(player));
      outcomes.push([round.rulesVersion, round.coinValue, (await deal(player)).body.code]);
    }
    expect(outcomes).toEqual([
      ["not-so-ugly-v1", 50, "too-fast"],
      ["standard-v1", 25, undefined],
    ]);
  });

  it("hold when the timekeeper finishes a round", async () => {
    const [own, other] = [await ofAcme(), await ofOther()];
    const hands = [(await deal(own)).body.round, (await deal(other)).body.round];
    casino.advance(62);
    await casino.jobs.timekeeper();
    const rounds = await Promise.all(hands.map(({ id }) => casino.staff.get(`/admin/rounds/${id}`)));
    expect(rounds.map(({ round }) => round.status)).toEqual(["settled", "playing"]);
  });

  it("give way to the deployment's at a shared table, as the catalogue says", async () => {
    const player = await ofOther();
    const { table } = await casino.staff.post("/admin/tables", { name: "Salon", currency: "EUR" });
    await player.post(`/holdem/tables/${table.id}/join`);
    const played = [];
    for (const id of ["heads-up", table.id])
      played.push((await player.post(`/holdem/tables/${id}/placeAnte`, { ante: 200 })).round.rulesVersion);
    expect(played).toEqual(["heads-up-flush-v1", "multiplayer-v2"]);
    const { games, clocks } = await player.get("/games");
    expect([games[0].ruleSets.map(({ rulesVersion }) => rulesVersion), clocks.seatIdleSeconds]).toEqual([played, 600]);
  });

  it("cap all that a round could come to stake, before the wallet is asked for any of it", async () => {
    const [own, other] = [await ofAcme(), await ofOther()];
    const ante = (bonus) => other.tryPost("/holdem/tables/heads-up/placeAnte", { ante: 200, bonus });
    expect((await ante(101)).body).toMatchObject({ code: "above-maximum", amount: 1101, maximum: 1100 });
    expect(verdict(await deal(own, { coinValue: 2500, coins: 3 }))).toBe("422 above-maximum");
    expect([...own.transactions(), ...other.transactions()]).toEqual([]);
    expect([await ante(100), await deal(own, { coinValue: 2500, coins: 2 })].map(verdict)).toEqual(["200", "200"]);
  });

  it("list, launch and take bets in its games and currencies alone", async () => {
    const { body } = await casino.ask("/game/list");
    expect(body.map((game) => [game.game_code, game.blocked_countries])).toEqual([["deuces-wild", ["US"]]]);
    const launches = [{ game_code: "holdem-bonus" }, { currency: "EUR" }, { country: "Us" }, { country: "BR" }];
    const answers = await Promise.all(launches.map((fields) => casino.ask("/game/url", { ...LAUNCH, ...fields })));
    expect(answers.map(verdict)).toEqual(["400 invalid-request", "400 invalid-request", "403 forbidden", "200"]);
    expect(verdict(await casino.ask("/game/url", LAUNCH, "other"))).toBe("400 invalid-request");
    const player = await ofAcme();
    expect((await player.tryPost("/holdem/tables/heads-up/placeAnte", { ante: 1000 })).body.code).toBe("game-disabled");
    expect(verdict(await deal(await ofAcme({ currency: "GOLD" })))).toBe("200");
  });

  it("give its demo play the same game, cap and pace", async () => {
    const { body } = await casino.ask("/game/url", { game_code: "deuces-wild", currency: "XXX" });
    const guest = caller(casino.url, new URLSearchParams(new URL(body.url).hash.slice(1)).get("token"));
    expect((await guest.get("/games")).brand).toEqual({ name: "Acme" });
    await guest.post("/deuces-wild/machine/insertCoins", { amount: 100 });
    expect(verdict(await deal(guest, { coins: 3 }))).toBe("422 above-maximum");
    const { round } = await draw(guest, await deal(guest));
    expect(round).toMatchObject({ currency: "FUN", rulesVersion: "not-so-ugly-v1" });
    expect((await deal(guest)).body.code).toBe("too-fast");
    expect((await guest.get("/protection")).protection.minRoundSeconds).toBe(5);
  });

  it("let only its own sites frame the page that its launches open", async () => {
    const framers = async (url) => (await fetch(url)).headers.get("content-security-policy")?.split("ancestors ")[1];
    const urls = [(await ofAcme()).url, (await ofOther()).url, casino.url, `${casino.url}/v1/platforms/nobody/play`];
    expect(await Promise.all(urls.map(framers))).toEqual([
      "https://*.acme.example",
      "https://studio.example",
      "https://studio.example",
      undefined,
    ]);
  });

  it("keep a round with the sub-partner that it began at", async () => {
    const first = await ofAcme({ sub_partner_id: "north" });
    const dealt = await deal(first);
    await draw(await ofAcme({ user: first.user, sub_partner_id: "south" }), dealt);
    const { ledger } = await casino.staff.get(`/admin/rounds/${dealt.body.round.id}/evidence`);
    const entries = ledger.flatMap(({ events }) => events).filter(({ type }) => type === "booked");
    expect([...new Set(entries.map(({ subPartner }) => subPartner))]).toEqual(["north"]);
  });

  it("still give the brand to a session that has ended", async () => {
    const player = await ofAcme();
    casino.advance(43_201);
    expect((await player.get("/games")).brand).toEqual({ name: "Acme" });
    expect(verdict(await player.tryGet("/wallet"))).toBe("401 token-expired");
  });

  it.each([
    ["games.0", { games: ["roulette"] }],
    ["payTable", { payTable: "full-pay-v1" }],
    ["frameOrigins.0", { frameOrigins: ["https://*.example"] }],
    ["frameOrigins.0", { frameOrigins: ["https://a.*.acme.example"] }],
    ["blockedCountries.0", { blockedCountries: ["UK"] }],
    ["currencies.EUR.decimals", { currencies: { EUR: { decimals: 3 } } }],
    ["currencies.GOLD.decimals", { currencies: { GOLD: {} } }],
    ["currencies.GEM.decimals", { currencies: { GEM: { decimals: 3 } } }],
    ["currencies.EUR.minAnte", { currencies: { EUR: { maxAnte: 100 } } }],
    ["reportTimeZone", { reportTimeZone: "UTC" }],
  ])("are refused by the name of %s", (field, own) => {
    const { settings } = casino.wallet;
    const platforms = { first: { ...settings, currencies: { GEM: { decimals: 1 } } }, acme: { ...settings, ...own } };
    expect(() => parseConfig({ platforms })).toThrow(`platforms.acme.${field}: `);
  });
});
