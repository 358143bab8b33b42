import { isDeepStrictEqual } from "node:util";
import { deckFor, owedFor } from "../support/oracle.ts";
import { isSuccess, listAll, playerPath, walletPath } from "./caller.ts";
import { checkCasinoBooks } from "./check-casinos.ts";
import { deucesWildPays } from "./deuces-wild-oracle.ts";

const SIGNS = { deposit: 1, withdraw: -1, adjust: 1 };
const sum = (amounts) => amounts.reduce((total, amount) => total + amount, 0);

/** What the cashiers and operators were told they had moved. They repeat a reference until they know. */
function acknowledgedCash({ commands }, wallet) {
  const moved = new Map();
  for (const { path, body, attempts } of commands) {
    if (!body.reference || !path.startsWith(`${walletPath(wallet)}/`) || !attempts.some(isSuccess)) continue;
    moved.set(JSON.stringify([path, body]), SIGNS[path.split("/").at(-1)] * body.amount);
  }
  return sum([...moved.values()]);
}

/** A player's stake and win in a settled round, by the published rules and the seed that the simulation supplied. */
function resultOf(world, view) {
  const round = world.journal.rounds.get(view.id);
  if (view.game === "blackjack") return world.secrets.blackjackOf(round);
  const fairness = world.secrets.fairnessOf(round);
  if (view.game === "deuces-wild") {
    const deck = deckFor(fairness);
    const spare = deck.slice(5);
    const cards = deck.slice(0, 5).map((card, position) => (view.held.includes(position) ? card : spare.shift()));
    const staked = view.freeRound ? 0 : view.coins * view.coinValue;
    return { staked, paid: deucesWildPays(cards, view.coins) * view.coinValue };
  }
  const place = view.seats.findIndex(({ seat }) => seat === view.playerSeat);
  const bets = view.seats.map((seat) => seat.bets);
  const returned = view.seats[place].anteReturned ? bets[place].ante : 0;
  return {
    staked: sum(Object.values(bets[place])),
    paid: returned + owedFor(fairness, bets, view.rules === "multiplayer")[place],
  };
}

async function checkBalance(world, staff, wallet, results) {
  const { playerId, currency } = wallet;
  const won = sum([...results.values()].map(({ staked, paid }) => paid - staked));
  const expected = { playerId, currency, balance: acknowledgedCash(world, wallet) + won, meter: 0, inPlay: 0 };
  const { wallet: found } = (await staff.get(walletPath(wallet))).body;
  if (!isDeepStrictEqual(found, expected))
    world.violation("money", `${JSON.stringify(found)} should have ${expected.balance}, by the answers`);
}

async function checkWallet(world, staff, wallet) {
  const { playerId, currency } = wallet;
  const name = `${playerId}'s ${currency}`;
  const history = await listAll(staff, `${playerPath(wallet)}/rounds?currency=${currency}&limit=200`);
  const settled = history.filter(({ status }) => status === "settled");
  const results = new Map(settled.map((view) => [view.id, resultOf(world, view)]));
  if (wallet.casino) checkCasinoBooks(world, wallet, results);
  else await checkBalance(world, staff, wallet, results);

  const seated = [...world.journal.rounds.values()].filter(
    (round) => round.currency === currency && [...round.seats.values()].some((seat) => seat.playerId === playerId),
  );
  const missing = seated.find(({ id }) => !history.some((view) => view.id === id));
  if (missing) world.violation("money", `the history of ${name} lacks ${missing.id}`);
}

function checkNothingKept(world, { playerId, currency }) {
  const { balance, meter, inPlay } = world.journal.pocketsOf(playerId, currency);
  if (balance !== 0 || meter !== 0 || inPlay !== 0)
    world.violation("money", `we still hold ${[balance, meter, inPlay]} of ${playerId}, whose money a casino keeps`);
}

export async function checkMoney(world, staff, wallets) {
  for (const wallet of world.launched.values()) checkNothingKept(world, wallet);
  for (const wallet of wallets) await checkWallet(world, staff, wallet);
}
