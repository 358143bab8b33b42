import { afterAll, beforeAll, expect, it } from "vitest";
import { verdict } from "../support/callers.ts";
import { croupier } from "../support/cli.ts";
import { reconcile } from "../support/integrity.ts";
import { atRound, MACHINE, playDeucesWild } from "../support/rounds.ts";
import { usageOf } from "../support/usage.ts";
import { loseAnswer, startCasino } from "./casino.ts";

let casino;
let player;
beforeAll(async () => {
  casino = await startCasino();
  player = await casino.launch();
  await playDeucesWild(player);
});
afterAll(() => casino.stop());

const find = (id, staff = casino.staff) => staff.tryGet(`/admin/transactions/${id}`);
const list = (roundId, staff = casino.staff) => staff.tryGet(`/admin/rounds/${roundId}/transactions`);
const sentIn = (roundId) => player.transactions().filter(({ round }) => round === roundId);

it("a round lists every transaction that the casino got for it, and each leads back to the round", async () => {
  casino.wallet.next("bet", loseAnswer);
  await player.tryPost(`${MACHINE}/deal`, {});
  await casino.work(1);
  casino.advance(1);
  const { round } = await player.post(`${MACHINE}/deal`, {});
  await player.post(`${atRound(round)}/draw`, { positions: [] });
  await casino.staff.post(`/admin/rounds/${round.id}/void`, { reason: "A test" });
  const { items } = (await list(round.id)).body;
  expect(items.map(({ id }) => id)).toEqual(sentIn(round.id).map((call) => call.transaction_uuid));
  expect(items.map(({ type, status }) => `${type} ${status}`)).toEqual([
    "bet abandoned",
    ...["rollback", "bet", "win", "rollback", "rollback"].map((type) => `${type} confirmed`),
  ]);
  for (const { id } of items) expect((await find(id.toUpperCase())).body.transaction.roundId).toBe(round.id);
});

it("a win is found and listed while the casino is still being called", async () => {
  let answers;
  casino.wallet.next("win", async ({ reply, body }) => {
    answers = [(await find(body.transaction_uuid)).body.transaction, (await list(body.round)).body.items[1]];
    reply();
  });
  await playDeucesWild(player);
  expect(answers).toMatchObject(Array(2).fill({ type: "win", status: "pending" }));
});

it("a refused bet is listed, though its round never began", async () => {
  const poor = await casino.launch({ balance: 0n });
  await poor.tryPost(`${MACHINE}/deal`, {});
  expect((await list(poor.transactions()[0].round)).body.items).toMatchObject([{ type: "bet", status: "refused" }]);
});

it("another casino's staff find nothing, like anyone with a wrong id", async () => {
  const [{ transaction_uuid: id, round }] = player.transactions();
  const verdicts = async (staff, ids = [id, round]) =>
    [await find(ids[0], staff), await list(ids[1], staff)].map(verdict);
  expect(await verdicts(casino.staffWith(["platform:acme:auditor"]))).toEqual(["200", "200"]);
  const none = ["404 not-found", "404 not-found"];
  expect(await verdicts(casino.staffWith(["platform:other:auditor"]))).toEqual(none);
  expect(await verdicts(casino.staff, [round, id])).toEqual(none);
  expect(await verdicts(casino.staff, ["%20", "x".repeat(3000)])).toEqual(none);
});

it("the command takes either id, and prints the round with its transactions", async () => {
  const [bet, win] = player.transactions();
  const env = { CROUPIER_URL: casino.url, CROUPIER_TOKEN: await casino.staff.token() };
  for (const id of [win.transaction_uuid, win.round]) {
    const { stdout } = await croupier(["transactions", id], { cwd: casino.folder, env });
    expect(stdout).toMatch(
      new RegExp(`^Round ${win.round}.*${bet.transaction_uuid} .* bet .*EUR +confirmed.*${win.transaction_uuid}`, "s"),
    );
  }
});

it("reconcile makes no more single reads for more transactions", async () => {
  async function singleReads() {
    const { result, calls } = await usageOf(casino.db, () => reconcile(casino.runtime));
    expect(result.differences).toEqual([]);
    return calls.filter(({ name }) => name === "GetItem").length;
  }
  const before = await singleReads();
  for (let hand = 0; hand < 10; hand++) await playDeucesWild(player);
  expect(await singleReads()).toBe(before);
});
