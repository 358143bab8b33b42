// The play that a saved log holds. A release that adds a kind of event or of round adds a scene.

import { executeAs, SYSTEM } from "../../functions/core/commands/execute.ts";
import { note } from "../../functions/core/commands/notes.ts";
import { highCardPackage } from "../conformance/drivers.ts";
import { key } from "../support/callers.ts";
import {
  atRound,
  closeShared,
  dealDeucesWild,
  dealHoldem,
  dealShared,
  HEADS_UP,
  MACHINE,
  playDeucesWild,
  playHoldem,
  reveal,
  seatPlayers,
  seedHashOf,
  showDownShared,
} from "../support/rounds.ts";

const reason = "A test of the saved log";
const voidRound = ({ staff }, round) => staff.post(`/admin/rounds/${round.id}/void`, { reason });

/** Returns the round whose evidence is saved, with one of its players. */
export async function finishedRounds(casino) {
  const { staff } = casino;
  const zoe = await casino.player({ playerId: "Zoë" });
  await playHoldem(zoe, { ante: 1000, bonus: 500, clientSeed: "zoe" });
  await zoe.post(`${atRound(await dealHoldem(zoe, { ante: 200, bonus: 100 }))}/fold`);
  await zoe.post(`${HEADS_UP}/placeAnte`, { ante: 500 });
  await zoe.post(`${HEADS_UP}/doubleBet`);
  await zoe.post(`${HEADS_UP}/removeBet`);
  await voidRound(casino, (await playHoldem(zoe)).round);
  await voidRound(casino, await dealHoldem(zoe));
  await playDeucesWild(zoe, { clientSeed: "zoe" });
  await voidRound(casino, (await playDeucesWild(zoe)).round);
  const advised = await dealDeucesWild(zoe);
  await zoe.get(`/rounds/${advised.id}/advice`);
  await voidRound(casino, advised);
  await zoe.post(`${MACHINE}/coinsOut`);

  const table = await seatPlayers(casino, 3);
  const dealt = await dealShared(table, { ante: 500, bonus: 100 });
  await table.players[0].get(`/rounds/${dealt.id}/advice`);
  await table.players[2].post(`${table.path}/leave`);
  const shared = await showDownShared(table, dealt);
  const two = { ...table, players: table.players.slice(0, 2) };
  await voidRound(casino, await showDownShared(two, await dealShared(two)));

  const guest = await casino.player({ playerId: "=1+1", currency: "FUN" });
  await dealDeucesWild(guest);
  await dealHoldem(guest);
  await staff.post(`${zoe.walletPath}/withdraw`, { amount: 7000, reference: "first withdrawal" });
  await staff.post(`${guest.walletPath}/closeSessions`);
  await staff.post("/admin/games/deuces-wild/disable", { reason });
  await staff.post("/admin/games/deuces-wild/enable", { reason });
  return { roundId: shared.id, player: table.players[0] };
}

/** Free rounds that are played out and then voided, one that is in play when the rest are cancelled, and some that wait. */
export async function freeRounds(casino) {
  const player = await casino.player({ playerId: "free", balance: 0 });
  const terms = { playerId: "free", currency: "EUR", game: "deuces-wild", stake: 500, reason };
  const expiresAt = "2099-01-01T00:00:00Z";
  const grant = async (reference, count) =>
    (await casino.staff.post("/admin/free-rounds", { ...terms, expiresAt, reference, count })).grant.id;
  const deal = async (freeRound) => (await player.post(`${MACHINE}/deal`, { freeRound })).round;
  await voidRound(casino, (await player.post(`${atRound(await deal(await grant("one", 1)))}/draw`)).round);
  const { id, freeRound } = await deal(await grant("three", 3));
  await casino.staff.post(`/admin/free-rounds/${freeRound}/cancel`, { reason });
  await player.post(`/deuces-wild/rounds/${id}/draw`);
}

/** What staff and the server itself put on record, apart from play. */
export async function houseBusiness(casino) {
  const { staff } = casino;
  const yen = await casino.player({ playerId: "yen", currency: "JPY" });
  await playHoldem(yen);
  for (const path of ["players/yen/suspend", "players/yen/reinstate", "play/disable", "play/enable"])
    await staff.post(`/admin/${path}`, { reason });
  await executeAs(casino.runtime, SYSTEM, async (unit) => {
    await note(unit, { what: "test-of-the-saved-log", private: { reason } });
    return null;
  });
}

/** A hand is dealt while the clock is an hour ahead, and drawn when it has come back. */
export async function wrongClock(casino) {
  const player = await casino.player({ playerId: "early" });
  casino.advance(3600);
  const round = await dealDeucesWild(player);
  casino.advance(-3600);
  await player.post(`${atRound(round)}/draw`);
}

/** Lets a round settle, and fails every payment that follows, as a crash would. */
async function withoutDues({ db }, play) {
  const middleware = (next) => (args) => {
    const paysADue = args.input.TransactItems?.some(({ Delete }) => Delete?.Key.pk.startsWith("agenda#"));
    return paysADue ? Promise.reject(new Error("The connection broke")) : next(args);
  };
  db.client.middlewareStack.add(middleware, { step: "initialize", name: "withoutDues" });
  await play();
  db.client.middlewareStack.remove("withoutDues");
}

export async function openRounds(casino) {
  const [ann, bob] = [
    await casino.player({ playerId: "ann" }),
    await casino.player({ playerId: "bob", currency: "GBP" }),
  ];
  await ann.post(`${HEADS_UP}/placeAnte`, { ante: 1000, bonus: 100, clientSeed: "ann" });
  await dealDeucesWild(ann, { coins: 1, coinValue: 25 });
  await bob.post(`${atRound(await dealHoldem(bob))}/bet`, { street: "flop" });
  await bob.post(`${atRound(await dealDeucesWild(bob))}/hold`, { positions: [1, 3] });
  await bob.post(`${MACHINE}/insertCoins`, { amount: 1234 });

  const betting = await seatPlayers(casino, 2);
  const { round } = await betting.players[0].post(`${betting.path}/placeAnte`, { ante: 300 });
  await betting.players[1].post(`${betting.path}/placeAnte`, { ante: 400 });
  await betting.players[0].post(`${atRound(round)}/deal`, { clientSeed: "locked" });

  const playing = await seatPlayers(casino, 2, { currency: "USD" });
  await playing.players[0].post(`${atRound(await dealShared(playing))}/bet`, { street: "flop" });

  const [unpaid, unrepaid] = [await seatPlayers(casino, 3), await seatPlayers(casino, 2)];
  await withoutDues(casino, async () => {
    await showDownShared(unpaid, await dealShared(unpaid));
    await voidRound(casino, await dealShared(unrepaid));
  });
}

/** Requests to send again later, each with the answer that it must still get. */
export async function standingAnswers(casino) {
  const { staff } = casino;
  const [limited, excluded] = [
    await casino.player({ playerId: "limited" }),
    await casino.player({ playerId: "excluded" }),
  ];
  const wager = { kind: "wager", period: "week" };
  await limited.post("/protection/setLimit", { ...wager, amount: 1200 });
  await limited.post("/protection/setLimit", { ...wager, amount: null });
  await staff.post("/admin/players/limited/setLimit", {
    currency: "EUR",
    kind: "deposit",
    period: "month",
    amount: 100_000,
    reason,
  });
  await excluded.post("/protection/exclude", { days: null });

  const adjustment = { amount: 250, reference: "goodwill", reason };
  const requests = [
    [limited, `${MACHINE}/insertCoins`, { amount: 500 }, key()],
    [limited, `${MACHINE}/deal`, { coins: 5, coinValue: 100 }, key()],
    [limited, `${HEADS_UP}/placeAnte`, { ante: 200 }],
    [staff, `${limited.walletPath}/deposit`, { amount: 1, reference: "one too many" }],
    [excluded, `${HEADS_UP}/placeAnte`, { ante: 200 }],
    [staff, `${excluded.walletPath}/withdraw`, { amount: 5000, reference: "leaving" }, key()],
    [staff, `${excluded.walletPath}/adjust`, adjustment],
    [staff, `${excluded.walletPath}/adjust`, { ...adjustment, amount: 251 }],
  ];
  const answers = [];
  for (const [who, path, body, headers = {}] of requests) {
    const { status, body: answer } = await who.tryPost(path, body, headers);
    // The wording of a refusal is free to change.
    const kept = status === 200 ? answer : { code: answer.code };
    answers.push({ playerId: who.playerId ?? null, path, body, headers, status, answer: kept });
  }
  return answers;
}

/** A table that waits for its players, one of whom leaves. Then staff change it and close it. */
export async function changedTable(casino) {
  const table = await seatPlayers(casino, 2, { waitSeconds: 8, reason });
  await showDownShared(table, await dealShared(table));
  await table.players[0].post(`${table.path}/rebet`);
  const { round } = await table.players[1].post(`${table.path}/leave`);
  await casino.staff.post(`/admin/tables/${table.table.id}/change`, { limits: { minAnte: 500 }, reason });
  await casino.staff.post(`/admin/tables/${table.table.id}/close`, { reason });
  await showDownShared(table, round);
}

/** Hidden seeds that are revealed while one player sits out and another comes late, and then five that are withheld. */
export async function hiddenSeeds(casino) {
  const table = await seatPlayers(casino, 2);
  const { path, players } = table;
  await players[1].post(`${path}/sitOut`);
  await players[0].post(`${path}/placeAnte`, { ante: 500, seedHash: seedHashOf("seed-1") });
  await players[1].post(`${path}/sitIn`);
  casino.advance(21.5);
  const { round } = await players[0].get(path);
  await showDownShared(table, (await reveal(table, round, 1)).body.round);
  for (const player of players) await player.post(`${path}/leave`);
  for (let times = 0; times < 5; times++) {
    await players[0].post(`${path}/join`);
    await closeShared({ path, players: [players[0]] });
    await players[0].post(`${path}/leave`);
    casino.advance(120);
  }
}

/** A round under a least time between rounds, with a bet that is taken back and placed again. */
export async function pacedRound(casino) {
  const table = await seatPlayers(await casino.another({ minRoundSeconds: 5 }), 2);
  for (const player of table.players) await player.post(`${table.path}/placeAnte`, { ante: 500 });
  await table.players[0].post(`${table.path}/removeBet`);
  await showDownShared(table, await dealShared(table));
}

/** A package's game, played, abandoned and voided. The config then drops it, so the saved log needs no package. */
export async function packageRounds(casino) {
  const server = await casino.another({ ...highCardPackage("ties-lose"), abandonSeconds: 1 });
  const player = await server.player();
  const bet = async () => (await player.post("/games/high-card/bet", { stake: 500, back: "red" })).round;
  await player.post(`/games/high-card/rounds/${(await bet()).id}/showDown`);
  await voidRound(server, await bet());
  await bet();
  casino.advance(3);
  await player.get("/games/high-card/table");
  await casino.another({});
}

/** A flop bet that the casino's wallet leaves unanswered at a shared table. */
export async function returnedAnte(casino) {
  const table = await seatPlayers({ staff: casino.staff, player: casino.launch }, 1);
  const round = await dealShared(table);
  casino.platform.isDown = true;
  await table.players[0].tryPost(`${atRound(round)}/bet`, { street: "flop" });
  casino.platform.isDown = false;
  casino.advance(21.5);
  await table.players[0].get(table.path);
  await casino.jobs.outbox();
}

/** One that is made through the API, with each kind of change. */
async function addCasino({ staff }) {
  const { platforms } = await staff.get("/admin/platforms");
  const { settings } = (await staff.get(`/admin/platforms/${platforms[0].name}`)).platform;
  const change = (action, terms) => staff.post(`/admin/platforms/added/${action}`, { ...terms, reason: "As agreed" });
  await change("configure", { settings });
  await change("secret", { secret: "a-shared-secret" });
  await change("suspend");
  await change("resume");
}

/** A casino's own wallet: finished and open rounds, a bet that went unanswered, and a win that is still to be sent. */
export async function casinoWallet(casino) {
  await addCasino(casino);
  const player = await casino.launch();
  await player.post(`${HEADS_UP}/placeAnte`, { ante: 2000 });
  await playHoldem(player);
  await voidRound(casino, (await playDeucesWild(player)).round);
  await player.get("/wallet");
  await dealHoldem(player);
  const hand = await dealDeucesWild(player);
  casino.platform.isDown = true;
  await player.post(`${atRound(hand)}/draw`);
  await player.tryPost(`${MACHINE}/deal`);
}
