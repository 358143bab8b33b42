import { atRound, HEADS_UP, MACHINE, seedHashOf } from "../support/rounds.ts";
import { isSuccess } from "./caller.ts";
import { drawGrantId } from "./free-rounds.ts";

const BLACKJACK = "/games/blackjack";

const isLive = (round) => round?.status === "betting" || round?.status === "playing";

/** Mostly a moment, and now and then so long that a clock runs out. */
async function think(world) {
  const { chance, scheduler } = world;
  const walksAway = chance.odds(0.012);
  if (walksAway) world.count("faults: walking away");
  await scheduler.sleep(walksAway ? chance.between(5000, 70_000) : chance.between(0, 700));
}

const seeded = ({ chance }) => (chance.odds(0.6) ? { clientSeed: chance.bytes(4).toString("hex") } : {});

/** Any player can work out its seed again, since the simulation has no house that would look for it. */
const hiddenSeedOf = ({ playerId }) => `hidden-${Buffer.from(playerId).toString("hex")}`;

/** At a shared table, a seed mostly goes as its hash. */
function hiding({ chance }, player, [path, { clientSeed, ...body }]) {
  if (clientSeed && chance.odds(0.7)) return [path, { ...body, seedHash: seedHashOf(hiddenSeedOf(player)) }];
  return [path, { ...body, ...(clientSeed && { clientSeed }) }];
}

/** Now and then a seat stays silent until the round is cancelled. */
function revealing(world, player, table, own) {
  const { round } = table;
  if (!own?.seedHash || round.fairness.clientSeeds[round.seats.indexOf(own)] !== "") return null;
  table.withholds ??= new Map();
  if (!table.withholds.has(round.id))
    table.withholds.set(round.id, world.chance.odds(world.weather.withhold) && own.seat);
  return table.withholds.get(round.id) === own.seat
    ? null
    : [`${atRound(round)}/reveal`, { clientSeed: hiddenSeedOf(player) }];
}

function ante(world, commitment) {
  const { chance } = world;
  return {
    ante: chance.pick([1, 200, 500, 500, 1000, 2500]),
    ...(chance.odds(0.4) && { bonus: chance.pick([0, 50, 500]) }),
    ...(commitment && chance.odds(0.3) && { commitment }),
    ...seeded(world),
  };
}

function openingBet(world, table, commitment) {
  const action = world.chance.weighted({ placeAnte: 6, sameBet: 1, rebet: 3 });
  const bodies = {
    placeAnte: () => ante(world, commitment),
    sameBet: () => seeded(world),
    rebet: () => ({ withBonus: world.chance.odds(0.5), ...seeded(world) }),
  };
  return [`${table}/${action}`, bodies[action]()];
}

function holdemMove(world, table, round) {
  const { chance } = world;
  if (round.status === "betting") {
    const action = chance.weighted({ deal: 12, placeAnte: 1, doubleBet: 1, removeBet: 1 });
    if (action === "deal") return [`${atRound(round)}/deal`, seeded(world)];
    return [`${table}/${action}`, action === "placeAnte" ? ante(world, round.fairness.commitment) : {}];
  }
  const street = chance.odds(0.03) ? chance.pick(["flop", "turn", "river"]) : round.street;
  if (street === "flop" && chance.odds(0.2)) return [`${atRound(round)}/fold`, {}];
  return [`${atRound(round)}/${street === "flop" || chance.odds(0.5) ? "bet" : "check"}`, { street }];
}

function machineMove(world, { machine, round }, player) {
  const { chance } = world;
  const positions = [0, 1, 2, 3, 4].filter(() => chance.odds(0.5));
  if (isLive(round) && chance.odds(0.92)) {
    if (chance.odds(0.2)) return [`${atRound(round)}/hold`, { positions }];
    return [`${atRound(round)}/draw`, chance.odds(0.7) ? { positions } : {}];
  }
  const freeRound = drawGrantId(world, player);
  if (freeRound) return [`${MACHINE}/deal`, { freeRound, ...seeded(world) }];
  const coinValue = chance.pick([25, 100, 500]);
  const empty = !world.launched.has(player.playerId) && machine.meter < machine.coins * machine.coinValue;
  const weights = { insertCoins: empty ? 60 : 1, deal: 16, coinsOut: 1.5, betOne: 1, betMax: 0.5, setCoinValue: 1 };
  const action = chance.weighted(weights);
  const bodies = {
    insertCoins: { amount: chance.between(1, 9000) },
    setCoinValue: { coinValue },
    deal: { ...(chance.odds(0.3) && { coinValue, coins: chance.between(1, 5) }), ...seeded(world) },
  };
  return [`${MACHINE}/${action}`, bodies[action] ?? {}];
}

/** What a player does besides playing. */
async function dawdle(world, player, round) {
  const { chance } = world;
  if (!chance.odds(0.03)) return;
  const errand = chance.weighted({
    read: 6,
    round: round ? 6 : 0,
    advice: round?.street === "river" ? 12 : 0,
    limit: 1,
  });
  if (errand === "read") await player.get(chance.pick(["/wallet", "/wallet/ledger?limit=3", "/rounds?limit=2"]));
  if (errand === "round") await player.get(`/rounds/${round.id}${isLive(round) ? "" : "/evidence"}`);
  if (errand === "advice") await player.get(`/rounds/${round.id}/advice`);
  if (errand === "limit") await player.post("/protection/setLimit", drawLimit(world));
}

export const drawLimit = ({ chance }) => ({
  kind: chance.pick(["deposit", "loss", "wager"]),
  period: chance.pick(["day", "day", "week", "month"]),
  amount: chance.pick([null, 40_000, 150_000, 500_000]),
});

/** Keeps a player who is shut out from using up the run's commands on refusals. */
async function sulk(world, { body }) {
  if (["excluded", "limit-reached", "game-disabled", "insufficient-funds"].includes(body.code))
    await world.scheduler.sleep(world.chance.between(1000, 12_000));
}

async function playAlone(world, player, venue, move) {
  let seen;
  while (world.isOpen()) {
    await think(world);
    const answer = seen ? await player.post(...move(seen)) : await player.get(venue);
    seen = isSuccess(answer) ? { round: seen?.round, ...answer.body } : undefined;
    await sulk(world, answer);
    await dawdle(world, player, seen?.round);
  }
}

export const playDeucesWild = (world, player) =>
  playAlone(world, player, MACHINE, (seen) => machineMove(world, seen, player));

export const playHeadsUp = (world, player) =>
  playAlone(world, player, HEADS_UP, ({ table, round }) =>
    isLive(round) ? holdemMove(world, HEADS_UP, round) : openingBet(world, HEADS_UP, table.nextCommitment),
  );

function blackjackMove(world, { table, round }) {
  const { chance } = world;
  if (!isLive(round) || chance.odds(0.02)) {
    const commitment = table.nextCommitment && chance.odds(0.3) && { commitment: table.nextCommitment };
    return [`${BLACKJACK}/bet`, { stake: chance.pick([100, 500, 2500]), ...commitment, ...seeded(world) }];
  }
  const action = round.actions.includes("split") ? "split" : chance.pick(round.actions);
  return [`${BLACKJACK}/rounds/${round.id}/${action}`, chance.odds(0.5) ? { turn: round.turn } : {}];
}

export const playBlackjack = (world, player) =>
  playAlone(world, player, `${BLACKJACK}/table`, (seen) => blackjackMove(world, seen));

function sharedMove(world, player, table, seat) {
  const { chance } = world;
  const { path, round } = table;
  if (seat === undefined) return [`${path}/join`, chance.odds(0.3) ? { seat: chance.between(1, table.seats) } : {}];
  if (chance.odds(0.008)) return [`${path}/leave`, {}];
  if (chance.odds(0.008)) return [`${path}/${chance.pick(["sitOut", "sitIn"])}`, {}];
  if (!isLive(round)) return hiding(world, player, openingBet(world, path, null));
  const own = round.seats.find((each) => each.seat === seat);
  if (round.status === "betting" && round.bettingClosed) return revealing(world, player, table, own);
  if (round.status === "betting" && !own)
    return hiding(world, player, openingBet(world, path, round.fairness.commitment));
  const inTurn = round.status === "betting" ? !own.locked : round.toAct === seat;
  return inTurn || chance.odds(0.01) ? hiding(world, player, holdemMove(world, path, round)) : null;
}

/** The players of a table share the last round that any of them saw, which saves most of the polling. */
export async function playShared(world, player, table) {
  let seat;
  let lost = false;
  while (world.isOpen()) {
    await think(world);
    const move = lost ? null : sharedMove(world, player, table, seat);
    if (!move && !lost && world.chance.odds(0.93)) continue;
    const answer = move ? await player.post(...move) : await player.get(table.path);
    lost = !isSuccess(answer);
    if (["table-full", "seed-withheld"].includes(answer.body.code)) await world.scheduler.sleep(15_000);
    await sulk(world, answer);
    if (lost) continue;
    seat = answer.body.table.seats.find(({ you }) => you)?.seat;
    table.round = answer.body.round;
    await dawdle(world, player, table.round);
  }
}
