import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { verifyEvidence } from "../../domain/index.ts";
import { rehashFile } from "../audit/tampering.ts";
import { startBackend } from "../support/backend.ts";
import { key, verdict } from "../support/callers.ts";
import { reconcile } from "../support/integrity.ts";
import { cardsFor } from "../support/oracle.ts";
import { atRound, closeShared, HEADS_UP, reveal, seatPlayers, seedHashOf, showDownShared } from "../support/rounds.ts";
import { scan } from "../support/tables.ts";

let backend;
beforeAll(async () => {
  backend = await startBackend({ sockets: false });
});
afterAll(async () => {
  expect((await reconcile(backend.runtime)).differences).toEqual([]);
  await backend.stop();
});

const faults = (file) => verifyEvidence(file).checks.flatMap(({ ok, name }) => (ok ? [] : name));
const evidenceOf = (player, round) => player.get(`/rounds/${round.id}/evidence`);
const eventIn = (file, type) => file.commits.flatMap(({ events }) => events).find((event) => event.type === type);

describe("a hidden seed", () => {
  it("is revealed once all is fixed, beside seeds that came in the open, and shuffles as any other", async () => {
    const table = await seatPlayers(backend, 4);
    const { path, players } = table;
    await players[2].post(`${path}/placeAnte`, { ante: 300, clientSeed: "open" });
    const { round: open } = await players[3].post(`${path}/placeAnte`, { ante: 400 });
    for (const player of players.slice(2)) await player.post(`${atRound(open)}/deal`);
    const round = await closeShared({ path, players: players.slice(0, 2) });
    expect(round).toMatchObject({ status: "betting", bettingClosed: true, actions: ["reveal"] });
    expect(round.seats.map(({ seedHash }) => seedHash)).toEqual([...["seed-1", "seed-2"].map(seedHashOf), null, null]);
    expect(round.fairness.clientSeeds).toEqual(["", "", "open", ""]);
    expect(Date.parse(round.deadline) - backend.clock.now).toBe(5000);
    expect((await players[2].get(path)).round.actions).toEqual([]);

    expect((await reveal(table, round, 2)).body.round).toMatchObject({ status: "betting", actions: [] });
    const dealt = (await reveal(table, round, 1)).body.round;
    expect(verdict(await reveal(table, round, 1))).toBe("200");
    const { fairness } = await showDownShared(table, dealt);
    expect(fairness.clientSeeds).toEqual(["seed-1", "seed-2", "open", ""]);
    expect(dealt.seats[0].cards).toEqual(cardsFor(fairness).hands[0]);
    expect(faults(await evidenceOf(players[0], round))).toEqual([]);
    expect((await players[0].get(path)).table.withheldSeeds).toEqual({ rounds: 1, cancelled: 0, rate: 0 });
  });

  it("is refused, and stored nowhere, if it comes early or does not match", async () => {
    const table = await seatPlayers(backend, 2);
    const [first, second] = table.players;
    const { round } = await first.post(`${table.path}/placeAnte`, { ante: 200, seedHash: seedHashOf("too-early") });
    const send = (clientSeed) => first.tryPost(`${atRound(round)}/reveal`, { clientSeed }, key());
    expect(verdict(await send("too-early"))).toBe("409 wrong-phase");
    await closeShared(table);
    expect(verdict(await send("not-the-one"))).toBe("400 invalid-request");
    expect(verdict(await send("seed-2"))).toBe("400 invalid-request");
    expect((await second.get(table.path)).round.actions).toEqual(["reveal"]);
    const stored = JSON.stringify([await scan(backend.db, "events"), await scan(backend.db, "state")]);
    expect(stored).not.toMatch(/too-early|not-the-one/);
  });

  it("comes with any bet or deal, but not beside a clientSeed or at a heads-up table", async () => {
    const table = await seatPlayers(backend, 1);
    const [{ path }, [player], seedHash] = [table, table.players, seedHashOf("seed-1")];
    const finish = async (round) => showDownShared(table, (await reveal(table, round, 1)).body.round);
    const { round } = await player.post(`${path}/placeAnte`, { ante: 200, clientSeed: "replaced" });
    await finish((await player.post(`${atRound(round)}/deal`, { seedHash: seedHash.toUpperCase() })).round);
    await finish((await player.post(`${path}/rebet`, { seedHash })).round);
    await player.post(`${path}/sameBet`, { seedHash });
    expect((await player.post(`${path}/doubleBet`)).round.seats[0].seedHash).toBe(seedHash);
    for (const [to, body] of [
      [path, { seedHash, clientSeed: "both" }],
      [path, { seedHash: "abc" }],
      [HEADS_UP, { seedHash }],
    ])
      expect(verdict(await player.tryPost(`${to}/placeAnte`, { ante: 200, ...body }))).toBe("400 invalid-request");
  });

  it("leaves no bet, seat or seed to be changed once the clock has closed the betting", async () => {
    const table = await seatPlayers(backend, 2);
    const { path, players } = table;
    const { round } = await players[0].post(`${path}/placeAnte`, { ante: 200, seedHash: seedHashOf("seed-1") });
    backend.advance(21.5);
    expect((await players[1].get(path)).round).toMatchObject({ bettingClosed: true, actions: [], betBy: null });
    const attempts = [
      await players[1].tryPost(`${path}/placeAnte`, { ante: 200 }),
      await players[0].tryPost(`${path}/placeAnte`, { ante: 200, clientSeed: "other" }),
      await players[0].tryPost(`${atRound(round)}/deal`, { clientSeed: "other" }),
      await players[0].tryPost(`${path}/removeBet`),
    ];
    expect(attempts.map(({ status }) => status)).toEqual([409, 409, 409, 409]);
    expect((await players[1].post(`${path}/leave`)).round.status).toBe("betting");
    await showDownShared(table, (await reveal(table, round, 1)).body.round);
    expect(faults(await evidenceOf(players[0], round))).toEqual([]);
  });

  it("is taken from six seats at once", async () => {
    const table = await seatPlayers(backend, 6);
    const round = await closeShared(table);
    const answers = await Promise.all([1, 2, 3, 4, 5, 6].map((seat) => reveal(table, round, seat)));
    expect(answers.map(verdict)).toEqual(Array(6).fill("200"));
    expect((await table.players[0].get(table.path)).round.version).toBeLessThan(round.version + 6);
    await showDownShared(table, (await table.players[0].get(table.path)).round);
    expect(faults(await evidenceOf(table.players[3], round))).toEqual([]);
  });
});

describe("a withheld seed", () => {
  it("cancels the round, returns every stake, names the seat and keeps its player from every table for a while", async () => {
    const table = await seatPlayers(backend, 3);
    const { path, players } = table;
    const round = await closeShared(table, { ante: 1000, bonus: 100 });
    for (const seat of [1, 3]) await reveal(table, round, seat);
    backend.advance(6.5);
    expect(verdict(await reveal(table, round, 2))).toBe("409 timed-out");

    const seen = await players[0].get(path);
    expect(seen).toMatchObject({ round: null, lastRound: { id: round.id, status: "cancelled", withheld: [2] } });
    expect(seen.lastRound.seats.map(({ cards }) => cards)).toEqual([null, null, null]);
    expect(seen.table.seats.slice(0, 3).map(({ taken }) => taken)).toEqual([true, false, true]);
    expect(seen.table.nextCommitment).not.toBe(round.fairness.commitment);
    for (const player of players) {
      expect(await player.funds()).toMatchObject({ balance: 100_000, inPlay: 0 });
      expect(faults(await evidenceOf(player, round))).toEqual([]);
    }
    expect((await backend.staff.get(`/admin/rounds/${round.id}`)).verification.ok).toBe(true);

    const other = await seatPlayers(backend, 0);
    const refused = await players[1].tryPost(`${other.path}/join`);
    expect([verdict(refused), refused.body.retryAfterSeconds]).toEqual(["409 seed-withheld", 120]);
    backend.advance(120);
    await players[1].post(`${path}/join`);
  });

  it("is what leaving counts as, even after one's own reveal", async () => {
    const table = await seatPlayers(backend, 2);
    const round = await closeShared(table);
    await reveal(table, round, 1);
    const left = await table.players[0].post(`${table.path}/leave`);
    expect(left).toMatchObject({ round: { status: "cancelled", withheld: [1] }, wallet: { balance: 100_000 } });
    expect(verdict(await reveal(table, round, 2))).toBe("409 wrong-phase");
    expect(verdict(await table.players[0].tryPost(`${table.path}/join`))).toBe("409 seed-withheld");
    expect(faults(await evidenceOf(table.players[1], round))).toEqual([]);
  });

  it("shows in the table's rate, and a high rate is one significant event", async () => {
    const { table, path } = await seatPlayers(backend, 0);
    const reported = async () => {
      backend.advance(60);
      await backend.jobs.sequencer();
      const { items } = await backend.staff.get("/admin/significant-events?type=seeds-often-withheld");
      return items.filter(({ reference }) => reference === table.id).map(({ after }) => after);
    };
    for (let times = 1; times <= 6; times++) {
      const player = await backend.player();
      await player.post(`${path}/join`);
      await closeShared({ path, players: [player] });
      await player.post(`${path}/leave`);
      if (times === 4) expect(await reported()).toEqual([]);
    }
    expect(await reported()).toEqual([{ rounds: 5, cancelled: 5 }]);
    const { withheldSeeds } = (await backend.staff.get(`/admin/tables/${table.id}`)).table;
    expect(withheldSeeds).toEqual({ rounds: 6, cancelled: 6, rate: 1 });
  });
});

describe("verify", () => {
  let honest;
  beforeAll(async () => {
    const table = await seatPlayers(backend, 2);
    const round = await closeShared(table);
    await reveal(table, round, 1);
    await showDownShared(table, (await reveal(table, round, 2)).body.round);
    honest = await evidenceOf(table.players[0], round);
  });
  const commitWith = (file, type) => file.commits.find(({ events }) => events.some((event) => event.type === type));

  it.each([
    ["a seed that is not the hash's", (file) => (eventIn(file, "seed-revealed").clientSeed = "chosen")],
    ["a deal before the last seed", (file) => commitWith(file, "cards-dealt").events.shift()],
    [
      "a reveal before betting closed",
      (file) => commitWith(file, "betting-closed").events.unshift(eventIn(file, "seed-revealed")),
    ],
    [
      "a seat that comes after a reveal",
      (file) =>
        commitWith(file, "seed-revealed").events.push({
          type: "bet-placed",
          seat: 3,
          ante: 200,
          bonus: 0,
          clientSeed: "",
        }),
    ],
  ])("fails %s, though the chain is whole", (_case, forge) => {
    const file = structuredClone(honest);
    forge(file);
    const found = faults(rehashFile(file));
    expect([found.includes("decisions"), found.includes("chain")]).toEqual([true, false]);
  });
});
