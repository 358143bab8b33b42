import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { verifyLogProof } from "../../domain/audit/logged.ts";
import { verifyEvidence } from "../../domain/index.ts";
import { rehashFile } from "../audit/tampering.ts";
import { startBackend } from "../support/backend.ts";
import { key, verdict } from "../support/callers.ts";
import { afterRestore, reconcile } from "../support/integrity.ts";
import {
  atRound,
  dealDeucesWild,
  dealHoldem,
  dealShared,
  HEADS_UP,
  MACHINE,
  playDeucesWild,
  playHoldem,
  seatPlayers,
} from "../support/rounds.ts";
import { cutDuring, cutsOf } from "./cutting.ts";

const START = 100_000;
const VOID = { reason: "A test" };
let backend;

/** A kind of transaction at a wallet's own venue: `before` sets the scene, and `request` is cut. */
const alone =
  (before, request, wallet = {}) =>
  async () => {
    const player = await backend.player(wallet);
    const scene = await before(player);
    return { players: [player], request: () => request(player, scene) };
  };
const nothing = async () => {};
const ante = async (player) => (await player.post(`${HEADS_UP}/placeAnte`, { ante: 1000, bonus: 500 })).round;
const coins = (player) => player.post(`${MACHINE}/insertCoins`, { amount: 500 });
const voiding = (_player, { id }) => backend.staff.post(`/admin/rounds/${id}/void`, VOID);
async function toRiver(player) {
  const round = await dealHoldem(player);
  await player.post(`${atRound(round)}/bet`, { street: "flop" });
  await player.post(`${atRound(round)}/check`, { street: "turn" });
  return round;
}

/** The last choice of a shared round. Its first transaction ends the round, and its second pays the other seats. */
const shared =
  (seats, nth, voided = false) =>
  async () => {
    const table = await seatPlayers(backend, seats);
    const round = await dealShared(table);
    const last = table.players.at(-1);
    for (const player of table.players.slice(0, -1)) await player.post(`${atRound(round)}/fold`);
    await last.post(`${atRound(round)}/bet`, { street: "flop" });
    await last.post(`${atRound(round)}/check`, { street: "turn" });
    const end = () => last.post(`${atRound(round)}/check`, { street: "river" });
    if (voided) await end();
    return { ...table, nth, request: voided ? () => voiding(last, round) : end };
  };

const KINDS = {
  "a first deposit": alone(
    nothing,
    ({ walletPath }) => backend.staff.post(`${walletPath}/deposit`, { amount: START, reference: "first" }, key()),
    { balance: 0 },
  ),
  "coins in": alone(nothing, coins),
  "coins out": alone(coins, (player) => player.post(`${MACHINE}/coinsOut`)),
  "a deal": alone(coins, (player) => player.post(`${MACHINE}/deal`, { coins: 5, coinValue: 100 }, key())),
  "a hold": alone(dealDeucesWild, (player, hand) => player.post(`${atRound(hand)}/hold`, { positions: [0] })),
  "a draw": alone(dealDeucesWild, (player, hand) => player.post(`${atRound(hand)}/draw`)),
  "a first ante": alone(nothing, ante),
  "a bet taken back": alone(ante, (player) => player.post(`${HEADS_UP}/removeBet`)),
  "a flop bet": alone(dealHoldem, (player, round) => player.post(`${atRound(round)}/bet`, { street: "flop" })),
  "a river bet": alone(toRiver, (player, round) => player.post(`${atRound(round)}/bet`, { street: "river" })),
  "the void of a live round": alone(dealDeucesWild, voiding),
  "the void of a settled round": alone(async (player) => (await playDeucesWild(player)).round, voiding),
  "a table's opening": async () => ({
    players: [],
    request: () => backend.staff.post("/admin/tables", { name: "New", currency: "EUR" }),
  }),
  "a table's closing": async () => {
    const { table } = await seatPlayers(backend, 0);
    return { players: [], request: () => backend.staff.post(`/admin/tables/${table.id}/close`, VOID) };
  },
  "a second ante at a shared table": async () => {
    const table = await seatPlayers(backend, 2);
    const [first, second] = table.players.map((player) => () => player.post(`${table.path}/placeAnte`, { ante: 1000 }));
    await first();
    return { ...table, request: second };
  },
  "a shared round's end": shared(2, 1),
  "the payment of the other seats": shared(3, 2),
  "their repayment after a void": shared(2, 2, true),
};

const cases = [];
let report;
beforeAll(async () => {
  backend = await startBackend({ sockets: false });
  for (const [kind, setScene] of Object.entries(KINDS)) {
    async function play(name, keep) {
      const scene = await setScene();
      cases.push({ kind, name: `${kind}, ${name}`, ...scene });
      return cutDuring(backend, scene.request, { nth: scene.nth, keep });
    }
    const items = await play("whole", () => true);
    expect(items.length, kind).toBeGreaterThan(1);
    for (const { name, keep } of cutsOf(items)) await play(name, keep);
  }
  report = await afterRestore(backend.runtime);
});
afterAll(() => backend?.stop());

it("mends every kind of transaction, cut at each of its items, so that reconcile finds nothing", async () => {
  expect(report.failures).toEqual([]);
  expect(Math.min(report.cutsMended.length, report.recordsMended)).toBeGreaterThan(3);
  // This enters the mended streams in the log and the books, which reconcile checks too.
  await backend.runtime.catchUp();
  const { differences, currencies } = await reconcile(backend.runtime);
  expect([differences, currencies.EUR.inPlay]).toEqual([[], 0]);
});

it("leaves each player with what the settled rounds give, and able to see every round", async () => {
  for (const { name, players, request, kind } of cases) {
    // The operator sends again a transfer that it had no answer to.
    if (kind === "a first deposit") await request();
    for (const [seat, player] of players.entries()) {
      const { items } = await player.get("/rounds");
      const settled = items.filter(({ status }) => status === "settled");
      const money = settled.map((round) => round.seats?.find((each) => each.seat === seat + 1) ?? round);
      const won = money.reduce((sum, { staked, paid }) => sum + paid - staked, 0);
      const { balance, meter, inPlay } = await player.funds();
      expect([balance + meter, inPlay], name).toEqual([START + won, 0]);
      for (const { id } of seat === 0 ? items : []) {
        expect(verdict(await backend.staff.tryGet(`/admin/rounds/${id}`)), name).toBe("200");
      }
    }
  }
});

describe("the evidence of a mended round", () => {
  const files = [];
  let logKey;
  const failures = (file, hash) => verifyEvidence(file, hash).checks.flatMap(({ ok, name }) => (ok ? [] : [name]));
  const copyOf = (wanted) => structuredClone(files.find(({ file }) => file.playerId === null && wanted(file)).file);
  const isBroken = ({ commits }) => commits.some(({ prev }, at) => at > 0 && prev !== commits[at - 1].hash);
  const bookings = ({ ledger, mend }) => [...ledger, ...mend.ledger].flatMap(({ events }) => events);
  /** A forger can make every hash fit, and leave out the log's proofs. */
  function forged(file) {
    const others = [...file.ledger, ...file.mend.ledger, ...file.mend.notes];
    rehashFile({ ...file, ledger: others.sort((a, b) => a.version - b.version) });
    return { ...file, logProof: null };
  }

  beforeAll(async () => {
    await backend.runtime.catchUp();
    logKey = await (await fetch(`${backend.url}/v1/log/key`)).text();
    for (const { name, players } of cases)
      for (const [seat, player] of players.entries())
        for (const { id } of (await player.get("/rounds")).items) {
          files.push({ name, file: await player.get(`/rounds/${id}/evidence`) });
          if (seat === 0) files.push({ name, file: await backend.staff.get(`/admin/rounds/${id}/evidence`) });
        }
  });

  it("verifies against the log's key, for staff and for each player, and says what happened", async () => {
    const told = new Set();
    for (const { name, file } of files) {
      const checks = [...verifyEvidence(file).checks, await verifyLogProof(file, logKey)];
      expect
        .soft(
          checks.filter(({ ok }) => !ok),
          name,
        )
        .toEqual([]);
      const mended = checks.find((check) => check.name === "mended");
      expect.soft(mended !== undefined, name).toBe(report.cutsMended.includes(file.roundId));
      if (mended) told.add(mended.detail.replace(/^a restore from a backup lost .* after-restore /, ""));
    }
    expect(told).toEqual(
      new Set(["voided the round and undid its stakes and payouts", "let the round's result stand"]),
    );
  });

  it("agrees with the replay", async () => {
    const { verification } = await backend.staff.get(`/admin/rounds/${copyOf(isBroken).roundId}`);
    expect(verification.ok).toBe(true);
    expect(verification.checks.map(({ name }) => name)).toContain("mended");
  });

  it("shows a player no other account", () => {
    for (const { file } of files.filter(({ file }) => file.mend && file.playerId !== null))
      for (const { stream } of [...file.ledger, ...file.mend.ledger]) expect(stream).toBe(`account#${file.playerId}`);
  });

  it("fails if the mend books a cent less, or pays it elsewhere", () => {
    const isRefund = ({ entry, from }) => entry === "void" && from === "inPlay";
    for (const change of [(entry) => entry.amount--, (entry) => (entry.to = "house")]) {
      const file = copyOf((each) => each.mend && bookings(each).some(isRefund));
      expect(failures(forged(file))).toEqual([]);
      change(bookings(file).find(isRefund));
      expect(failures(forged(file))).toEqual(["ledger"]);
    }
  });

  it("fails where a mend is made up, to excuse a payment that was never booked", async () => {
    const file = copyOf(({ mend, round }) => !mend && round.status === "settled");
    const { notes, logProofs } = copyOf(({ mend }) => mend).mend;
    file.mend = { notes, ledger: [], logProofs };
    expect(failures(file)).toEqual(["mended"]);
    notes[0].events[0].reference = file.roundId;
    expect(failures(file)).toEqual(["mended"]);
    forged(file);
    expect(failures(file)).toEqual(["log"]);
    logProofs[0].hash = notes[0].hash;
    expect([failures(file), (await verifyLogProof(file, logKey)).ok]).toEqual([["log"], false]);
    file.ledger.pop();
    expect(failures(forged(file))).toEqual(["ledger"]);
  });

  it("excuses no break in the chain but a payment's, and lets no later hash vouch for the play", () => {
    const file = copyOf(isBroken);
    expect(failures(file, file.commits[2].hash)).toEqual([]);
    expect(failures(file, file.round.hash)).toEqual(["receipt"]);
    expect(failures({ ...file, mend: undefined })).toContain("chain");
    expect(failures({ ...file, mend: { ...file.mend, logProofs: file.mend.logProofs.slice(0, 1) } })).toEqual(["log"]);
    file.commits[2].prev = "0".repeat(64);
    expect(failures(forged(file))).toEqual(["chain"]);
  });
});

it("pays a settled round whose payment was cut, and does not void it", async () => {
  for (const { name, players } of cases.filter(({ kind }) => kind === "the payment of the other seats"))
    expect((await players[0].get("/rounds")).items[0].status, name).toBe("settled");
});

it("leaves no table or machine stuck", async () => {
  for (const { kind, name, players, path } of cases.filter(({ players }) => players.length > 0)) {
    if (path) expect((await dealShared({ path, players })).status, name).toBe("playing");
    else if (/ante|bet/.test(kind)) expect((await playHoldem(players[0])).round.status, name).toBe("settled");
    else expect((await playDeucesWild(players[0])).round.status, name).toBe("settled");
  }
});
