import { PutCommand } from "@aws-sdk/lib-dynamodb";
import { afterEach, beforeEach, describe, expect, it } from "vitest";
import { startBackend } from "../support/backend.ts";
import { everything } from "../support/callers.ts";
import { owedFor } from "../support/oracle.ts";
import {
  atRound,
  dealDeucesWild,
  dealHoldem,
  dealShared,
  HEADS_UP,
  MACHINE,
  playDeucesWild,
  seatPlayers,
  showDownShared,
} from "../support/rounds.ts";
import { onNextWrite, scan } from "../support/tables.ts";

let backend;
beforeEach(async () => {
  backend = await startBackend({ config: { sessionSeconds: 30 * 86_400 } });
});
afterEach(() => backend.stop());

const agenda = async () => (await scan(backend.db, "state")).filter(({ pk }) => pk.startsWith("agenda#"));
const collects = async (player, round) =>
  (await everything(player, "/wallet/ledger?limit=200")).filter(
    ({ type, roundId }) => type === "collect" && roundId === round.id,
  );

/** Plays a shared round up to the last seat's river decision, which it returns. */
async function allButTheLastAct(seated) {
  const round = await dealShared(seated, { ante: 1000, bonus: 100 });
  const acts = ["flop", "turn", "river"].flatMap((street) =>
    seated.players.map((player) => () => player.post(`${atRound(round)}/bet`, { street })),
  );
  for (const act of acts.slice(0, -1)) await act();
  return acts.at(-1);
}

describe("dues", () => {
  it("left by a crash are paid exactly once, by two timekeepers at the same time", async () => {
    const seated = await seatPlayers(backend, 4);
    const lastAct = await allButTheLastAct(seated);
    const send = backend.db.client.send;
    onNextWrite(backend.db, async (commit) => {
      const reply = await commit();
      backend.db.client.send = () => Promise.reject(new Error("the function has crashed"));
      return reply;
    });
    const { round } = await lastAct();
    backend.db.client.send = send;
    expect((await Promise.all(seated.players.map((player) => player.funds()))).map(({ inPlay }) => inPlay)).toEqual([
      5100, 5100, 5100, 0,
    ]);

    backend.advance(2);
    const keepers = [await backend.another(), await backend.another()];
    await Promise.all(keepers.map(({ jobs }) => jobs.timekeeper()));
    const owed = owedFor(
      round.fairness,
      round.seats.map(({ bets }) => bets),
      true,
    );
    for (const [place, player] of seated.players.entries()) {
      expect(await player.funds()).toEqual({ balance: 94_900 + owed[place], meter: 0, inPlay: 0 });
      expect(await collects(player, round)).toHaveLength(1);
    }
    expect((await agenda()).filter(({ kind }) => kind === "due")).toEqual([]);
  });

  it.each([
    ["another seat's", 0],
    ["the last seat's own", 2],
  ])("keep %s busy wallet from holding up the table", async (_, busy) => {
    const seated = await seatPlayers(backend, 3);
    const round = await dealShared(seated);
    const other = await backend.another();
    const spender = await other.player({ playerId: seated.players[busy].playerId, balance: 0 });
    for (const player of seated.players) await player.post(`${atRound(round)}/bet`, { street: "flop" });

    // The machine wins every race for this wallet.
    const send = backend.db.client.send;
    backend.db.client.send = async (command) => {
      if (JSON.stringify(command.input.TransactItems ?? []).includes(`"stream":"account#${spender.playerId}"`))
        await spender.post(`${MACHINE}/insertCoins`, { amount: 1 });
      return send.call(backend.db.client, command);
    };
    const settled = await showDownShared(seated, { ...round, street: "turn" });
    const inPlay = async () =>
      (await Promise.all(seated.players.map((player) => player.funds()))).map((funds) => funds.inPlay);
    expect([settled.status, await inPlay()]).toEqual(["settled", [0, 0, 0].with(busy, 3000)]);
    backend.db.client.send = send;

    backend.advance(2);
    await backend.jobs.timekeeper();
    const { balance, meter } = await spender.funds();
    expect([await inPlay(), balance + meter]).toEqual([[0, 0, 0], 97_000 + settled.seats[busy].paid]);
  });

  it("are right while a player really plays Deuces Wild on the same wallet", async () => {
    const seated = await seatPlayers(backend, 3);
    const player = seated.players[1];
    let net = 0;
    let playing = true;
    const machine = (async () => {
      while (playing) net += await playDeucesWild(player).then(({ round }) => round.paid - round.staked);
    })();
    const results = [];
    for (let count = 0; count < 3; count++)
      results.push((await showDownShared(seated, await dealShared(seated))).seats[1]);
    playing = false;
    await machine;
    backend.advance(2);
    await backend.jobs.timekeeper();
    const { balance, meter, inPlay } = await player.funds();
    expect([balance + meter, inPlay]).toEqual([
      results.reduce((sum, { paid, staked }) => sum + paid - staked, 100_000 + net),
      0,
    ]);
  });
});

describe("the timekeeper", () => {
  it("ends every round and empties every meter once all clients are gone, across a restart", async () => {
    const [betting, playing] = [await seatPlayers(backend, 2), await seatPlayers(backend, 3)];
    for (const player of betting.players) await player.post(`${betting.path}/placeAnte`, { ante: 500, bonus: 100 });
    await playing.players[0].post(`${atRound(await dealShared(playing))}/bet`, { street: "flop" });
    const players = [...betting.players, ...playing.players];
    for (const player of players) {
      await dealDeucesWild(player);
      await player.post(`${MACHINE}/insertCoins`, { amount: 130 });
    }
    await dealHoldem(players[0]);
    await players[1].post(`${HEADS_UP}/placeAnte`, { ante: 200 });

    const keepers = [await backend.another(), await backend.another()];
    for (const seconds of [...Array(6).fill(22), 1000, 86_400, 1000]) {
      backend.advance(seconds);
      await Promise.all(keepers.map(({ jobs }) => jobs.timekeeper()));
    }
    expect(await agenda()).toEqual([]);
    for (const player of players) {
      const funds = await player.funds();
      const rounds = await everything(player, "/rounds");
      const own = rounds
        .filter(({ status }) => status !== "cancelled")
        .map((round) => round.seats?.find(({ you }) => you) ?? round);
      expect(rounds.filter(({ endedAt }) => endedAt === null)).toEqual([]);
      expect(funds).toEqual({
        balance: own.reduce((sum, { paid, staked }) => sum + paid - staked, 100_000),
        meter: 0,
        inPlay: 0,
      });
    }
  });

  it("reports a round that it cannot finish, finishes the others, and lets staff void it once it is readable", async () => {
    const players = await Promise.all(Array.from({ length: 12 }, () => backend.player()));
    const [broken] = await Promise.all(players.map((player) => dealHoldem(player)));
    const opening = (await scan(backend.db, "events")).find(
      ({ stream, version }) => stream.endsWith(broken.id) && version === 1,
    );
    const put = (Item) => backend.db.client.send(new PutCommand({ TableName: backend.db.tables.events, Item }));
    await put({ ...opening, body: opening.body.replace("heads-up-v1", "heads-up-v9") });

    backend.advance(86_402);
    expect((await backend.jobs.timekeeper()).failed).toEqual([broken.id.split("-")[0]]);
    expect(backend.logs.findLast(({ level }) => level === "error").error.message).toContain("heads-up-v9");
    expect((await Promise.all(players.map((player) => player.funds()))).map(({ inPlay }) => inPlay)).toEqual([
      1000,
      ...Array(11).fill(0),
    ]);

    await put(opening);
    await backend.staff.post(`/admin/rounds/${broken.id}/void`, { reason: "malfunction" });
    expect([(await players[0].funds()).balance, (await backend.jobs.timekeeper()).failed]).toEqual([100_000, []]);
  });
});
