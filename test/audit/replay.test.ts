import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { newKeys } from "../../cli/local/data-folder.ts";
import { DECK } from "../../domain/cards/card.ts";
import { keyring } from "../../functions/core/keys/keyring.ts";
import { startBackend } from "../support/backend.ts";
import { verdict } from "../support/callers.ts";
import {
  atRound,
  dealDeucesWild,
  dealHoldem,
  dealShared,
  MACHINE,
  playHoldem,
  seatPlayers,
  showDown,
} from "../support/rounds.ts";
import { comeBack, voidRound } from "./floor.ts";
import { edited, itemAt, put, rehashedItem, remove, streamOf } from "./tampering.ts";

let backend;
beforeAll(async () => {
  backend = await startBackend();
});
afterAll(() => backend.stop());

const replay = (round) => backend.staff.get(`/admin/rounds/${round.id}`);
const failing = ({ verification }) => verification.checks.filter(({ ok }) => !ok).map(({ name }) => name);
const cardsIn = (answer) => DECK.filter((card) => new RegExp(`"${card}\\\\?"`).test(JSON.stringify(answer)));

describe("a replay", () => {
  it("has each step with its actor, its events, the round as it stood, and the wallet before and after", async () => {
    const player = await backend.player();
    const { round, wallet } = await playHoldem(player, { ante: 1000, bonus: 500 });
    await voidRound(backend, round, "Wrong table");
    const { steps, verification, round: shown } = await replay(round);
    expect(verification.ok).toBe(true);
    expect(shown).toEqual(steps.at(-1).round);
    const rows = steps.map(({ actor, events, round, wallets: [{ before, balance, inPlay }] }) => [
      actor.id ?? actor.kind,
      events[0].type,
      round.board.length,
      before.balance,
      balance,
      inPlay,
    ]);
    expect(rows).toEqual([
      ["player", "round-opened", 0, 100_000, 98_500, 1500],
      ["player", "bet-locked", 0, 98_500, 98_500, 1500],
      ["player", "acted", 3, 98_500, 96_500, 3500],
      ["player", "acted", 4, 96_500, 96_500, 3500],
      ["player", "acted", 5, 96_500, wallet.balance, 0],
      ["staff-1", "round-voided", 5, wallet.balance, 100_000, 0],
    ]);
    expect(steps[1].events[1].hands).toEqual([{ seat: 1, cards: round.seats[0].cards }]);
    expect(steps[5].events[0].reason).toBe("Wrong table");
  });

  it("shows a wallet as it then stood, also where other play moved it between two steps", async () => {
    const player = await backend.player();
    const round = await dealDeucesWild(player);
    for (const amount of [300, 40]) {
      backend.advance(1);
      await player.post(`${MACHINE}/insertCoins`, { amount });
      backend.advance(1);
      await player.post(`${atRound(round)}/hold`, { positions: [0] });
    }
    const meters = async () => (await replay(round)).steps.map(({ wallets }) => wallets[0].before.meter);
    expect(await meters()).toEqual([500, 300, 340]);
    await player.post(`${atRound(round)}/draw`);
    expect(await meters()).toEqual([500, 300, 340, 340]);
  });

  it("of a live round shows no hidden card and no seed, even in a failed check", async () => {
    const seated = await seatPlayers(backend, 3);
    const round = await dealShared(seated);
    await seated.players[0].post(`${atRound(round)}/fold`);
    const mine = (await seated.players[1].post(`${atRound(round)}/bet`, { street: "flop" })).round.seats[1].cards;
    const answer = await replay(round);
    expect(answer.verification).toMatchObject({
      ok: true,
      checks: expect.arrayContaining([expect.objectContaining({ name: "cards" })]),
    });
    expect(cardsIn(answer)).toEqual(DECK.filter((card) => mine.includes(card)));
    expect(JSON.stringify(answer)).not.toMatch(/sealed|"serverSeed":"/);

    const deal = await itemAt(backend.db, streamOf(round), round.version);
    await put(
      backend.db,
      edited(deal, "body", ({ events }) => events[1].hands[2].cards.reverse()),
    );
    const tampered = await replay(round);
    expect(failing(tampered)).toEqual(["chain", "cards"]);
    expect(cardsIn(tampered)).toEqual(cardsIn(answer));
  });

  it("of a round with very many steps does not repeat every decision in each", async () => {
    const player = await backend.player();
    const dealt = await dealDeucesWild(player);
    for (let hold = 0; hold < 50; hold++) await player.post(`${atRound(dealt)}/hold`, { positions: [hold % 5] });
    const { round, steps } = await replay(dealt);
    expect([round.decisions.length, steps.length, steps.at(-1).round.decisions.length]).toEqual([51, 51, 10]);
  });

  it("applies an overdue clock first", async () => {
    const player = await backend.player();
    const round = await dealHoldem(player);
    await comeBack(backend, player);
    const answer = await replay(round);
    expect(answer).toMatchObject({ round: { status: "settled" }, verification: { ok: true } });
    expect(answer.steps.at(-1).actor).toEqual({ kind: "system" });
  });

  it("is for every role, and knows no other round", async () => {
    const { round } = await playHoldem(await backend.player());
    for (const role of ["cashier", "operator", "auditor"]) {
      expect(verdict(await backend.staffWith([role]).tryGet(`/admin/rounds/${round.id}`))).toBe("200");
    }
    for (const id of [`${round.id}0`, "tfun", "nothing", "%00", "h".repeat(3000)]) {
      expect(verdict(await backend.staff.tryGet(`/admin/rounds/${id}`))).toBe("404 not-found");
      expect(verdict(await backend.staff.tryGet(`/admin/rounds/${id}/evidence`))).toBe("404 not-found");
    }
  });
});

describe("a command that came too late", () => {
  it("is shown beside the deadline that it missed, and leaves the chain alone", async () => {
    const seated = await seatPlayers(backend, 2);
    const [first, second] = seated.players;
    const dealt = await dealShared(seated);
    const { round: waiting } = await first.post(`${atRound(dealt)}/bet`, { street: "flop" });
    backend.advance(21.5);
    expect(verdict(await second.tryPost(`${atRound(dealt)}/bet`, { street: "flop" }))).toBe("409 timed-out");
    const { round: turn } = await replay(dealt);
    backend.advance(23);
    expect(verdict(await first.tryPost(`${atRound(dealt)}/bet`, { street: "turn" }))).toBe("409 timed-out");
    expect(verdict(await second.tryPost(`${atRound(dealt)}/fold`))).toBe("409 timed-out");

    const { lateCommands, round } = await replay(dealt);
    expect(lateCommands.toSorted((a, b) => a.lateMs - b.lateMs)).toMatchObject([
      {
        playerId: second.playerId,
        seat: 2,
        action: "bet",
        deadline: waiting.deadline,
        lateMs: 1500,
        version: turn.version,
      },
      {
        playerId: first.playerId,
        seat: 1,
        street: "turn",
        deadline: turn.deadline,
        lateMs: 3000,
        version: round.version,
      },
      { playerId: second.playerId, action: "fold", deadline: waiting.deadline, lateMs: 24_500 },
    ]);
    expect(round.version).toBe(waiting.version + 2);
  });

  it("is kept for a machine too, and a command that was only wrong is not", async () => {
    const player = await backend.player();
    const round = await dealDeucesWild(player);
    const back = await comeBack(backend, player);
    expect(verdict(await back.tryPost(`${atRound(round)}/draw`))).toBe("409 timed-out");
    expect((await replay(round)).lateCommands).toMatchObject([
      { action: "draw", deadline: round.deadline, lateMs: 60_000 },
    ]);

    const { round: over } = await showDown(back, await dealHoldem(back));
    expect(verdict(await back.tryPost(`${atRound(over)}/fold`))).toBe("409 wrong-phase");
    expect((await replay(over)).lateCommands).toEqual([]);
  });
});

describe("a damaged round is still shown", () => {
  const raise = (item) => edited(item, "body", ({ events }) => events[2].seats[0].payouts.ante++);
  const unknownRules = (item) => edited(item, "body", ({ events }) => Object.assign(events[0], { rulesVersion: "x" }));

  it.each([
    ["a payout edited", 5, raise, "settled", ["chain", "payouts", "ledger"]],
    ["a payout edited and hashed again", 5, (item) => rehashedItem(raise(item)), "settled", ["payouts", "ledger"]],
    ["a commit that is not JSON", 5, (item) => ({ ...item, body: "{" }), "playing", ["chain", "events"]],
    ["a commit deleted", 4, null, "settled", ["chain", "decisions"]],
    ["its last commit deleted", 5, null, "playing", ["end"]],
    ["its first commit deleted", 1, null, undefined, ["chain", "events"]],
    ["rules that do not exist", 1, unknownRules, undefined, ["chain", "decisions", "view"]],
  ])("with %s", async (_, version, edit, status, failed) => {
    const { round } = await playHoldem(await backend.player());
    const item = await itemAt(backend.db, streamOf(round), version);
    await (edit ? put(backend.db, edit(item)) : remove(backend.db, item));
    const answer = await replay(round);
    expect([answer.round?.status, failing(answer)]).toEqual([status, failed]);
    expect((await backend.staff.tryGet(`/admin/rounds/${round.id}/evidence`)).status).toBeLessThan(500);
  });

  it("with a ledger commit deleted", async () => {
    const player = await backend.player();
    const { round } = await playHoldem(player);
    await remove(backend.db, await itemAt(backend.db, `account#${player.playerId}`, 3));
    const answer = await replay(round);
    expect([answer.steps.length, failing(answer)]).toEqual([5, ["ledger"]]);
  });

  it("when the clock cannot finish it, because the player's account cannot be read", async () => {
    const player = await backend.player();
    const round = await dealHoldem(player);
    await player.post(`${MACHINE}/insertCoins`, { amount: 100 });
    await comeBack(backend, player);
    const head = await itemAt(backend.db, `account#${player.playerId}`, 3);
    await put(
      backend.db,
      edited(head, "body", (body) => Object.assign(body, { format: 2 })),
    );
    const answer = await replay(round);
    expect([answer.round.status, failing(answer)]).toEqual(["playing", ["clock"]]);
  });

  it("when the clock cannot finish it, because its seed's key is lost", async () => {
    const player = await backend.player();
    const round = await dealHoldem(player);
    await comeBack(backend, player);
    const { staff, runtime } = await backend.another();
    runtime.sealingKeys = async () => keyring(newKeys().sealing);
    const answer = await staff.get(`/admin/rounds/${round.id}`);
    expect([answer.round.status, failing(answer)]).toEqual(["playing", ["commitment", "clock"]]);
  });
});
