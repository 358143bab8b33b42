import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { startBackend } from "../support/backend.ts";
import { caller, key, verdict } from "../support/callers.ts";
import { atRound, dealDeucesWild, dealHoldem, dealShared, HEADS_UP, MACHINE, seatPlayers } from "../support/rounds.ts";
import { scan } from "../support/tables.ts";

let backend;
let player;
let hand;
let holdem;
beforeAll(async () => {
  backend = await startBackend();
  player = await backend.player();
  hand = await dealDeucesWild(player);
  holdem = await dealHoldem(player);
});
afterAll(() => backend.stop());

/** Requests for a seat are counted whether or not they get one, and the lobby's bookmarks are written behind a command. */
const isKept = ({ pk }) => !/^(rate|head)#/.test(pk);
const stored = async () => [await scan(backend.db, "events"), (await scan(backend.db, "state")).filter(isKept)];

/** The request gets this verdict, as a problem that names the cause, and not one item changes. */
async function refuses(send, expected, cause = undefined) {
  const before = await stored();
  const answer = await send();
  expect(verdict(answer)).toBe(expected);
  expect(answer.headers.get("content-type")).toBe("application/problem+json");
  expect(answer.headers.get("x-request-id")).toMatch(/\w/);
  expect(answer.body).toMatchObject({ status: answer.status, detail: expect.stringContaining(cause ?? " ") });
  if (answer.status === 400) expect(answer.body.errors.map(({ path }) => path).join()).toContain(cause);
  expect(await stored()).toEqual(before);
}
const invalid = (send, cause) => refuses(send, "400 invalid-request", cause);

describe("amounts", () => {
  it.each(["10.5", "-200", "0", "1000000000001", "1e400", "9007199254740993", '"1000"', "null", "true", "[1000]"])(
    "of %s are refused by name",
    async (text) => {
      await invalid(() => player.tryPost(`${HEADS_UP}/placeAnte`, `{"ante":${text}}`, key()), "ante");
      await invalid(() => player.tryPost(`${MACHINE}/insertCoins`, `{"amount":${text}}`), "amount");
      for (const action of ["deposit", "withdraw"]) {
        await invalid(
          () => backend.staff.tryPost(`${player.walletPath}/${action}`, `{"amount":${text},"reference":"r"}`),
          "amount",
        );
      }
    },
  );
});

describe("bodies", () => {
  it.each([
    [`${HEADS_UP}/placeAnte`, { ante: 200, bonsu: 100 }, "bonsu"],
    [`${HEADS_UP}/placeAnte`, { bonus: 100 }, "ante"],
    [`${HEADS_UP}/placeAnte`, { ante: 200, bonus: -1 }, "bonus"],
    [`${HEADS_UP}/placeAnte`, { ante: 200, clientSeed: "a,b" }, "clientSeed"],
    [`${HEADS_UP}/placeAnte`, { ante: 200, clientSeed: "a\n" }, "clientSeed"],
    [`${HEADS_UP}/placeAnte`, { ante: 200, commitment: "abc" }, "commitment"],
    [`${HEADS_UP}/placeAnte`, '{"ante":200,"__proto__":{"bonus":100}}', "__proto__"],
    [`${HEADS_UP}/placeAnte`, '{"ante":200', "body"],
    [`${HEADS_UP}/placeAnte`, "ante=200", "body"],
    [`${HEADS_UP}/removeBet`, "null", "body"],
    [`${HEADS_UP}/removeBet`, "[".repeat(8000) + "]".repeat(8000), "body"],
    [`${MACHINE}/coinsOut`, { amount: 0 }, "amount"],
    [`${MACHINE}/setCoinValue`, { coinValue: 50 }, "coinValue"],
    [`${MACHINE}/deal`, { coins: 6 }, "coins"],
    [`${MACHINE}/deal?coins=5`, {}, "coins"],
    ["/guests", { balance: 5 }, "balance"],
  ])("%# sent to %s name what is wrong", (path, body, cause) => invalid(() => player.tryPost(path, body), cause));

  it.each([[[1, 1]], [[5]], [[-1]], [[0.5]], [["0"]], [3]])("cannot hold %j", async (positions) => {
    for (const action of ["hold", "draw"])
      await invalid(() => player.tryPost(`${atRound(hand)}/${action}`, { positions }), "positions");
  });

  it("must name the street", () => invalid(() => player.tryPost(`${atRound(holdem)}/bet`), "street"));

  it("may have 16 KiB and no more", async () => {
    const padded = (bytes) => "{}".padEnd(bytes);
    await refuses(() => player.tryPost(`${MACHINE}/coinsOut`, padded(16_385)), "413 payload-too-large", "16384");
    await refuses(() => player.tryPost(`${MACHINE}/coinsOut`, padded(5_000_000)), "413 payload-too-large", "16384");
    expect(verdict(await player.tryPost(`${MACHINE}/coinsOut`, padded(16_384)))).toBe("200");
  });

  it.each([
    ["a form's type", "application/x-www-form-urlencoded", (text) => Buffer.from(text)],
    ["UTF-8 with a mark", "application/json; charset=utf-8", (text) => Buffer.from(`\uFEFF${text}`)],
  ])("are read in %s", async (name, type, encode) => {
    const body = encode(JSON.stringify({ amount: 1, reference: `café ${name}` }));
    const { entry } = await backend.staff.post(`${player.walletPath}/deposit`, body, { "content-type": type });
    expect(entry.reference).toBe(`café ${name}`);
  });

  it.each(["utf16le", "latin1"])("are refused in %s, and not guessed at", (encoding) => {
    const body = Buffer.from(JSON.stringify({ amount: 1, reference: "café" }), encoding);
    return invalid(() => backend.staff.tryPost(`${player.walletPath}/deposit`, body), "body");
  });
});

describe("names and keys", () => {
  it.each(["", "a/b", "a\u0000b", "a\nb", "\ud800", "x".repeat(129)])("refuse the player id %j", (playerId) =>
    invalid(() => backend.staff.tryPost("/admin/sessions", { playerId, currency: "EUR" }), "playerId"),
  );

  it("refuse half a surrogate pair, which no hash can take", () => {
    const body = { amount: 1, reference: "r", reason: "why", roundId: "\ud800" };
    return invalid(() => backend.staff.tryPost(`${player.walletPath}/adjust`, body, key()), "roundId");
  });

  it("refuse a bad path", async () => {
    await invalid(() => backend.staff.tryGet("/admin/players/a%2Fb/wallets/EUR"), "playerId");
    await invalid(() => backend.staff.tryGet("/admin/players/%E0%A4/wallets/EUR"), "playerId");
    await invalid(() => backend.staff.tryGet("/admin/players/a/wallets/eur"), "currency");
    await refuses(() => player.tryPost("/holdem/tables/heads-up/allIn"), "404 not-found", "openapi");
  });

  it.each(["ann?x", "ann#1", "100%", "a%41"])(
    "refuse the id %j in a path, and take it from the query",
    async (playerId) => {
      const [id, body, once] = [encodeURIComponent(playerId), { amount: 7, reference: playerId }, key()];
      const url = `${backend.url}/v1/admin/players/${id}/wallets/EUR/deposit`;
      const asWritten = () => caller((_, request) => fetch(url, request), backend.staff.token).tryPost("", body);
      await invalid(asWritten, "playerId");
      expect((await asWritten()).body.detail).toContain("write - there");

      const deposit = (who) =>
        backend.staff.tryPost(`/admin/players/-/wallets/EUR/deposit?playerId=${who}`, body, once);
      expect((await deposit(id)).body.wallet).toMatchObject({ playerId, balance: 7 });
      expect(verdict(await deposit("another"))).toBe("422 idempotency-key-reused");
      expect(
        (await backend.staff.get(`/admin/players/-/wallets/EUR/ledger?limit=5&playerId=${id}`)).items,
      ).toHaveLength(1);
    },
  );

  it("are decoded before they are routed, as on AWS", async () => {
    expect(await backend.anyone.get("/%68ealth")).toEqual({ status: "ok" });
    expect((await backend.staff.get("/admin/players/-/wallets/%45UR")).wallet).toMatchObject({
      playerId: "-",
      currency: "EUR",
    });
  });

  it.each(["", "k".repeat(129)])("refuse an Idempotency-Key of the wrong length", (text) =>
    invalid(() => player.tryPost(`${MACHINE}/coinsOut`, {}, key(text)), "Idempotency-Key"),
  );
});

describe("queries", () => {
  it.each([
    ["limit=0", "limit"],
    ["limit=201", "limit"],
    ["limit=1.5", "limit"],
    ["limit=1&limit=2", "limit"],
    ["from=yesterday", "from"],
    ["to=2027-02-30", "to"],
    ["to=2027-03-10T12:00:00", "to"],
    ["from=2027-03-11&to=2027-03-10", "from"],
    ["form=2027-03-10", "form"],
    ["cursor=0.WzEsMF0.AAAAAAAAAAAAAAAAAAAAAA", "cursor"],
    ["cursor=%C3%A9", "cursor"],
    ["cursor=", "cursor"],
  ])("refuse %s", async (query, cause) => {
    for (const list of ["/wallet/ledger", "/rounds"]) await invalid(() => player.tryGet(`${list}?${query}`), cause);
  });

  it("refuse a cursor of another player or another list", async () => {
    const { cursor } = await player.get("/wallet/ledger?limit=1");
    const other = await backend.player();
    await invalid(() => other.tryGet(`/wallet/ledger?cursor=${cursor}`), "cursor");
    await invalid(() => player.tryGet(`/rounds?cursor=${cursor}`), "cursor");
  });
});

describe("rounds and tables that are not the caller's", () => {
  it("are not found, whoever asks and however", async () => {
    const shared = await dealShared(await seatPlayers(backend, 1));
    const strangers = [await backend.player(), await backend.player({ playerId: player.playerId, currency: "USD" })];
    for (const stranger of strangers) {
      for (const round of [hand, holdem, shared]) {
        await refuses(() => stranger.tryGet(`/rounds/${round.id}`), "404 not-found");
        await refuses(() => stranger.tryPost(`/holdem/rounds/${round.id}/fold`), "404 not-found");
        await refuses(() => stranger.tryPost(`/deuces-wild/rounds/${round.id}/draw`), "404 not-found");
      }
      await refuses(() => stranger.tryGet(`/holdem/tables/${holdem.id.split("-")[0]}`), "404 not-found");
    }
  });

  it.each(["nope", "t0", "t0-0", "heads-up-1", "%00", "t".repeat(3000)])(
    "are not found under a made-up id",
    async (id) => {
      for (const path of [`/rounds/${id}`, `/holdem/tables/${id}`])
        await refuses(() => player.tryGet(path), "404 not-found");
      for (const path of [
        `/holdem/tables/${id}/join`,
        `/holdem/rounds/${id}/deal`,
        `${atRound(hand)}${id}/draw`,
        `${atRound(holdem)}${id}/fold`,
      ]) {
        await refuses(() => player.tryPost(path), "404 not-found");
      }
    },
  );
});
