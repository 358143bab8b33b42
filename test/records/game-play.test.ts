import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { putExportJob, readExportJob } from "../../functions/features/exports/records.ts";
import { runExports } from "../../functions/features/exports/worker.ts";
import { transact } from "../../functions/store/transaction.ts";
import { exported, fetchExport } from "../books/reading.ts";
import { startBackend } from "../support/backend.ts";
import { verdict } from "../support/callers.ts";
import {
  atRound,
  dealDeucesWild,
  dealHoldem,
  dealShared,
  HEADS_UP,
  playDeucesWild,
  seatPlayers,
  showDownShared,
} from "../support/rounds.ts";

const TODAY = "2027-03-10";
let backend;
let ann;
let table;
let best;
let rows;
const made = {};

const rowOf = (name, playerId = ann.playerId) =>
  rows.find((row) => row.roundId === made[name].id && row.playerId === playerId);

beforeAll(async () => {
  backend = await startBackend({ config: { realMoneyAdvice: true } });
  table = await seatPlayers(backend, 2);
  [ann] = table.players;
  const dealt = await dealDeucesWild(ann, { coins: 2, coinValue: 25 });
  [best] = (await ann.get(`/rounds/${dealt.id}/advice`)).choices;
  made.hand = (await ann.post(`${atRound(dealt)}/draw`, { positions: [0, 4] })).round;
  made.shared = await showDownShared(table, await dealShared(table, { ante: 1000, bonus: 500 }));
  await ann.post(`${HEADS_UP}/placeAnte`, { ante: 1500 });
  made.cancelled = (await ann.post(`${HEADS_UP}/removeBet`)).round;
  made.voided = await dealHoldem(ann);
  await backend.staffWith(["operator"], "olive").post(`/admin/rounds/${made.voided.id}/void`, { reason: "Misdeal" });
  made.open = await dealHoldem(ann);
  made.fun = (await playDeucesWild(await backend.player({ playerId: ann.playerId, currency: "FUN" }))).round;
  ({ rows } = await exported(backend, "game-play", TODAY));
});
afterAll(() => backend.stop());

describe("the game-play export", () => {
  it("has a row for each player of each round for real money, whatever became of it", () => {
    expect(rows.map(({ status }) => status).sort()).toEqual([
      "cancelled",
      "playing",
      "settled",
      "settled",
      "settled",
      "voided",
    ]);
  });

  it("has a hand's denomination, cards, funds, choices and advice", () => {
    const { dealt, cards, paid, category } = made.hand;
    expect(rowOf("hand")).toMatchObject({
      rulesVersion: "standard-v1",
      ...{ coinValue: 25, coins: 2, staked: 50, paid, category, dealt, held: [0, 4], cards },
      ...{ balanceBefore: 99_950, meterBefore: 50, balanceAfter: 99_950, meterAfter: paid },
      choices: [{ action: "deal", by: "player" }, { action: "draw" }],
      advice: [{ positions: best.positions }],
    });
  });

  it("gives each seat of a shared round its own cards, bets and choices", () => {
    for (const [index, { playerId }] of table.players.entries()) {
      const { cards, bets, staked, paid } = made.shared.seats[index];
      const row = rowOf("shared", playerId);
      expect(row).toMatchObject({
        seat: index + 1,
        cards,
        bets,
        board: made.shared.board,
        dealerCards: made.shared.dealer.cards,
      });
      expect(row.balanceAfter - row.balanceBefore).toBe(paid - staked);
      expect(row.choices.flatMap(({ street }) => street ?? [])).toEqual(["flop", "turn", "river"]);
    }
  });

  it("shows the stakes that went back, and no hidden card of an open round", () => {
    for (const [name, staked] of [
      ["cancelled", 1500],
      ["voided", 1000],
    ])
      expect(rowOf(name)).toMatchObject({ staked, paid: null, balanceAfter: rowOf(name).balanceBefore });
    expect(rowOf("open")).toMatchObject({
      staked: 1000,
      cards: null,
      dealerCards: null,
      balanceAfter: null,
      endedAt: null,
    });
  });
});

describe("all that is stored on a player", () => {
  const ask = (terms) => backend.staff.tryPost("/admin/exports", { kind: "player-data", ...terms });

  it("is one export, with every wallet and round, and nobody else's name", async () => {
    const { body } = await ask({ playerId: ann.playerId, reason: "Subject access request" });
    await backend.jobs.exporter();
    const { rows, contents, job } = await fetchExport(backend, body.id);
    const of = (record) => rows.filter((row) => row.record === record).map(({ data }) => data);
    expect(job).toMatchObject({ format: "jsonl", requestReason: "Subject access request" });
    expect(of("player")).toMatchObject([{ wallets: [{ currency: "EUR" }, { currency: "FUN" }] }]);
    expect(of("round").map(({ id }) => id)).toEqual(Object.values(made).map(({ id }) => id));
    const { items } = await backend.staff.get(`${ann.walletPath}/ledger?limit=200`);
    expect(of("account-event").filter(({ entry, currency }) => entry && currency === "EUR")).toHaveLength(items.length);
    expect(of("venue-event")).toContainEqual(expect.objectContaining({ type: "stake-set", coins: 2 }));
    expect(of("significant-event").map(({ type, reason }) => [type, reason])).toContainEqual(["void", "Misdeal"]);
    expect(contents.join()).not.toMatch(new RegExp(`${table.players[1].playerId}|olive|staff-1|sealed`));
  });

  it("is the same when the exporter runs out of time after every row", async () => {
    const lines = async (outOfTime) => {
      const { id } = (await ask({ playerId: table.players[1].playerId })).body;
      while ((await runExports(backend.runtime, outOfTime)).done.length === 0);
      return (await fetchExport(backend, id)).rows.filter(({ data }) => data.type !== "export");
    };
    expect(await lines(() => true)).toEqual(await lines(() => false));
  });

  it("needs a player, and takes no cut", async () => {
    for (const terms of [{}, { playerId: "ann", currency: "EUR" }])
      expect(verdict(await ask(terms))).toBe("400 invalid-request");
  });
});

it("downloads each manifest under a name of its own", async () => {
  const nameOf = async () => {
    const { name, downloadName, url } = (await exported(backend, "rounds", TODAY)).job.files.at(-1);
    expect(name).toBe("manifest.json");
    expect((await fetch(url)).headers.get("content-disposition")).toBe(`attachment; filename="${downloadName}"`);
    return downloadName;
  };
  expect(await nameOf()).not.toBe(await nameOf());
});

it("takes over an export whose lease a wrong clock has dated next year", async () => {
  const { db, clock, staff, jobs } = backend;
  const { id } = await staff.post("/admin/exports", { kind: "ledger", from: TODAY, to: TODAY });
  const job = await readExportJob(db, id);
  await transact(db, putExportJob(db, { ...job, status: "running", leasedUntil: clock.now + 365 * 86_400_000 }, job));
  await jobs.exporter();
  expect((await fetchExport(backend, id)).rows.at(-1)).toMatchObject({ game: expect.any(String) });
});
