import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { BUILT_IN_GAMES } from "../../domain/games/built-in.ts";
import { startBackend } from "../support/backend.ts";
import { key } from "../support/callers.ts";
import { reconcile, reconcileEvents } from "../support/integrity.ts";
import { fillLedger } from "../support/long-ledger.ts";
import {
  atRound,
  dealDeucesWild,
  dealShared,
  MACHINE,
  playDeucesWild,
  playHoldem,
  seatPlayers,
  showDownShared,
} from "../support/rounds.ts";
import { scan } from "../support/tables.ts";
import { ENDINGS, voidRound } from "./floor.ts";
import { edited, itemAt, put, rehashedItem, remove, streamOf } from "./tampering.ts";

describe("reconcile on honest tables", () => {
  let backend;
  beforeAll(async () => {
    backend = await startBackend({ config: { realMoneyAdvice: true } });
  });
  afterAll(() => backend.stop());

  it("raises no alarm while rounds of every kind are being played", async () => {
    let playing = true;
    const play = async (names) => {
      for (const name of names) await ENDINGS[name](backend);
    };
    const timeless = Object.keys(ENDINGS).filter((name) => !/clock|time-out/.test(name));
    const floor = Promise.all(timeless.map((name) => play([name])))
      .then(() => play(Object.keys(ENDINGS).filter((name) => !timeless.includes(name))))
      .finally(() => {
        playing = false;
      });
    const seen = new Set();
    while (playing) {
      const { differences, commits } = await reconcileEvents({ db: backend.db, games: BUILT_IN_GAMES });
      expect(differences).toEqual([]);
      seen.add(commits);
    }
    await floor;
    expect(seen.size).toBeGreaterThan(1);
    await backend.jobs.timekeeper();
    expect(await reconcile(backend.runtime)).toMatchObject({ ok: true, rounds: 10 });
  });

  it("finds a projection that is deleted", async () => {
    await backend.jobs.projector();
    expect((await reconcile(backend.runtime)).differences).toEqual([]);
    const page = (await scan(backend.db, "state")).find(({ pk }) => pk.startsWith("books#edition#"));
    await remove(backend.db, page);
    expect(await reconcile(backend.runtime)).toMatchObject({
      ok: false,
      differences: [expect.stringContaining(`page "${page.sk}" is missing`)],
    });
    await put(backend.db, page);
  });

  it("gives each term of the equation", async () => {
    const player = await backend.player({ currency: "GBP", balance: 50_000 });
    const { round } = await playHoldem(player);
    await voidRound(backend, (await playHoldem(player)).round);
    await backend.staff.post(`${player.walletPath}/withdraw`, { amount: 700, reference: "out" });
    await backend.staff.post(`${player.walletPath}/adjust`, {
      amount: 30,
      reference: "r",
      reason: "Sorry",
      roundId: round.id,
    });
    await player.post(`${MACHINE}/insertCoins`, { amount: 200 });
    await dealDeucesWild(player);
    const lost = round.seats[0].staked - round.seats[0].paid;
    const { ok, currencies } = await reconcile(backend.runtime);
    expect(ok).toBe(true);
    expect(currencies.GBP).toEqual({
      deposits: 50_000,
      withdrawals: 700,
      balances: 50_000 - 700 + 30 - 700 - lost,
      meters: 200,
      inPlay: 500,
      house: lost - 30,
      platformIn: 0,
      platformOut: 0,
    });
  });
});

describe("reconcile on tables that were changed directly", () => {
  let backend;
  let commits;
  let records;
  let hand;
  const differences = async () =>
    (await reconcileEvents({ db: backend.db, games: BUILT_IN_GAMES })).differences.join("\n");
  const ofStream = (stream) => commits.filter((item) => item.stream === stream).sort((a, b) => a.version - b.version);
  const recordsOf = (kind) => records.filter(({ pk }) => pk.startsWith(`${kind}#`));

  /** What reconcile says with these items gone and those in their place. The table is then put right. */
  async function found(originals, replacements = []) {
    for (const item of originals) await remove(backend.db, item);
    for (const item of replacements) await put(backend.db, item);
    const text = await differences();
    for (const item of replacements) await remove(backend.db, item);
    for (const item of originals) await put(backend.db, item);
    return text;
  }

  beforeAll(async () => {
    backend = await startBackend();
    const ann = await backend.player({ playerId: "ann" });
    hand = (await playDeucesWild(ann)).round;
    await backend.player({ playerId: "dormant" });
    const seated = await seatPlayers(backend, 2);
    const round = await dealShared(seated);
    await seated.players[0].post(`${atRound(round)}/fold`);
    await seated.players[1].post(`${atRound(round)}/fold`);
    [commits, records] = await Promise.all([scan(backend.db, "events"), scan(backend.db, "state")]);
    expect(await differences()).toBe("");
  });
  afterAll(() => backend.stop());

  /** The house's stream has its witness among the projections. */
  const played = () => commits.filter(({ stream }) => /^(account|machine|table|hand|holdem)#/.test(stream));

  it("names any one commit that is deleted, a stream's last included", async () => {
    for (const item of played()) {
      expect(await found([item]), `${item.stream} ${item.version}`).toContain(item.stream.split("#")[1]);
    }
  });

  it("names any stream that is deleted whole", async () => {
    for (const stream of new Set(played().map((item) => item.stream))) {
      expect(await found(ofStream(stream)), stream).toContain(stream.split("#")[1]);
    }
  });

  it.each([
    ["an event", (item) => edited(item, "body", ({ events }) => Object.assign(events[0], { amount: 7 })), "its hash"],
    ["the time", (item) => ({ ...item, at: item.at + 1 }), "its hash"],
    [
      "the private part",
      (item) => edited(item, "private", (part) => Object.assign(part, { actorId: "x" })),
      "its hash",
    ],
    ["the body, to rubbish", (item) => ({ ...item, body: "{" }), "cannot be read as a commit"],
    ["the stored state", (item) => edited(item, "state", ([, state]) => state.wallets.EUR.balance++), "EUR.balance is"],
    ["the stored state, to rubbish", (item) => ({ ...item, state: "[" }), "lost its stored state"],
    ["the index key", ({ shard: _, ...item }) => item, "out of the time index"],
  ])("finds an edit of %s, in an account's first commit and in its last", async (_, edit, words) => {
    const account = ofStream("account#ann");
    for (const item of [account[0], account.at(-1)]) {
      expect(await found([item], [edit(item)])).toMatch(new RegExp(`account#ann version ${item.version}.*${words}`));
    }
  });

  it("finds an edit of a machine's stored state", async () => {
    const item = ofStream(`machine#${hand.id.split("-")[0]}`).at(-1);
    const text = await found([item], [edited(item, "state", ([, state]) => Object.assign(state, { coins: 2 }))]);
    expect(text).toContain("the stored state.coins is 2, where the events give 5");
  });

  it("finds a payout raised with its hash recomputed, in the round and in the equation", async () => {
    const item = ofStream(streamOf(hand)).at(-1);
    const raised = edited(item, "body", ({ events }) => Object.assign(events[0], { paid: hand.paid + 100 }));
    const text = await found([item], [rehashedItem(raised)]);
    expect(text).toContain(`round ${hand.id} fails its payouts check`);
    expect(text).toContain(`round ${hand.id} fails its ledger check`);
    expect(text).toContain("EUR: deposits − withdrawals is 400000, and");
  });

  it("finds a deposit raised with its hash recomputed", async () => {
    const [item] = ofStream("account#dormant");
    const raised = edited(item, "body", ({ events }) => events[0].amount++);
    expect(await found([item], [rehashedItem(raised)])).toContain("the ledger's balance is 100000");
  });

  it.each([
    ["reference", { version: 2 }, "reference"],
    ["wallets", { playerId: "nobody" }, "register"],
    ["tables", { tableId: "tnone" }, "lobby"],
  ])("finds a record under %s that is deleted or edited", async (kind, change, words) => {
    const [item] = recordsOf(kind);
    expect(await found([item])).toMatch(new RegExp(`${words}.*is missing`));
    expect(await found([item], [{ ...item, ...change }])).toMatch(new RegExp(`${words}.*has been changed`));
  });

  it("finds records and streams that no command wrote", async () => {
    const [reference] = recordsOf("reference");
    const text = await found(
      [],
      [
        { ...reference, pk: "reference#made-up" },
        { ...commits[0], stream: "bonus#1" },
      ],
    );
    expect(text).toContain("does not match account#");
    expect(text).toContain("bonus#1 is of no kind");
  });

  it("names the one commit whose link DynamoDB refuses as a key, and checks the others", async () => {
    const item = ofStream(streamOf(hand)).at(-1);
    const text = await found([item], [edited(item, "private", ({ links }) => Object.assign(links, { "": 1 }))]);
    expect(text).toContain(`${item.stream} version ${item.version} does not match its hash`);
  });

  it("finds a running clock that has lost its alarm", async () => {
    expect(await found(recordsOf("agenda"))).toMatch(/machine#\w+ has a clock .* its alarm is missing/);
  });

  it("finds a lone last commit that is gone, by its receipt", async () => {
    const { table, path, players } = await seatPlayers(backend, 1);
    await players[0].post(`${path}/leave`, {}, key());
    commits = await scan(backend.db, "events");
    expect(await found([ofStream(`table#${table.id}`).at(-1)])).toContain("version 3 is missing, though the receipt");
  });

  it("finds a live hand's last hold that is gone, by its machine", async () => {
    const player = await backend.player();
    const round = await dealDeucesWild(player);
    backend.advance(1);
    await player.post(`${atRound(round)}/hold`, { positions: [0] });
    expect(await found([await itemAt(backend.db, streamOf(round), 2)])).toContain(
      `later deadline for round ${round.id}`,
    );
  });

  it("accepts an unpaid seat while the timekeeper has it on the agenda, and not once that is gone", async () => {
    const seated = await seatPlayers(backend, 2);
    const round = await dealShared(seated);
    const { send } = backend.db.client;
    backend.db.client.send = (command, ...rest) =>
      command.input.TransactItems?.some((write) => write.Delete)
        ? Promise.reject(Object.assign(new Error("denied"), { name: "AccessDeniedException" }))
        : send.call(backend.db.client, command, ...rest);
    await showDownShared(seated, round);
    backend.db.client.send = send;
    const dues = (await scan(backend.db, "state")).filter(({ kind }) => kind === "due");
    expect(await differences()).toBe("");
    expect(await found(dues)).toContain("owes seat 1 money, and the task to pay it is missing");

    const file = await seated.players[1].get(`/rounds/${round.id}/evidence`);
    expect(file.commits.at(-1).events).toEqual([{ type: "seat-paid", seat: 1 }]);
    expect(await differences()).toBe("");
  });
});

it("checks to its end an account that is too long to hold in memory", async () => {
  const backend = await startBackend();
  onTestFinished(() => backend.stop());
  const player = await backend.player({ playerId: "ann" });
  const before = await reconcileEvents({ db: backend.db, games: BUILT_IN_GAMES });
  await fillLedger(backend.runtime, player, 1001);
  const { commits, currencies } = await reconcileEvents({ db: backend.db, games: BUILT_IN_GAMES });
  expect([commits - before.commits, currencies.EUR.balances]).toEqual([1001, 101_001]);
});
