import {
  atRound,
  dealDeucesWild,
  dealHoldem,
  dealShared,
  HEADS_UP,
  playDeucesWild,
  playHoldem,
  seatPlayers,
  showDownShared,
} from "../support/rounds.ts";

export const voidRound = ({ staff }, round, reason = "Dealer error") =>
  staff.post(`/admin/rounds/${round.id}/void`, { reason });

const DAY_AND_MORE = 86_400 + 60;

/** Ways for a round to end. Each returns the round and a player who had a bet in it. They need `realMoneyAdvice`. */
export const ENDINGS = {
  async "heads-up, with a changed bet and a bonus"(backend) {
    const player = await backend.player();
    await player.post(`${HEADS_UP}/placeAnte`, { ante: 2000, clientSeed: "first" });
    return { player, ...(await playHoldem(player, { ante: 1000, bonus: 500, clientSeed: "mine" })) };
  },
  async "heads-up, advised and folded"(backend) {
    const player = await backend.player();
    const round = await dealHoldem(player, { ante: 1000, bonus: 100 });
    await player.get(`/rounds/${round.id}/advice`);
    return { player, ...(await player.post(`${atRound(round)}/fold`)) };
  },
  async "heads-up, cancelled"(backend) {
    const player = await backend.player();
    const { round } = await player.post(`${HEADS_UP}/placeAnte`, { ante: 1000 });
    await player.post(`${HEADS_UP}/removeBet`);
    return { player, round };
  },
  async "heads-up, voided while live"(backend) {
    const player = await backend.player();
    return { player, ...(await voidRound(backend, await dealHoldem(player))) };
  },
  async "heads-up, finished by the clock"(backend) {
    const player = await backend.player();
    const round = await dealHoldem(player);
    await player.post(`${atRound(round)}/bet`, { street: "flop" });
    return { player: await comeBack(backend, player), round };
  },
  async "shared, to the showdown"(backend) {
    const seated = await seatPlayers(backend, 2);
    const round = await showDownShared(seated, await dealShared(seated, { ante: 500, bonus: 100, clientSeed: "ours" }));
    return { player: seated.players[0], round };
  },
  async "shared, with a leaver and a time-out, then voided"(backend) {
    const seated = await seatPlayers(backend, 2);
    const round = await dealShared(seated);
    await seated.players[1].post(`${seated.path}/leave`);
    backend.advance(22);
    await seated.players[0].get(seated.path);
    return { player: seated.players[0], ...(await voidRound(backend, round)) };
  },
  async "Deuces Wild, advised, held and drawn"(backend) {
    const player = await backend.player();
    const round = await dealDeucesWild(player, { clientSeed: "lucky" });
    await player.get(`/rounds/${round.id}/advice`);
    await player.post(`${atRound(round)}/hold`, { positions: [1, 3] });
    return { player, ...(await player.post(`${atRound(round)}/draw`)) };
  },
  async "Deuces Wild, voided after the draw"(backend) {
    const player = await backend.player();
    return { player, ...(await voidRound(backend, (await playDeucesWild(player)).round)) };
  },
  async "Deuces Wild, finished by the clock"(backend) {
    const player = await backend.player();
    const round = await dealDeucesWild(player);
    return { player: await comeBack(backend, player), round };
  },
};

/** The player with a new session, after their round has been abandoned. */
export function comeBack(backend, { playerId }) {
  backend.advance(DAY_AND_MORE);
  return backend.player({ playerId, balance: 0 });
}
