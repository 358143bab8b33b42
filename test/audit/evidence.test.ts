import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { DECK } from "../../domain/cards/card.ts";
import { digestOf } from "../../domain/commit.ts";
import { verifyEvidence } from "../../domain/index.ts";
import { startBackend } from "../support/backend.ts";
import { verdict } from "../support/callers.ts";
import { atRound, dealHoldem, dealShared, seatPlayers } from "../support/rounds.ts";
import { ENDINGS, voidRound } from "./floor.ts";
import { rehashFile } from "./tampering.ts";

let backend;
const files = {};

beforeAll(async () => {
  backend = await startBackend({ config: { realMoneyAdvice: true } });
  for (const [name, end] of Object.entries(ENDINGS)) {
    const { player, round } = await end(backend);
    const [own, staff] = [`/rounds/${round.id}/evidence`, `/admin/rounds/${round.id}/evidence`];
    files[name] = { player: await player.get(own), staff: await backend.staff.get(staff) };
  }
});
afterAll(() => backend.stop());

function leaves(value, path = []) {
  if (typeof value !== "object" || value === null) return [{ path, value }];
  return Object.entries(value).flatMap(([key, inner]) => leaves(inner, [...path, key]));
}

/** A value of the same kind, so that the change gets past the schema wherever it can. */
function another(value) {
  if (DECK.includes(value)) return DECK[(DECK.indexOf(value) + 1) % 52];
  if (typeof value === "string") return value.slice(0, -1) + (value.endsWith("0") ? "1" : "0");
  return typeof value === "number" ? value + 1 : value === null ? "x" : !value;
}

function changed(file, change) {
  const copy = JSON.parse(JSON.stringify(file));
  change(copy);
  return copy;
}

const withLeafChanged = (file, { path, value }) =>
  changed(file, (copy) => {
    path.slice(0, -1).reduce((inner, key) => inner[key], copy)[path.at(-1)] = another(value);
  });

const faults = (file, hash) => verifyEvidence(file, hash).checks.filter(({ ok }) => !ok);
const failing = (file) => faults(file).map(({ name }) => name);

describe.each(Object.keys(ENDINGS))("the evidence of a round that was %s", (name) => {
  const copies = () => Object.values(files[name]);

  it("verifies, in the player's copy and in the staff's", () => {
    const all = ["chain", "commitment", "cards", "decisions", "payouts", "ledger", "payment", "deck", "summary"];
    for (const file of copies()) {
      expect(verifyEvidence(file)).toMatchObject({ ok: true, checks: all.map((check) => ({ name: check, ok: true })) });
    }
  });

  it("fails with any one value changed", () => {
    const { player, staff } = files[name];
    // Where the two copies have the same value in the same place, changing it in one of them tests both.
    const inStaffCopy = new Set(leaves(staff).map((leaf) => JSON.stringify(leaf)));
    const own = leaves(player).filter((leaf) => !inStaffCopy.has(JSON.stringify(leaf)));
    const changes = [...leaves(staff).map((leaf) => [staff, leaf]), ...own.map((leaf) => [player, leaf])];
    const missed = changes.filter(([file, leaf]) => verifyEvidence(withLeafChanged(file, leaf)).ok);
    expect(missed.map(([, { path }]) => path.join("."))).toEqual([]);
    expect(changes.length).toBeGreaterThan(150);
  });

  it("fails with any commit dropped, doubled or swapped with the next, in the round or in the ledger", () => {
    for (const file of copies()) {
      for (const list of ["commits", "ledger"]) {
        for (const [at, commit] of file[list].entries()) {
          const next = file[list][at + 1];
          const edits = [[1], [0, commit], ...(next ? [[2, next, commit]] : [])];
          for (const [count, ...put] of edits) {
            expect(failing({ ...file, [list]: file[list].toSpliced(at, count, ...put) }), `${list} ${at}`).not.toEqual(
              [],
            );
          }
        }
      }
    }
  });

  it("fails with any card, payout, entry or server seed changed and every hash recomputed", () => {
    for (const file of copies()) {
      const forgeries = leaves(file).flatMap((leaf) => {
        const [list, , part, , ...field] = leaf.path;
        if (part !== "events") return [];
        if (list === "ledger") return field[0] === "amount" ? [[leaf, /ledger/]] : [];
        if (DECK.includes(leaf.value)) return [[leaf, /cards/]];
        if (field.includes("payouts") || field[0] === "paid") return [[leaf, /payouts/]];
        return field[0] === "serverSeed" ? [[leaf, /commitment|payouts/]] : [];
      });
      expect(forgeries.length).toBeGreaterThan(2);
      for (const [leaf, first] of forgeries) {
        expect(failing(rehashFile(withLeafChanged(file, leaf)))[0], leaf.path.join(".")).toMatch(first);
      }
    }
  });
});

describe("verification", () => {
  const drawn = () => files["Deuces Wild, advised, held and drawn"].staff;

  it("names the first thing that is wrong, with what it should be", () => {
    const { dealt } = drawn().round;
    const forged = rehashFile(
      withLeafChanged(drawn(), { path: ["commits", 0, "events", 0, "cards", 2], value: dealt[2] }),
    );
    expect(faults(forged)[0].detail).toBe(
      `at version 1, in "hand-dealt", cards[2] is "${another(dealt[2])}", where the deck gives "${dealt[2]}"`,
    );
  });

  it("fails when the summary leaves out what was paid", () => {
    const { paid: _, ...round } = drawn().round;
    expect(faults({ ...drawn(), round })).toMatchObject([
      { name: "summary", detail: expect.stringContaining("round.paid is nothing") },
    ]);
  });

  it("pays by the rules version that the round records", () => {
    const file = files["heads-up, with a changed bet and a bonus"].staff;
    const under = (rulesVersion) =>
      changed(file, ({ commits }) => Object.assign(commits[0].events[0], { rulesVersion }));
    expect(faults(rehashFile(under("multiplayer-v1")))[0].name).toBe("decisions");
    expect(faults(rehashFile(under("heads-up-v9")))[0].detail).toContain(
      'does not know the Hold\'em rules "heads-up-v9"',
    );
  });

  it("refuses a clock that acted before its deadline", () => {
    const early = changed(files["Deuces Wild, finished by the clock"].staff, ({ commits, ledger }) => {
      for (const list of [commits, ledger]) list[1].at = commits[0].at + 1000;
    });
    expect(faults(rehashFile(early))[0]).toMatchObject({
      name: "decisions",
      detail: expect.stringContaining("system"),
    });
  });

  it("is not escaped by withholding the seat's name and leaving the ledger out", () => {
    for (const playerId of [null, files["Deuces Wild, advised, held and drawn"].player.playerId]) {
      const commits = drawn().commits.map(({ private: hidden, ...rest }) => ({
        ...rest,
        privateDigest: digestOf(hidden),
      }));
      expect(failing({ ...drawn(), playerId, commits, ledger: [] })).toEqual(["summary"]);
    }
  });

  it("needs the player's hash to catch a story that is false but consistent", () => {
    const original = drawn();
    const retimed = rehashFile(changed(original, ({ commits }) => commits[0].events[0].abandonSeconds++));
    expect(failing(retimed)).toEqual([]);
    expect(faults(retimed, original.round.hash)).toMatchObject([{ name: "receipt" }]);
    expect(verifyEvidence(original, original.round.hash).ok).toBe(true);
    expect(verifyEvidence(original, original.commits[0].hash).checks.at(-1).detail).toContain("commit 1 of 4");
  });

  it("takes a time that is spelt another way, and no other time", () => {
    const startedAt = (time) => ({
      ...drawn(),
      round: { ...drawn().round, startedAt: drawn().round.startedAt.replace(".000Z", time) },
    });
    expect(["+00:00", ".0000000Z", "+01:00"].map((time) => failing(startedAt(time)))).toEqual([[], [], ["summary"]]);
  });

  it("fails, and does not throw, on a file of any shape", () => {
    const deep = JSON.parse(`${"[".repeat(50_000)}${"]".repeat(50_000)}`);
    const odd = [
      null,
      [],
      {},
      { ...drawn(), note: "paid 5000" },
      { ...drawn(), commits: [] },
      { ...drawn(), roundId: "x" },
    ];
    const withEvents = (events) => ({ ...drawn(), commits: [{ ...drawn().commits[0], events }] });
    for (const file of [...odd, withEvents([{ type: "\ud800", deep }]), withEvents(Array(5001).fill({ type: "x" }))]) {
      expect(verifyEvidence(file).ok).toBe(false);
    }
  });
});

describe("a player's evidence", () => {
  it("names no other player and no staff member, and holds nothing of their wallets", async () => {
    const seated = await seatPlayers(backend, 2);
    const [me, other] = seated.players;
    await backend.staff.post(`${other.walletPath}/deposit`, { amount: 7_654_000_321, reference: "theirs" });
    const round = await dealShared(seated);
    for (const player of seated.players) await player.post(`${atRound(round)}/fold`);
    await voidRound({ staff: backend.staffWith(["operator"], "night.manager") }, round, "Collusion suspected");

    const [own, whole] = [
      await me.tryGet(`/rounds/${round.id}/evidence`),
      await backend.staff.tryGet(`/admin/rounds/${round.id}/evidence`),
    ];
    for (const secret of [other.playerId, "night.manager", "Collusion", "7654100321"]) {
      expect(whole.text).toContain(secret);
      expect(own.text).not.toContain(secret);
    }
    expect(verifyEvidence(own.body).ok).toBe(true);
    expect(own.body.round.hash).toBe((await me.get(`/rounds/${round.id}`)).round.hash);
    expect(await backend.staff.get(`/admin/rounds/${round.id}/evidence?playerId=${me.playerId}`)).toEqual(own.body);
    expect(verdict(await backend.staff.tryGet(`/admin/rounds/${round.id}/evidence?playerId=x`))).toBe(
      "400 invalid-request",
    );
  });

  it("verifies for one who took their bet back, and whose seat another then played", async () => {
    const { path, players } = await seatPlayers(backend, 2);
    const [leaver, stayer] = players;
    for (const player of players) await player.post(`${path}/placeAnte`, { ante: 300 });
    await leaver.post(`${path}/leave`);
    const newcomer = await backend.player({ playerId: "newcomer" });
    await newcomer.post(`${path}/join`, { seat: 1 });
    const round = await dealShared({ path, players: [newcomer, stayer] });
    for (const player of [newcomer, stayer]) await player.post(`${atRound(round)}/fold`);
    const { text, body } = await leaver.tryGet(`/rounds/${round.id}/evidence`);
    expect(faults(body)).toEqual([]);
    expect(body.ledger).toHaveLength(2);
    expect(text).not.toContain("newcomer");
  });

  it("is not given out while the round is live, nor ever to another player", async () => {
    const [player, stranger] = [await backend.player(), await backend.player()];
    const round = await dealHoldem(player);
    const path = `/rounds/${round.id}/evidence`;
    expect(verdict(await player.tryGet(path))).toBe("409 wrong-phase");
    expect(verdict(await backend.staff.tryGet(`/admin${path}`))).toBe("409 wrong-phase");
    await player.post(`${atRound(round)}/fold`);
    expect(verdict(await stranger.tryGet(path))).toBe("404 not-found");
  });
});
