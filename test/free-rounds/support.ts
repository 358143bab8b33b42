import { randomUUID } from "node:crypto";
import { atRound, MACHINE } from "../support/rounds.ts";

const DAY_MS = 86_400_000;

export const termsFor = ({ clock }, { playerId }, terms = {}) => ({
  ...{ playerId, currency: "EUR", game: "deuces-wild", count: 3, stake: 500 },
  ...{ expiresAt: new Date(clock.now + DAY_MS).toISOString(), reference: randomUUID(), reason: "A welcome" },
  ...terms,
});

export const grantTo = async (backend, player, terms = {}) =>
  (await backend.staff.post("/admin/free-rounds", termsFor(backend, player, terms))).grant;

export const tryDeal = (player, { id }) => player.tryPost(`${MACHINE}/deal`, { freeRound: id });
export const deal = async (player, { id }) => (await player.post(`${MACHINE}/deal`, { freeRound: id })).round;
export const draw = async (player, round) =>
  (await player.post(`${atRound(round)}/draw`, { positions: [0, 1, 2, 3, 4] })).round;
export const playFree = async (player, grant) => draw(player, await deal(player, grant));
export const offers = async (player) => (await player.get("/free-rounds")).items;
export const voidRound = ({ staff }, round) => staff.post(`/admin/rounds/${round.id}/void`, { reason: "A test" });

/** Deals until a hand is dealt that pays as it stands. The others are voided, so it uses up one round. */
export async function dealWinner(backend, player, grant) {
  for (;;) {
    const round = await deal(player, grant);
    if (round.category !== "nothing") return round;
    await voidRound(backend, round);
  }
}

export const winFree = async (backend, player, grant) => draw(player, await dealWinner(backend, player, grant));
