import { PutCommand } from "@aws-sdk/lib-dynamodb";
import { afterAll, beforeAll, beforeEach, describe, expect, it, onTestFinished } from "vitest";
import { verifyEvidence } from "../../domain/index.ts";
import { startBackend } from "../support/backend.ts";
import { verdict } from "../support/callers.ts";
import { atRound, dealShared, HEADS_UP, MACHINE, seatPlayers } from "../support/rounds.ts";
import { onNextWrite, scan } from "../support/tables.ts";
import { usageOf } from "../support/usage.ts";

let backend;
let elapsed = 0;
beforeAll(async () => {
  backend = await startBackend({ overrides: { elapsed: () => elapsed, sleep: async () => {} } });
});
afterAll(() => backend.stop());
beforeEach(() => {
  backend.logs.length = 0;
});

describe("a cached state", () => {
  const commitsOf = async ({ playerId }) =>
    (await scan(backend.db, "events")).filter(({ stream }) => stream === `account#${playerId}`);
  const put = (Item) => backend.db.client.send(new PutCommand({ TableName: backend.db.tables.events, Item }));
  const withdraw = async ({ walletPath }, amount) =>
    verdict(await backend.staff.tryPost(`${walletPath}/withdraw`, { amount, reference: `w${amount}` }));
  const rang = () => backend.logs.some(({ alarm }) => alarm === "SealBroken");

  it.each([
    ["under its old seal", (item) => item, true],
    ["with its seal taken off", ({ seal: _, ...item }) => item, false],
  ])("that was edited %s gives no money", async (_, reseal, rings) => {
    const player = await backend.player({ balance: 1 });
    const [head] = await commitsOf(player);
    await put(reseal({ ...head, state: head.state.replace('"balance":1,', '"balance":900000,') }));
    expect([await withdraw(player, 900_000), rang(), await withdraw(player, 1)]).toEqual([
      "422 insufficient-funds",
      rings,
      "200",
    ]);
  });

  it("cannot be swapped for an earlier one, seal and all, to undo an exclusion", async () => {
    const player = await backend.player();
    await player.post("/protection/exclude", { days: null });
    const [{ state, seal }, head] = await commitsOf(player);
    await put({ ...head, state, seal });
    expect([verdict(await player.tryPost(`${HEADS_UP}/placeAnte`, { ante: 200 })), rang()]).toEqual([
      "422 excluded",
      true,
    ]);
  });
});

it("runs a command once when its resend meets both a conflict and a failed condition", async () => {
  const player = await backend.player();
  const CancellationReasons = [{ Code: "TransactionConflict" }, { Code: "ConditionalCheckFailed" }];
  const { send } = backend.db.client;
  onTestFinished(() => {
    backend.db.client.send = send;
  });
  // The first send times out and lands only after the second has been cancelled, just before the streams are next read.
  let [writes, land] = [0, undefined];
  backend.db.client.send = async (command) => {
    const real = () => send.call(backend.db.client, command);
    const write = command.input.TransactItems && ++writes;
    if (write === 1) land = real;
    if (write === 1 || write === 2) throw Object.assign(new Error("No"), write === 2 && { CancellationReasons });
    if (writes === 2 && command.input.Key) return real();
    const landing = land;
    land = undefined;
    await landing?.();
    return real();
  };
  await player.post(`${MACHINE}/insertCoins`, { amount: 500 });
  expect(await player.funds()).toEqual({ balance: 99_500, meter: 500, inPlay: 0 });
});

describe("the last bet of a shared round", () => {
  async function upToTheLastFold() {
    const table = await seatPlayers(backend, 6);
    const round = await dealShared(table, { ante: 200, bonus: 100 });
    for (const player of table.players.slice(0, 5)) await player.post(`${atRound(round)}/fold`);
    return { ...table, round, fold: () => table.players[5].tryPost(`${atRound(round)}/fold`) };
  }
  const inPlay = ({ players }) => Promise.all(players.map(async (player) => (await player.funds()).inPlay));

  /** Transactions that write this player's account never get an answer, and each takes six seconds not to. */
  function hang({ playerId }) {
    const { send } = backend.db.client;
    backend.db.client.send = (command) => {
      if (!command.input.TransactItems?.some(({ Put }) => Put?.Item.stream === `account#${playerId}`))
        return send.call(backend.db.client, command);
      elapsed += 6000;
      return Promise.reject(Object.assign(new Error("Timed out"), { name: "TimeoutError" }));
    };
    return () => (backend.db.client.send = send);
  }

  it("pays the other five seats in two more round trips", async () => {
    const table = await upToTheLastFold();
    expect((await usageOf(backend.db, table.fold)).roundTrips).toBe(4);
    expect(await inPlay(table)).toEqual([0, 0, 0, 0, 0, 0]);
    for (const player of table.players)
      expect(verifyEvidence(await player.get(`/rounds/${table.round.id}/evidence`)).ok).toBe(true);
  });

  it("answers before the gateway gives up, however the payments hang, and leaves them to the timekeeper", async () => {
    const table = await upToTheLastFold();
    const [began, mend] = [elapsed, table.players.slice(0, 2).map(hang)[0]];
    expect(verdict(await table.fold())).toBe("200");
    expect(elapsed - began).toBeLessThan(30_000);
    mend();
    backend.advance(2);
    await backend.jobs.timekeeper();
    expect(await inPlay(table)).toEqual([0, 0, 0, 0, 0, 0]);
  });

  it("pays each seat by itself when they cannot be paid together", async () => {
    const table = await upToTheLastFold();
    onNextWrite(backend.db, (send) =>
      send().finally(() => onNextWrite(backend.db, () => Promise.reject(new Error("A busy wallet")))),
    );
    await table.fold();
    expect(await inPlay(table)).toEqual([0, 0, 0, 0, 0, 0]);
  });
});
