import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { DeleteCommand } from "@aws-sdk/lib-dynamodb";
import { afterEach, expect, it } from "vitest";
import { account } from "../../domain/account/account.ts";
import { loadStream } from "../../functions/store/streams.ts";
import { clientThat } from "../simulation/lean-client.ts";
import { startBackend } from "../support/backend.ts";
import { verdict } from "../support/callers.ts";
import { croupier } from "../support/cli.ts";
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
  showDown,
} from "../support/rounds.ts";
import { scratchFolder, startServe } from "../support/serve.ts";

import { cutDuring } from "./cutting.ts";

const undo = [];
afterEach(async () => {
  for (const step of undo.splice(0).reverse()) await step();
});

const UNTOUCHED = { balance: 100_000, meter: 0, inPlay: 0 };
const worth = async (player) => Object.values(await player.funds()).reduce((sum, amount) => sum + amount);
const waitingAt = async (player, path) => {
  const { table, machine } = await player.get(path);
  return (table ?? machine).nextCommitment;
};

/** Rounds open in every state, and a machine at rest. */
async function busyFloor() {
  const backend = await startBackend({ config: { abandonSeconds: 60, sessionSeconds: 86_400 } });
  undo.push(backend.stop);
  const [betting, dealt, holding, resting] = await Promise.all([1, 2, 3, 4].map(() => backend.player()));
  const shared = await seatPlayers(backend, 3);
  const open = [
    (await betting.post(`${HEADS_UP}/placeAnte`, { ante: 1000 })).round,
    await dealHoldem(dealt, { ante: 1000, bonus: 500 }),
    await dealDeucesWild(holding),
    await dealShared(shared),
  ];
  const { round: finished } = await playDeucesWild(resting);
  const venues = [
    [betting, HEADS_UP],
    [dealt, HEADS_UP],
    [holding, MACHINE],
    [resting, MACHINE],
    [shared.players[0], shared.path],
  ];
  return {
    backend,
    open,
    finished,
    staking: [betting, dealt, holding, ...shared.players],
    waiting: () => Promise.all(venues.map(([player, path]) => waitingAt(player, path))),
  };
}

async function expectAllRenewed({ backend, open, finished, staking, waiting }, before) {
  for (const { id } of open) {
    const { round, verification } = await backend.staff.get(`/admin/rounds/${id}`);
    expect([round.status, verification.ok]).toEqual(["voided", true]);
  }
  expect((await backend.staff.get(`/admin/rounds/${finished.id}`)).round.status).toBe("settled");
  for (const player of staking) expect([await worth(player), (await player.funds()).inPlay]).toEqual([100_000, 0]);
  for (const commitment of await waiting()) expect(before).not.toContain(commitment);
}

it("voids every open round, even past its deadline, and replaces every waiting seed", async () => {
  const floor = await busyFloor();
  const before = await floor.waiting();
  floor.backend.advance(120);
  expect(await afterRestore(floor.backend.runtime)).toMatchObject({
    cutsMended: [],
    recordsMended: 0,
    venues: 6,
    seedsReplaced: 6,
    roundsVoided: floor.open.map(({ id }) => id).sort(),
    failures: [],
  });
  await expectAllRenewed(floor, before);

  expect((await afterRestore(floor.backend.runtime)).roundsVoided).toEqual([]);
  await expectAllRenewed(floor, before);
});

it("replaces the seed of a table or machine that was only ever read", async () => {
  const backend = await startBackend();
  undo.push(backend.stop);
  const player = await backend.player();
  const waiting = () => Promise.all([HEADS_UP, MACHINE].map((path) => waitingAt(player, path)));
  const before = await waiting();
  await afterRestore(backend.runtime);
  expect(new Set([...before, ...(await waiting())]).size).toBe(4);
});

/** A runtime on which the commits to one stream fail. */
function failingAt({ runtime }, stream) {
  const send = (command) =>
    command.input.TransactItems?.some(({ Put }) => Put?.Item.stream === stream)
      ? Promise.reject(new Error("Cut off"))
      : runtime.db.client.send(command);
  return { ...runtime, sleep: async () => {}, db: { ...runtime.db, client: clientThat(send) } };
}

it("goes on from where it stopped, unless told to start over or the run is old", async () => {
  const floor = await busyFloor();
  const { backend } = floor;
  const before = await floor.waiting();
  const { id } = floor.open[2];
  const failing = failingAt(backend, `hand#${id}`);
  const first = await afterRestore(failing);
  expect(first).toMatchObject({ resumed: null, venues: 6, failures: [{ venueId: id.split("-")[0] }] });
  // A round that cannot be voided is no reason to leave the next one's seed in place.
  expect((await floor.waiting())[2]).not.toBe(before[2]);
  expect(await afterRestore(failing, { startOver: true })).toMatchObject({ resumed: null, venues: 6 });
  backend.advance(12 * 3600);
  expect(await afterRestore(failing)).toMatchObject({ resumed: null, venues: 6 });

  const rest = await afterRestore(backend.runtime);
  expect(rest).toMatchObject({ resumed: new Date(backend.clock.now).toISOString(), roundsVoided: [id], failures: [] });
  expect(rest.venues).toBeLessThan(6);

  await expectAllRenewed(floor, before);
});

it("finds a live round that lost its end, however long before the restore point it began", async () => {
  const backend = await startBackend();
  undo.push(backend.stop);
  const player = await backend.player();
  const hand = await dealDeucesWild(player);
  backend.advance(2 * 3600);
  await player.get(MACHINE);
  await cutDuring(backend, () => player.post(`${atRound(hand)}/draw`), { keep: (_index, name) => name === "machine" });

  const report = await afterRestore(backend.runtime, { restoredTo: backend.clock.now });
  expect(report).toMatchObject({ cutsMended: [hand.id], roundsVoided: [hand.id], failures: [] });
  expect(await player.funds()).toEqual(UNTOUCHED);
});

it("lets reconcile see money that goes missing from a mended round", async () => {
  const backend = await startBackend();
  undo.push(backend.stop);
  const player = await backend.player({ playerId: "ann" });
  const hand = await dealDeucesWild(player);
  await cutDuring(backend, () => player.post(`${atRound(hand)}/draw`), { keep: (_index, name) => name === "hand" });
  await afterRestore(backend.runtime);
  expect((await reconcile(backend.runtime)).differences).toEqual([]);

  const { version } = await loadStream(backend.db, account, "ann");
  const Key = { stream: "account#ann", version };
  await backend.db.client.send(new DeleteCommand({ TableName: backend.db.tables.events, Key }));
  expect((await reconcile(backend.runtime)).differences).toContainEqual(
    expect.stringContaining(`mended round ${hand.id}`),
  );
});

it("never deals a seed that was revealed after the backup", async () => {
  const scratch = scratchFolder();
  undo.push(() => rmSync(scratch, { recursive: true, force: true }));
  const [data, backup] = [join(scratch, "data"), join(scratch, "backup")];
  async function visit(folder, play) {
    const server = await startServe(folder);
    try {
      return await play(await server.player({ playerId: "ann", balance: 0 }), server);
    } finally {
      await server.stop();
    }
  }

  const open = await visit(data, async (ann, { staff }) => {
    await staff.post(`${ann.walletPath}/deposit`, { amount: 100_000, reference: "first" });
    await ann.post(`${MACHINE}/betOne`);
    return dealHoldem(ann);
  });
  cpSync(data, backup, { recursive: true });
  const revealed = await visit(data, async (ann) => {
    const rounds = [await showDown(ann, open), await playHoldem(ann), await playDeucesWild(ann)];
    return rounds.map(({ round }) => round.fairness);
  });

  const { code, stdout } = await croupier(["after-restore", "--data", backup, "--json"]);
  expect([code, JSON.parse(stdout)]).toMatchObject([0, { seedsReplaced: 3, roundsVoided: [open.id] }]);
  await visit(backup, async (ann) => {
    expect(await ann.funds()).toEqual(UNTOUCHED);
    expect(verdict(await ann.tryPost(`${atRound(open)}/bet`, { street: "flop" }))).toBe("409 wrong-phase");
    const known = { ante: 1000, commitment: revealed[1].commitment };
    expect(verdict(await ann.tryPost(`${HEADS_UP}/placeAnte`, known))).toBe("409 commitment-changed");
    for (const { round } of [await playHoldem(ann), await playDeucesWild(ann)])
      expect(revealed.map(({ serverSeed }) => serverSeed)).not.toContain(round.fairness.serverSeed);

    const hand = await dealDeucesWild(ann);
    const beside = await croupier(["after-restore", "--data", backup]);
    expect(beside).toEqual({
      code: 0,
      stdout: expect.stringContaining(hand.id),
      stderr: expect.stringContaining("a server is running"),
    });
  });
});
