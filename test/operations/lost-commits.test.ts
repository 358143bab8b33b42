import { afterAll, beforeAll, expect, it } from "vitest";
import { archiveFiles } from "../../functions/features/archive/archive.ts";
import { sequencer } from "../../functions/features/log/sequencer.ts";
import { startCasino } from "../platforms/casino.ts";
import { memoryLog } from "../simulation/log-files.ts";
import { verdict } from "../support/callers.ts";
import { afterRestore, reconcile } from "../support/integrity.ts";
import { HEADS_UP, playDeucesWild } from "../support/rounds.ts";
import { backUp, everyCommit } from "./cutting.ts";

const LOSS = { kind: "loss", period: "day" };
const protectionOf = async (player) => {
  const { limits, exclusion, suspended } = (await player.get("/protection")).protection;
  return { limits: limits.map(({ player: own }) => own), exclusion, suspended };
};
let backend;

let players;
let before;
let archive;
let report;

beforeAll(async () => {
  backend = await startCasino({ config: { sessionSeconds: 200_000 }, overrides: { log: memoryLog() } });
  const sequence = sequencer(backend.runtime);
  const [excluded, limited, suspended] = await Promise.all([1, 2, 3].map(() => backend.player()));
  await limited.post("/protection/setLimit", { ...LOSS, amount: 9000 });
  await sequence();
  const restore = await backUp(backend);

  // The lost play runs past a midnight, and so lies in two of the archive's days.
  backend.advance(60);
  await excluded.post("/protection/exclude", { days: 30 });
  await limited.post("/protection/setLimit", { ...LOSS, amount: 2000 });
  backend.advance(13 * 3600);
  await limited.post("/protection/setLimit", { ...LOSS, amount: 5000 });
  await backend.staff.post(`/admin/players/${suspended.playerId}/suspend`, { reason: "A doubt" });
  await backend.staff.post(`${limited.walletPath}/withdraw`, { amount: 70, reference: "out-1" });
  const newcomer = await backend.player({ balance: 0 });
  await newcomer.post("/protection/setLimit", { ...LOSS, amount: 100 });
  await playDeucesWild(await backend.launch({ user: "kim" }));
  players = [excluded, limited, suspended, newcomer];
  before = await Promise.all(players.map(protectionOf));

  const files = new Map(archiveFiles(await everyCommit(backend)).map(({ key, body }) => [key, body]));
  archive = {
    get: async (key) => files.get(key),
    list: (prefix) => [...files.keys()].filter((key) => key.startsWith(prefix)),
  };
  await sequence();
  await restore();
  expect(await Promise.all(players.map(protectionOf))).not.toEqual(before);
  backend.advance(60);
  report = await afterRestore(backend.runtime, { archive });
});
afterAll(() => backend?.stop());

it("brings back the exclusions, limits and suspensions made after the restore point, with their own times", async () => {
  expect(report).toMatchObject({ protectionRestored: 4, failures: [] });
  expect(await Promise.all(players.map(protectionOf))).toEqual(before);
  expect(verdict(await players[0].tryPost(`${HEADS_UP}/placeAnte`, { ante: 1000 }))).toMatch(/ excluded$/);
  expect((await reconcile(backend.runtime)).differences).toEqual([]);
});

it("lists the transfers and the casino's transactions that were lost", () => {
  const [bet, win] = backend.wallet.calls.flatMap(({ transaction_uuid: id }) => id ?? []);
  expect(report.lost.toSorted((a, b) => a.type.localeCompare(b.type))).toMatchObject([
    { platform: "acme", playerId: "acme:kim", type: "bet", id: bet, amount: 500 },
    { platform: "acme", type: "win", id: win },
    { platform: null, playerId: players[1].playerId, type: "withdrawal", id: "out-1", amount: 70 },
  ]);
});

it("lets the log go on under its origin, and names the entries that were lost", async () => {
  expect(report.log).toMatchObject({ newOrigin: false, lostEntries: expect.toSatisfy((count) => count > 8) });
  await sequencer(backend.runtime)();
  expect([(await reconcile(backend.runtime)).differences, backend.alarms()]).toEqual([[], []]);
});

it("does not undo, when run again, what has been decided since", async () => {
  backend.advance(60);
  await players[1].post("/protection/setLimit", { ...LOSS, amount: 1000 });
  await backend.staff.post(`/admin/players/${players[2].playerId}/reinstate`, { reason: "Cleared" });
  const again = await afterRestore(backend.runtime, { archive, restoredTo: backend.clock.now - 14 * 3_600_000 });
  expect([again.protectionRestored, again.lost]).toEqual([0, report.lost]);
});
