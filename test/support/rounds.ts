import { createHash } from "node:crypto";
export const HEADS_UP = "/holdem/tables/heads-up";
export const MACHINE = "/deuces-wild/machine";

export const atRound = (round) => `/${round.game === "deuces-wild" ? "deuces-wild" : "holdem"}/rounds/${round.id}`;

/** Places a heads-up bet and deals. */
export async function dealHoldem(player, bet = { ante: 1000 }) {
  const { round } = await player.post(`${HEADS_UP}/placeAnte`, bet);
  return (await player.post(`${atRound(round)}/deal`)).round;
}

/** Bets the flop of a dealt heads-up round and checks to the end. Returns the last answer. */
export async function showDown(player, round) {
  await player.post(`${atRound(round)}/bet`, { street: "flop" });
  await player.post(`${atRound(round)}/check`, { street: "turn" });
  return player.post(`${atRound(round)}/check`, { street: "river" });
}

export const playHoldem = async (player, bet = undefined) => showDown(player, await dealHoldem(player, bet));

/** Inserts one stake and deals. */
export async function dealDeucesWild(player, { coins = 5, coinValue = 100, ...rest } = {}) {
  await player.post(`${MACHINE}/insertCoins`, { amount: coins * coinValue });
  return (await player.post(`${MACHINE}/deal`, { coins, coinValue, ...rest })).round;
}

export async function playDeucesWild(player, stake = undefined, positions = [0, 1]) {
  return player.post(`${atRound(await dealDeucesWild(player, stake))}/draw`, { positions });
}

/** Opens a shared table and seats new players at it, in order. */
export async function seatPlayers(backend, count, terms = {}, wallet = {}) {
  const { table } = await backend.staff.post("/admin/tables", { name: "Test table", currency: "EUR", ...terms });
  const path = `/holdem/tables/${table.id}`;
  const players = [];
  for (let seat = 1; seat <= count; seat++) {
    const player = await backend.player({ currency: table.currency, ...wallet });
    await player.post(`${path}/join`, { seat });
    players.push(player);
  }
  return { table, path, players };
}

/** Everyone antes and asks for the deal. */
export async function dealShared({ path, players }, bet = { ante: 1000 }) {
  let round;
  for (const player of players) ({ round } = await player.post(`${path}/placeAnte`, bet));
  for (const player of players) ({ round } = await player.post(`${atRound(round)}/deal`));
  return round;
}

/** Everyone bets the flop and checks to the end, in turn. */
export async function showDownShared({ players }, dealt) {
  let round = dealt;
  while (round.status === "playing") {
    const action = round.street === "flop" ? "bet" : "check";
    ({ round } = await players[round.toAct - 1].post(`${atRound(round)}/${action}`, { street: round.street }));
  }
  return round;
}

export const seedHashOf = (clientSeed) => createHash("sha256").update(clientSeed).digest("hex");

/** Everyone antes with the hash of a seed such as `seed-1`, and asks for the deal. That closes the betting. */
export async function closeShared({ path, players }, bet = { ante: 1000 }) {
  let round;
  for (const [place, player] of players.entries())
    ({ round } = await player.post(`${path}/placeAnte`, { ...bet, seedHash: seedHashOf(`seed-${place + 1}`) }));
  for (const player of players) ({ round } = await player.post(`${atRound(round)}/deal`));
  return round;
}

export const reveal = ({ players }, round, seat) =>
  players[seat - 1].tryPost(`${atRound(round)}/reveal`, { clientSeed: `seed-${seat}` });
