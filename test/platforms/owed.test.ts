import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { timeline } from "../../client/staff/timeline.ts";
import { BUILT_IN_GAMES } from "../../domain/games/built-in.ts";
import { verifyEvidence } from "../../domain/index.ts";
import { exported } from "../books/reading.ts";
import { croupier } from "../support/cli.ts";
import { drawWinningHand, startCasino } from "./casino.ts";

const HEADS_UP = "/holdem/tables/heads-up";
const down = ({ response }) => response.writeHead(503).end();
let casino;
beforeAll(async () => {
  casino = await startCasino();
});
afterAll(() => casino.stop());

const now = () => new Date(casino.clock.now).toISOString();
const overview = async ({ playerId }) => (await casino.staff.get(`/admin/players/${playerId}`)).wallets[0];
const replay = (id) => casino.staff.get(`/admin/rounds/${id}`);
const checkNames = ({ checks }) => checks.map(({ name }) => name);
const reply = (answer, player) =>
  timeline(answer, {
    player,
    timeZone: "UTC",
    time: String,
    money: String,
    gameOf: ({ game }) => BUILT_IN_GAMES.byId(game),
  }).join("\n");

describe("what a casino has not confirmed", () => {
  it.each([
    ["pending", down],
    ["stuck", "RS_ERROR_USER_DISABLED"],
  ])("a %s win is owed wherever its round or its player is shown, until it is paid", async (status, failure) => {
    const player = await casino.launch();
    const { round, wallet } = await drawWinningHand(casino, player, failure);
    const transactionId = player.transactions().at(-1).transaction_uuid;
    const { playerId } = player;
    const shown = async () => [
      (await player.get("/wallet")).wallet.owed,
      (await overview(player)).owed,
      (await player.get(`/rounds/${round.id}`)).round.owed ?? [],
      (await player.get("/rounds")).items[0].owed ?? [],
      (await casino.staff.get(`/admin/players/${playerId}/rounds`)).items[0].owed ?? [],
      (await casino.staff.get("/admin/rounds")).items.find(({ id }) => id === round.id).owed ?? [],
      (await replay(round.id)).round.owed ?? [],
    ];
    const owed = [{ transactionId, type: "win", amount: round.paid, status, playerId, roundId: round.id }];
    expect([wallet.owed, ...(await shown())]).toMatchObject(Array(8).fill(owed));

    const unpaid = await replay(round.id);
    expect(checkNames(unpaid.verification)).not.toContain("payment");
    expect(reply(unpaid, playerId)).toContain(`A win of ${round.paid} EUR is still owed to ${playerId}`);
    expect(reply(unpaid, playerId)).toContain(transactionId);
    expect(reply(unpaid, "someone-else")).not.toContain(transactionId);
    const evidence = verifyEvidence(await player.get(`/rounds/${round.id}/evidence`));
    expect([evidence.ok, checkNames(evidence).includes("payment")]).toEqual([true, false]);

    const path = `/admin/platforms/acme/transactions/${transactionId}`;
    expect((await casino.staff.get(path)).transaction.status).toBe(status);
    expect((await casino.staff.tryGet(path.replace("acme", "other"))).status).toBe(404);
    const etag = (await player.tryGet(`/rounds/${round.id}`)).headers.get("etag");
    const again = async () => (await player.tryGet(`/rounds/${round.id}`, { "if-none-match": etag })).status;
    expect(await again()).toBe(304);

    await casino.staff.post(`${path}/retry`, { reason: "The wallet is mended" });
    expect(await shown()).toEqual(Array(7).fill([]));
    expect(await again()).toBe(200);
    expect(checkNames((await replay(round.id)).verification)).toContain("payment");
  });

  it("a bet taken back, a void and a bet that was never played each say what waits", async () => {
    const player = await casino.launch();
    const brief = ({ owed }) => owed.map(({ type, amount }) => `${type} ${amount}`).sort();
    const { round } = await drawWinningHand(casino, player);
    casino.wallet.next("rollback", down);
    const voided = await casino.staff.post(`/admin/rounds/${round.id}/void`, { reason: "A fault" });
    expect(brief(voided.round)).toEqual(["refund 25", `voided-win ${round.paid}`]);

    const other = await casino.launch();
    await other.post(`${HEADS_UP}/placeAnte`, { ante: 500 });
    casino.wallet.next("rollback", down);
    expect(brief((await other.post(`${HEADS_UP}/removeBet`)).wallet)).toEqual(["refund 500"]);
    casino.wallet.next("bet", down);
    await other.tryPost(`${HEADS_UP}/placeAnte`, { ante: 700 });
    expect(brief(await overview(other))).toEqual(["refund 500", "unplayed-bet 700"]);
  });

  it("the commands name it, with the balance and when it was heard", async () => {
    const player = await casino.launch();
    const { round } = await drawWinningHand(casino, player, down);
    const env = { CROUPIER_URL: casino.url, CROUPIER_TOKEN: await casino.staff.token() };
    const lines = [`player show ${player.playerId}`, `rounds --player ${player.playerId}`, "all-rounds"];
    const printed = await Promise.all(lines.map((line) => croupier(line.split(" "), { env })));
    for (const { stdout } of printed)
      expect(stdout).toContain(`A win of ${(round.paid / 100).toFixed(2)} EUR is still owed to ${player.playerId}`);
    expect(printed[0].stdout).toContain(`acme keeps the EUR balance, and last named it at ${now()}.`);
  });

  it("a lost round owes nothing, though its win of 0 is still to be sent", async () => {
    const player = await casino.launch();
    const { round } = await player.post(`${HEADS_UP}/placeAnte`, { ante: 500 });
    await player.post(`/holdem/rounds/${round.id}/deal`);
    casino.wallet.next("win", down);
    expect((await player.post(`/holdem/rounds/${round.id}/fold`)).wallet.owed).toEqual([]);
  });
});

describe("the balance of a casino's player", () => {
  it("is null until the casino names it, and then its last word with the time", async () => {
    const player = await casino.launch();
    casino.wallet.next("balance", down, down);
    expect((await player.get("/wallet")).wallet).toMatchObject({ balance: null, balanceAt: null, unanswered: true });
    expect((await player.get("/deuces-wild/machine")).machine).toMatchObject({ meter: null, credits: null });
    expect(await overview(player)).toMatchObject({ balance: null, balanceAt: null });

    const heard = { balance: 100_000, balanceAt: now() };
    expect((await player.get("/wallet")).wallet).not.toHaveProperty("unanswered");
    casino.advance(90);
    casino.wallet.next("balance", down);
    expect((await player.get("/wallet")).wallet).toMatchObject({ ...heard, unanswered: true });
    expect(await overview(player)).toMatchObject(heard);
    await player.get("/wallet");
    expect((await overview(player)).balanceAt).toBe(now());
  });

  it("is not taken from an answer that knows no such session", async () => {
    const player = await casino.launch();
    await player.get("/wallet");
    casino.wallet.next("bet", ({ response, body: { request_uuid } }) =>
      response.end(JSON.stringify({ status: "RS_ERROR_INVALID_TOKEN", request_uuid, balance: 0 })),
    );
    expect((await player.tryPost("/deuces-wild/machine/deal", {})).status).toBe(401);
    expect((await overview(player)).balance).toBe(100_000);
  });

  it("is in no replay, ledger or export as 0", async () => {
    const player = await casino.launch();
    const { playerId } = player;
    const { round } = await drawWinningHand(casino, player);
    const answer = await replay(round.id);
    const wallets = answer.steps.flatMap((step) => step.wallets);
    const balances = (rows) => new Set(rows.map(({ balance }) => balance));
    expect(balances([...wallets, ...wallets.map(({ before }) => before)])).toEqual(new Set([null]));
    expect(reply(answer, playerId)).toContain("balance kept by acme");
    expect(balances((await player.get("/wallet/ledger")).items)).toEqual(new Set([null]));

    const day = now().slice(0, 10);
    casino.advance(600);
    const rowsOf = async (kind) => (await exported(casino, kind, day, day, { playerId })).rows;
    expect(balances(await rowsOf("ledger"))).toEqual(new Set([null]));
    expect(await rowsOf("balances")).toMatchObject([{ openingBalance: null, closingBalance: null, platform: "acme" }]);
    const [{ data }] = (await exported(casino, "player-data", undefined, undefined, { playerId, reason: "Asked" }))
      .rows;
    expect(data.wallets).toMatchObject([{ balance: 100_000 + player.gain(), balanceAt: expect.any(String) }]);
  });
});
