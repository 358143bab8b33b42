// What is particular to SOFTSWISS. protocols.test.ts has what holds in every protocol.
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { toDecimal, toMinorUnits } from "../../functions/features/wallets/softswiss/amounts.ts";
import { parseConfig } from "../../functions/setup.ts";
import { caller, verdict } from "../support/callers.ts";
import { atRound, MACHINE } from "../support/rounds.ts";
import { CENT, drawWinningHand, loseAnswer, startCasino } from "./casino.ts";
import { SECRET, signed } from "./softswiss-books.ts";
import { SOFTSWISS } from "./softswiss-casino.ts";

let casino;
beforeAll(async () => {
  casino = await startCasino({ side: SOFTSWISS, acme: { blockedCountries: ["US"] } });
});
afterAll(() => casino.stop());

const DEAL = [`${MACHINE}/deal`, { coins: 1, coinValue: 25 }];
const LAUNCH = { game: "deuces-wild", account: { id: "ann", currency: "EUR" } };
const codeOf = ({ status, body }) => `${status} ${body.meta?.api_code}`;
const admin = (action, body = {}) =>
  casino.staff.tryPost(`/admin/platforms/acme/${action}`, { reason: "A test", ...body });

it.each([
  [90, 2, "0.90"],
  [0, 2, "0.00"],
  [0, 0, "0"],
  [500, 0, "500"],
  [7, 5, "0.00007"],
  [10 ** 12, 2, "10000000000.00"],
])("%i minor units with %i decimals are %s", (amount, decimals, text) => {
  expect([toDecimal(amount, decimals), toMinorUnits(text, decimals)]).toEqual([text, amount]);
});

it("a balance is rounded down, and one with an exponent or a comma is not read", () => {
  const read = ["0.2999999999999999", "12", "1.5", "1E2000000000", "1,50", ""].map((text) => toMinorUnits(text, 2));
  expect(read).toEqual([29, 1200, 150, undefined, undefined, undefined]);
});

it("each protocol has its own settings", () => {
  const problemWith = (changes) => () => parseConfig({ platforms: { a: { ...casino.wallet.settings, ...changes } } });
  expect(problemWith({ casinoId: undefined })).toThrow("platforms.a.casinoId: must be a string or a number");
  expect(problemWith({ operatorId: 1 })).toThrow("platforms.a.operatorId: no such setting");
  expect(problemWith({ secret: SECRET })).toThrow("platforms.a.secret: no such setting");
  expect(problemWith({ protocol: "other" })).toThrow("platforms.a.protocol: must be one of hub88, softswiss");
});

describe("a launch", () => {
  it("carries the language and the links, and ignores fields that we do not know", async () => {
    const urls = { return_url: "https://casino.example/", deposit_url: "https://casino.example/pay" };
    const { body } = await casino.ask("/launcher/real", { ...LAUNCH, locale: "pt_BR", urls, probe: 1 });
    expect(Object.keys(body)).toEqual(["launch_url"]);
    for (const part of ["pt-BR", ...Object.values(urls)]) expect(decodeURIComponent(body.launch_url)).toContain(part);
  });

  it("for a demo plays with play money, and calls no wallet", async () => {
    const before = casino.wallet.calls.length;
    const { body } = await casino.ask("/launcher/demo", { game: "deuces-wild", currency: "EUR", balance: "100.00" });
    const guest = caller(casino.url, new URLSearchParams(new URL(body.launch_url).hash.slice(1)).get("token"));
    expect([(await guest.get("/wallet")).wallet.currency, casino.wallet.calls.length]).toEqual(["FUN", before]);
  });

  it.each([
    [{ casino_id: "another" }, "400 404", "casino_id"],
    [{ casino_id: undefined }, "400 400", "casino_id"],
    [{ game: "dice" }, "400 405", "game: must be one of"],
    [{ game: undefined }, "400 400", "game"],
    [{ account: undefined }, "400 400", "account"],
    [{ account: { id: "", currency: "EUR" } }, "400 400", "account.id"],
    [{ account: { id: "a/b", currency: "EUR" } }, "400 400", "account.id"],
    [{ account: { id: "ann", currency: "SEK" } }, "400 154", "account.currency"],
    [{ account: { id: "ann", currency: "mBTC" } }, "400 154", "account.currency"],
    [{ account: { id: "ann", currency: "EUR", country: "US" } }, "400 153", "US"],
  ])("with %j gets %s in the protocol's envelope", async (fields, expected, words) => {
    const answer = await casino.ask("/launcher/real", { ...LAUNCH, ...fields });
    const message = expect.stringContaining(words);
    expect([codeOf(answer), answer.headers.get("content-type")]).toEqual([expected, "application/json"]);
    expect(answer.body).toMatchObject({ code: "invalid_argument", msg: message, meta: { api_message: message } });
  });

  it("needs the signature of its exact bytes", async () => {
    const [body] = SOFTSWISS.request(LAUNCH);
    const post = async (text, headers) =>
      codeOf(await casino.anyone.tryPost("/platforms/acme/launcher/real", text, headers));
    const wrong = [{}, signed(body, "another-secret"), signed(`${body} `), { "x-request-sign": "0".repeat(64) }];
    for (const headers of wrong) expect(await post(body, headers)).toBe("403 403");
    expect(await post("{", signed("{"))).toBe("400 400");
  });

  it("is refused while the platform is suspended, has no secret, or is unknown", async () => {
    await admin("suspend");
    expect(codeOf(await casino.ask("/launcher/real", LAUNCH))).toBe("400 410");
    await admin("resume");
    expect(codeOf(await casino.ask("/launcher/real", LAUNCH, "other"))).toBe("403 403");
    expect(codeOf(await casino.ask("/launcher/real", LAUNCH, "nobody"))).toBe("400 404");
    expect(verdict(await casino.ask("/game/list"))).toBe("404 not-found");
  });
});

describe("the wallet", () => {
  it("gets a bet, and /finish for a lost round, whose void undoes only the bet", async () => {
    const player = await casino.launch();
    let round;
    do ({ round } = await player.post(`${atRound((await player.post(...DEAL)).round)}/draw`, { positions: [] }));
    while (round.paid > 0);
    await casino.staff.post(`/admin/rounds/${round.id}/void`, { reason: "A test" });
    const calls = player.calls().slice(-3);
    const [account, id] = [{ account_id: player.user, currency: "EUR" }, calls[0].body.transactions[0].id_provider];
    const bet = { id_provider: id, type: "bet", amount: "0.25" };
    const rollback = { id_provider: expect.any(String), type: "rollback", original_id_provider: id };
    expect(calls.map(({ path, body }) => [path, body])).toEqual([
      ["/betwin", { ...account, game_id: "deuces-wild", round_id: round.id, finished: false, transactions: [bet] }],
      ["/finish", { ...account, round_id: round.id }],
      [
        "/rollback",
        { ...account, game_id: "deuces-wild", round_id_provider: round.id, finished: true, transactions: [rollback] },
      ],
    ]);
    const { webhooks } = await casino.anyone.get("/openapi.json");
    const described = Object.values(webhooks).map(({ post }) => post.description);
    for (const { path } of calls) expect(described).toContainEqual(expect.stringContaining(`\`${path}\``));
  });

  it.each([
    [106, "422 limit-reached"],
    ...[101, 107, 153, 154].map((code) => [code, "403 forbidden"]),
    ...[403, 409, 503, 999].map((code) => [code, "503 try-again"]),
  ])("refuses a bet with %i, and the player gets %s", async (code, expected) => {
    const player = await casino.launch();
    casino.wallet.next("bet", code);
    expect(verdict(await player.tryPost(...DEAL))).toBe(expected);
    await casino.work();
    expect([player.gain(), await casino.waiting("pending"), await casino.waiting("stuck")]).toEqual([0, [], []]);
  });

  it("is believed by its api_code, and not by its HTTP status", async () => {
    const player = await casino.launch();
    const body = { code: "internal", meta: { api_code: 100, balance: "0.10" } };
    casino.wallet.next("bet", ({ reply }) => reply({ status: 500, body }));
    expect((await player.tryPost(...DEAL)).body).toMatchObject({ code: "insufficient-funds", available: 10 });
  });

  it("deals no cards by confirming another transaction", async () => {
    const player = await casino.launch();
    const body = { balance: "1.00", transactions: [{ id_provider: "an-earlier-one", id: "1" }] };
    casino.wallet.next("bet", ({ reply }) => reply({ status: 200, body }));
    expect(verdict(await player.tryPost(...DEAL))).toBe("503 try-again");
    await casino.work();
  });

  it("answers a repeat with an old balance, which is not kept", async () => {
    const player = await casino.launch();
    await drawWinningHand(casino, player, loseAnswer);
    casino.wallet.balances.set(player.user, 7777n * CENT);
    await player.get("/wallet");
    expect(await casino.work(9)).toMatchObject({ tried: 1 });
    expect((await casino.staff.get(player.walletPath)).wallet).toMatchObject({ balance: 7777, owed: [] });
  });

  it("that finds nothing to undo of a bet that it confirmed leaves the refund stuck", async () => {
    const player = await casino.launch();
    const { round } = await player.post(...DEAL);
    const deny = ({
      reply,
      body: {
        transactions: [{ id_provider }],
      },
    }) => reply({ status: 200, body: { balance: "1.00", transactions: [{ id_provider, id: "" }] } });
    casino.wallet.next("rollback", deny, deny);
    await casino.staff.post(`/admin/rounds/${round.id}/void`, { reason: "A test" });
    await casino.work(61);
    expect(await casino.waiting("stuck")).toMatchObject([{ type: "rollback", amount: 25 }]);
  });

  it("passes its check without a token, and fails it if it books a bet after its rollback", async () => {
    const { user, gain } = await casino.launch();
    const check = () => casino.staff.post("/admin/platforms/acme/check", { user, currency: "EUR" });
    expect((await check()).checks.filter(({ ok }) => !ok)).toEqual([]);
    const { books } = casino.wallet;
    books.take = (...call) => {
      const answer = Object.getPrototypeOf(books).take.call(books, ...call);
      return answer.body.meta?.api_code === "409" ? { status: 200, body: { balance: "1000.00" } } : answer;
    };
    const failed = (await check()).checks.filter(({ ok }) => !ok);
    delete books.take;
    expect(failed).toMatchObject([
      { name: "unknown-rollback", detail: expect.stringContaining("should get api_code 409") },
    ]);
    expect(gain()).toBe(0);
  });
});

it("the platform has a secret and no keys, and the secret before verifies for a day", async () => {
  const connection = await casino.staff.get("/admin/platforms/acme/connection");
  expect([connection.publicKey, connection.secretSetAt]).toEqual([undefined, expect.any(String)]);
  expect(verdict(await casino.anyone.tryGet("/platforms/acme/public-key"))).toBe("404 not-found");
  expect(verdict(await admin("key/publish"))).toBe("404 not-found");
  await admin("secret", { secret: "the-next-secret" });
  expect((await casino.ask("/launcher/real", LAUNCH)).status).toBe(200);
  casino.advance(86_401);
  expect(codeOf(await casino.ask("/launcher/real", LAUNCH))).toBe("403 403");
});
