import { beforeAll, describe, expect, it } from "vitest";
import { verifyEvidenceOf } from "../../domain/audit/verify-evidence.ts";
import { DECK } from "../../domain/cards/card.ts";
import { rehashFile } from "../audit/tampering.ts";
import { verdict } from "../support/callers.ts";
import { failed, reason, voidRound } from "./playing.ts";

const AUDIENCE = { money: String, sees: () => true };

/** The path to every text, number and truth value. */
function leavesOf(value, path = []) {
  if (typeof value !== "object") return [{ path, value }];
  return Object.entries(value ?? {}).flatMap(([name, inner]) => leavesOf(inner, [...path, name]));
}

function withValue(file, path, value) {
  const copy = structuredClone(file);
  path.slice(0, -1).reduce((inner, name) => inner[name], copy)[path.at(-1)] = value;
  return copy;
}

const otherCard = (card) => DECK[(DECK.indexOf(card) + 1) % DECK.length];

/** Staff can replay a round in words, and anyone can check its evidence. */
export function provesItsRounds({ game, driver, casino, deal, finish, play, moneyOf }) {
  const verifyEvidence = (file, hash) => verifyEvidenceOf(casino.runtime.games, file, hash);
  const replayOf = ({ id }) => casino.staff.get(`/admin/rounds/${id}`);

  it("gives away no seed and no hidden card while the round is live", async () => {
    const player = await casino.player();
    const live = await deal(player);
    const shown = JSON.stringify([live, await replayOf(live), await player.get("/rounds")]);
    expect(verdict(await player.tryGet(`/rounds/${live.id}/evidence`))).toBe("409 wrong-phase");
    const round = await finish(player, live);
    for (const secret of [round.fairness.serverSeed, "sealed", ...driver.hidden(round)])
      expect(shown).not.toContain(`"${secret}"`);
  });

  it("replays step by step, with words of its own for every event", async () => {
    const round = await play(await casino.player());
    await voidRound(casino, round);
    const { steps, verification } = await replayOf(round);
    expect([steps[round.version - 1].round.hash, failed(verification)]).toEqual([round.hash, []]);
    const words = steps.flatMap((step) => step.events.flatMap((event) => game.narrate(event, step.round, AUDIENCE)));
    expect(words.filter((line) => driver.words(round).includes(line))).toEqual(driver.words(round));
    for (const step of steps)
      for (const event of step.events) expect(game.narrate(event, step.round, AUDIENCE)?.[0], event.type).toBeTruthy();
    expect(steps.at(-1).events).toContainEqual(expect.objectContaining({ type: "round-voided", reason }));
  });

  describe.each(["staff", "player"])("the %s's evidence", (reader) => {
    let [player, round, file] = [];
    const fetchEvidence = () =>
      reader === "staff"
        ? casino.staff.get(`/admin/rounds/${round.id}/evidence`)
        : player.get(`/rounds/${round.id}/evidence`);

    beforeAll(async () => {
      player = await casino.player();
      round = await play(player);
      file = await fetchEvidence();
    });

    /** Changes each leaf in turn and mends the hashes, as a forger would. Returns the paths at which that passed. */
    function forgeriesThatPass(leaves, change) {
      expect(leaves).not.toEqual([]);
      const passes = ({ path, value }) => verifyEvidence(rehashFile(withValue(file, path, change(value)))).ok;
      return leaves.filter(passes).map(({ path }) => path.join("."));
    }

    it("verifies against the hash that the player was shown, and tells the money", () => {
      expect(file.playerId).toBe(reader === "staff" ? null : player.playerId);
      expect(failed(verifyEvidence(file, round.hash))).toEqual([]);
      expect(moneyOf(file.round)).toEqual(moneyOf(round));
      expect(failed(verifyEvidence(rehashFile(structuredClone(file))))).toEqual([]);
    });

    it("fails when a commit is changed under its hash", () => {
      const changed = withValue(file, ["commits", 0, "commandId"], "another");
      expect(failed(verifyEvidence(changed))).toContain("chain");
    });

    it("fails when any card is changed, even with the hashes mended", () => {
      const cards = leavesOf(file).filter(
        ({ path, value }) => DECK.includes(value) && !(path[0] === "deck" && path[1] > 0),
      );
      expect(forgeriesThatPass(cards, otherCard)).toEqual([]);
    });

    it("fails when any figure of the settlement or any amount in the ledger is changed, likewise", () => {
      const last = file.commits.length - 1;
      const settlement = leavesOf(file.commits[last].events, ["commits", last, "events"]);
      const amounts = leavesOf(file.ledger, ["ledger"]).filter(({ path }) => path.at(-1) === "amount");
      const figures = [...settlement, ...amounts].filter(({ value }) => typeof value === "number");
      expect(forgeriesThatPass(figures, (figure) => figure + 1)).toEqual([]);
    });

    it("verifies after a void, whose reason only staff are told", async () => {
      await voidRound(casino, round);
      const voided = await fetchEvidence();
      expect([voided.round.status, failed(verifyEvidence(voided, round.hash))]).toEqual(["voided", []]);
      expect(JSON.stringify(voided).includes(reason)).toBe(reader === "staff");
    });
  });
}
