const HEADS_UP = "/holdem/tables/heads-up";

export const headsUp = (player) => player.get(HEADS_UP);
export const machine = (player) => player.get("/deuces-wild/machine");

export async function dealHoldem(player, bet = { ante: 1000, bonus: 500 }) {
  const { round } = await player.post(`${HEADS_UP}/placeAnte`, bet);
  return (await player.post(`/holdem/rounds/${round.id}/deal`)).round;
}

export async function playHoldem(player) {
  const { id } = await dealHoldem(player);
  await player.post(`/holdem/rounds/${id}/bet`, { street: "flop" });
  await player.post(`/holdem/rounds/${id}/bet`, { street: "turn" });
  return (await player.post(`/holdem/rounds/${id}/check`, { street: "river" })).round;
}

export async function playMachine(player) {
  await player.post("/deuces-wild/machine/insertCoins", { amount: 500 });
  const { round } = await player.post("/deuces-wild/machine/deal", { coins: 5 });
  return (await player.post(`/deuces-wild/rounds/${round.id}/draw`, { positions: [0, 3] })).round;
}

/** The server's shuffle cannot be steered, so a test that needs certain cards plays until they come. */
export async function dealUntil(deal, wanted, discard) {
  for (let tries = 0; tries < 400; tries++) {
    const round = await deal();
    if (wanted(round)) return round;
    await discard(round);
  }
  throw new Error("The wanted cards did not come in 400 deals");
}
